package clustered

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

// A plane is one or two matrices of halves of counts, and what each of their entries is worth.
type plane struct {
	first, second []uint16 // the second is nil if there is only one
	worth         uint64
}

// planes gives the matrices of a term, once their passes are done.
func (t term) planes(yield func(plane) bool) {
	first, second := &t.passes[0].matrices()[t.slots[0]], &t.passes[1].matrices()[t.slots[1]]
	lower, upper := plane{first.lower, second.lower, uint64(t.copies)}, plane{first.upper, second.upper, uint64(t.copies) << halfBits}
	if t.alone {
		lower.second, upper.second = nil, nil
	}
	if upper.first == nil {
		upper.first, upper.second = upper.second, nil
	}
	if yield(lower) && upper.first != nil {
		yield(upper)
	}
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
	for p := range t.planes {
		for kind := range links {
			var sum method.Sum
			if p.second != nil {
				sum.High, sum.Low = w.Weigh(counts, p.first, p.second, links[kind])
			} else { // the kernel takes two matrices, so pass a lone one twice and halve the sum
				sum.High, sum.Low = w.Weigh(counts, p.first, p.first, links[kind])
				sum = sum.Half()
			}
			total.Add(sum.Times(weights[kind] * p.worth))
		}
	}
	return total
}

// addWeights adds to each entry of a band all that weigh would multiply its count by.
func (t term) addWeights(entries []uint64, links *bandLinks, weights *[phase.Kinds]uint64) {
	for p := range t.planes {
		for kind := range links {
			p.addTo(entries, links[kind], weights[kind]*p.worth)
		}
	}
}

func (p plane) addTo(entries []uint64, links []pairs.Link, factor uint64) {
	if p.second == nil {
		for _, link := range links {
			entries[link.X] += factor * uint64(p.first[link.Y])
		}
		return
	}
	first, second := p.first, p.second[:len(p.first)]
	for _, link := range links {
		entries[link.X] += factor * (uint64(first[link.Y]) + uint64(second[link.Y]))
	}
}
