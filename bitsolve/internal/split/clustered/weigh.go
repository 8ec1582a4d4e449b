package clustered

import (
	"slices"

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

// weigh takes the major counts of one band and that band's links. It multiplies each count by the minor
// counts that its link names, and adds the product to the sum for the link's kind.
func (t term) weigh(sums *[phase.Kinds]method.Sum, w *pairs.Workspace, counts []uint32, links *[phase.Kinds][]pairs.Link) {
	first, second := t.passes[0].matrix(t.slots[0]), t.passes[1].matrix(t.slots[1])
	for kind := range links {
		var sum method.Sum
		if sum.High, sum.Low = w.Weigh(counts, first, second, links[kind]); t.alone {
			sum = sum.Half()
		}
		sums[kind].Add(sum.Times(uint64(t.copies)))
	}
}
