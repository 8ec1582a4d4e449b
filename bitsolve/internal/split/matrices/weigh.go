package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A term is two minor matrices that multiply the same major matrix. The kernel takes two at a time, so that
// it reads each link once for both.
type term struct {
	slot   int // of the major matrix
	passes [2]*minorPass
	slots  [2]int // of the minor matrices, in those passes
	copies uint32
	alone  bool
}

// termsOf pairs up those factors of a pass that have the same major matrix and the same number of copies.
func termsOf(factors []factor, minors map[pass]*minorPass) []term {
	terms := make([]term, 0, len(factors))
	for _, f := range factors {
		source := minors[f.minor]
		if i := slices.IndexFunc(terms, func(t term) bool { return t.alone && t.slot == f.slot && t.copies == f.copies }); i >= 0 {
			terms[i].passes[1], terms[i].slots[1], terms[i].alone = source, f.minorSlot, false
		} else {
			terms = append(terms, term{f.slot, [2]*minorPass{source, source}, [2]int{f.minorSlot, f.minorSlot}, f.copies, true})
		}
	}
	return terms
}

// matrices returns one half of the counts of a term's matrices, once their passes are done. It leaves out
// those that are all 0, so the second or both may be nil.
func (t term) matrices(h half) (first, second []uint16) {
	first = t.passes[0].matrices()[t.slots[0]].halves[h]
	if !t.alone {
		second = t.passes[1].matrices()[t.slots[1]].halves[h]
	}
	if first == nil {
		return second, nil
	}
	return first, second
}

// appendNeeds adds the steps of the minor passes in some terms to a list, unless it has them.
func appendNeeds(needs []*flow.Step, terms []term) []*flow.Step {
	for _, t := range terms {
		for _, source := range t.passes {
			if !slices.Contains(needs, source.step) {
				needs = append(needs, source.step)
			}
		}
	}
	return needs
}

// weigh takes the major counts of one band and that band's links. It multiplies each count by the minor
// counts that its link names, and by the weight of the link's kind.
func (t term) weigh(w *pairs.Workspace, counts []uint32, links *bandLinks, weights *[phase.Kinds]uint64) (total method.Sum) {
	for h := range halves {
		first, second := t.matrices(h)
		for kind := 0; kind < len(links) && first != nil; kind++ {
			var sum method.Sum
			sum.High, sum.Low = w.Weigh(counts, first, second, links[kind])
			total.Add(sum.Times(weights[kind] * uint64(t.copies) << (halfBits * h)))
		}
	}
	return total
}

// addWeights adds to each entry of a band what weigh would multiply its count by, for one half of the minor counts.
func (t term) addWeights(w *pairs.Workspace, entries []uint32, h half, links *bandLinks, weights *[phase.Kinds]uint32) {
	first, second := t.matrices(h)
	for kind := 0; kind < len(links) && first != nil; kind++ {
		w.Spread(entries, first, second, links[kind], weights[kind]*t.copies)
	}
}
