package join

import (
	"context"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
)

// A Tile is two filled lists of one Colour, by the parity of their rows, and the weights of their pairs.
type Tile struct {
	Lists   [2]*List
	Weights *Weights
}

// A Result is what one task of a tile has found.
type Result struct {
	Weight method.Sum // of all its fits
	Fits   int64
	Tests  int64 // comparisons of one placement with a block of lanes
}

// Join does one of a tile's tasks. Together those find every fit once.
func (w *Workspace) Join(ctx context.Context, tile Tile, task int) (Result, error) {
	d := divider{Workspace: w, end: kernel.NameBits + tile.Lists[0].colour.shared - tile.Lists[0].colour.piled}
	shares := choosePiles(tile.Lists, task)
	// Where a share is too long for the workspace, each part of it meets each part of the other.
	evens, odds := shares[0].partLength(w.longest), shares[1].partLength(w.longest)
	w.words = buffer.Resized(w.words[:0], arenaWords(evens+odds))
	w.joiner.Begin(tile.Weights.finished())
	for i := 0; i < shares[0].length; i += evens {
		for j := 0; j < shares[1].length && ctx.Err() == nil; j += odds {
			x := shares[0].gather(w.words[:evens], i)
			y := shares[1].gather(w.words[evens+kernel.Slack:][:odds], j)
			d.join(kernel.Side{Words: x, Step: uint32(tile.Weights.width)}, kernel.Side{Words: y, Start: 1, Step: 1}, kernel.NameBits, w.words[evens+odds+2*kernel.Slack:])
		}
	}
	total := w.joiner.End()
	return Result{method.Sum{High: total.High, Low: total.Low}, total.Fits, d.tests}, ctx.Err()
}

// A share is the piles of a list that a task takes. In their numbers the bits of free have any value, and
// the others are those of fixed.
type share struct {
	list        *List
	fixed, free int
	length      int
}

// choosePiles makes the divisions by the piled diagonals. Bit i of the task says which join to take after
// the division by the diagonal of rank i: 1 for that of the users. It does not look at every pile, since a
// tile has as many tasks as piles, and a small one would spend most of its time here.
func choosePiles(lists [2]*List, task int) (shares [2]share) {
	for i, l := range lists {
		shares[i] = share{list: l}
		shares[i].measure(0)
	}
	for rank := range lists[0].colour.piled {
		longer, other := &shares[0], &shares[1]
		if longer.length < other.length {
			longer, other = other, longer
		}
		if bit := 1 << rank; task&bit != 0 {
			longer.fixed |= bit
		} else {
			other.free |= bit
		}
		longer.measure(rank + 1)
		other.measure(rank + 1)
	}
	return shares
}

// piles yields the numbers of a share's piles, or their low bits while some divisions are still to come.
func (s *share) piles(yield func(int) bool) {
	for bits := 0; yield(s.fixed|bits) && bits != s.free; {
		bits = (bits - s.free) & s.free // the next greater choice among the free bits
	}
}

// measure sets the length of a share after so many divisions.
func (s *share) measure(divisions uint) {
	lengths := s.list.lengths()[1<<divisions:]
	s.length = 0
	for pile := range s.piles {
		s.length += lengths[pile]
	}
}

// partLength cuts a share into parts of about equal length, and none longer than longest.
func (s *share) partLength(longest int) int {
	parts := max((s.length+longest-1)/longest, 1)
	return (s.length + parts - 1) / parts
}

// gather skips some words of a share, and copies as many of the next as there is room for. It returns those.
func (s *share) gather(room []kernel.Word, skip int) []kernel.Word {
	copied := 0
	for i := 0; i < len(s.list.batches) && copied < len(room); i++ {
		b := &s.list.batches[i]
		for pile := range s.piles {
			words := b.words[b.ends[pile]:b.ends[pile+1]]
			skipped := min(skip, len(words))
			copied, skip = copied+copy(room[copied:], words[skipped:]), skip-skipped
		}
	}
	return room[:copied]
}
