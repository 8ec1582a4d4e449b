package cover

import (
	"context"
	"iter"
)

// tailRows is how many open rows a part has at most. That few are listed
// sooner by trying their squares than by asking first which lead somewhere.
const tailRows = 13

// Parts divides the solutions into parts that may be listed concurrently, and
// calls submit for each until it returns false. Parts, and the solutions in
// each, come in lexicographic order. A part reuses the slice that it yields,
// which gives the open column of each open row.
//
// Rows are fixed from the top, and a queen stays only if the rest can be
// completed, which the workers decide together. The watch is told of the way to the first part.
func (p *Problem) Parts(ctx context.Context, workers int, watch Watch, submit func(part iter.Seq[[]uint8]) bool) error {
	s := &searcher{Problem: p}
	// The witness is a solution that agrees with n's parent, or nil.
	var descend func(n *node, witness *Placement) (more bool, err error)
	descend = func(n *node, witness *Placement) (more bool, err error) {
		if n.open <= tailRows {
			watch = nil
			return submit(p.tail(*n)), nil
		}
		row := p.root.open - n.open
		if witness == nil || witness[row-1] != n.placed[row-1] {
			if row > 0 {
				watch.tell(row-1, uint8(row-1), n.placed[row-1])
			}
			solution, found, err := s.decide(ctx, n, workers)
			if !found {
				return err == nil, err
			}
			witness = &solution
		}
		var child node
		slot := p.topSlot(n)
		for free := n.free[slot]; free != 0; free &= free - 1 {
			p.place(&child, n, move{slot, lowest(free)})
			if more, err := descend(&child, witness); !more {
				return false, err
			}
		}
		return true, nil
	}
	_, err := descend(&p.root, nil)
	return err
}

// topSlot returns the slot of the topmost open row of a node whose closed rows
// are all above its open ones.
func (p *Problem) topSlot(n *node) uint8 {
	slot := uint8(0)
	for int(n.row[slot]) != p.root.open-n.open {
		slot++
	}
	return slot
}

// tail lists the completions of a node that has only its last few rows open.
func (p *Problem) tail(n node) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		t := tailLister{Problem: p, placed: n.placed, yield: yield}
		top := p.root.open - n.open
		var free [tailRows]uint64
		for slot, row := range n.row[:n.open] {
			free[int(row)-top] = n.free[slot]
		}
		t.list(free[:n.open], n.cols)
	}
}

type tailLister struct {
	*Problem
	placed Placement
	yield  func([]uint8) bool
	below  [tailRows + 1][tailRows]uint64 // scratch, by the number of open rows
}

// list tries the top row of those whose free squares are given, in order.
func (t *tailLister) list(free []uint64, cols uint64) (more bool) {
	if len(free) == 0 {
		return t.yield(t.placed[:t.root.open])
	}
	row := t.root.open - len(free)
	below := t.below[len(free)][:len(free)-1]
	for choices := free[0]; choices != 0; choices &= choices - 1 {
		col := lowest(choices)
		attacked := t.attacks[row][col][row+1:]
		reached, least := uint64(1)<<col, uint64(1)
		for i := range below {
			below[i] = free[i+1] &^ attacked[i]
			reached |= below[i]
			least = min(least, below[i])
		}
		if least == 0 || reached != cols {
			continue
		}
		t.placed[row] = col
		if !t.list(below, cols&^(1<<col)) {
			return false
		}
	}
	return true
}
