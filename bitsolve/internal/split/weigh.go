package split

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A term is two minor matrices that multiply one major matrix. A matrix that has no
// partner is taken twice, for half.
type term struct {
	slot   int // of the major matrix
	passes [2]*minorPass
	slots  [2]int
	copies uint32
	alone  bool
}

// termsOf pairs up the factors of a pass.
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

// weigh multiplies a band of major counts by the term, along that band's links.
func (t term) weigh(w *pairs.Workspace, counts []uint32, links *[columnKinds][]pairs.Link, weights *[columnKinds]uint32) (sum wideSum) {
	first, second := t.passes[0].matrix(t.slots[0]), t.passes[1].matrix(t.slots[1])
	for kind := range links {
		high, low := w.Weigh(counts, first, second, links[kind])
		sum.add(wideSum{high, low}.times(uint64(t.copies) * uint64(weights[kind])))
	}
	if t.alone {
		return sum.half()
	}
	return sum
}
