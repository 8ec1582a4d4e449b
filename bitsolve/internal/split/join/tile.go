package join

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/buffer"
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
	shares := w.choosePiles(tile.Lists, task)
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

// A share is the piles of a list that a task takes.
type share struct {
	list   *List
	piles  []uint16
	length int
}

// choosePiles makes the divisions by the piled diagonals. Bit i of the task says which join to take after
// the division by the diagonal of rank i: 1 for that of the users.
func (w *Workspace) choosePiles(lists [2]*List, task int) (shares [2]share) {
	for i, l := range lists {
		shares[i] = share{list: l, piles: buffer.Resized(w.piles[i], l.colour.piles())}
		for pile, length := range l.lengths() {
			shares[i].piles[pile], shares[i].length = uint16(pile), shares[i].length+length
		}
		w.piles[i] = shares[i].piles
	}
	for rank := range lists[0].colour.piled {
		longer, other := &shares[0], &shares[1]
		if longer.length < other.length {
			longer, other = other, longer
		}
		bit := uint16(1) << rank
		if longer.keep(bit, uint16(task)&bit); uint16(task)&bit != 0 {
			other.keep(bit, 0)
		}
	}
	return shares
}

// keep narrows a share to the piles in whose number a bit has the wanted value.
func (s *share) keep(bit, wanted uint16) {
	kept, length, lengths := 0, 0, s.list.lengths()
	for _, pile := range s.piles {
		if pile&bit == wanted {
			s.piles[kept], kept, length = pile, kept+1, length+lengths[pile]
		}
	}
	s.piles, s.length = s.piles[:kept], length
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
		for _, pile := range s.piles {
			words := b.words[b.ends[pile]:b.ends[pile+1]]
			skipped := min(skip, len(words))
			copied, skip = copied+copy(room[copied:], words[skipped:]), skip-skipped
		}
	}
	return room[:copied]
}
