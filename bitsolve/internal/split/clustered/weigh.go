package clustered

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A term is two minor matrices that multiply the same major matrix. The kernel takes two at a time, so that
// it reads each link once for both. A lone matrix is passed twice, and its sum is halved.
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

// matrices returns the term's two, once their passes are done.
func (t term) matrices() (first, second []uint32) {
	return t.passes[0].matrix(t.slots[0]), t.passes[1].matrix(t.slots[1])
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
	first, second := t.matrices()
	for kind := range links {
		var sum method.Sum
		if sum.High, sum.Low = w.Weigh(counts, first, second, links[kind]); t.alone {
			sum = sum.Half()
		}
		total.Add(sum.Times(weights[kind] * uint64(t.copies)))
	}
	return total
}

// addWeights adds to each entry of a band all that weigh would multiply its count by.
func (t term) addWeights(entries []uint64, links *bandLinks, weights *[phase.Kinds]uint64) {
	first, second := t.matrices()
	for kind := range links {
		factor := weights[kind] * uint64(t.copies)
		if t.alone {
			for _, link := range links[kind] {
				entries[link.X] += factor * uint64(first[link.Y])
			}
			continue
		}
		for _, link := range links[kind] {
			entries[link.X] += factor * uint64(first[link.Y]+second[link.Y])
		}
	}
}
