package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A stream is the placements of one colour on one set of odd rows, grouped by
// the key of their columns.
type stream struct {
	kernel.Stream
	starts []int // of each key's group, and the end
	rows   [][]kernel.Square
}

// placementBytes is the size of a placement, in a stream or not.
const placementBytes = 16

func (s *stream) bytes() int64 {
	return int64(len(s.Placements))*placementBytes + int64(len(s.Sizes))*12
}

// keys returns the part of the stream with keys in [from, to).
func (s *stream) keys(from, to int) kernel.Stream {
	start, end := s.starts[from], s.starts[to]
	return kernel.Stream{Placements: s.Placements[start:end], Diagonals: s.Diagonals[start:end], Sizes: s.Sizes[from:to]}
}

func (w *workspace) buildStream(ctx context.Context, c *colourPlan, rows Set) (*stream, error) {
	found, err := w.list(ctx, c.boards[odd], rows)
	if err != nil {
		return nil, err
	}
	s := &stream{starts: make([]int, c.keyCount+1), rows: c.boards[odd].tableRows(rows)}
	s.Sizes = make([]uint32, c.keyCount)
	for _, p := range found {
		if key := c.keys[p.columns()]; key != noKey {
			s.Sizes[key]++
		}
	}
	for key, size := range s.Sizes {
		s.Sizes[key] = uint32(roundUp(int(size), kernel.Quad))
		s.starts[key+1] = s.starts[key] + int(s.Sizes[key])
	}
	s.Placements = make([]kernel.Placement, s.starts[c.keyCount])
	s.Diagonals = make([]uint64, len(s.Placements))

	next := append([]int(nil), s.starts...)
	for i, p := range found {
		if i%stepsBetweenChecks == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if key := c.keys[p.columns()]; key != noKey {
			const entriesOnly = 1<<kernel.KeyShift - 1
			s.Placements[next[key]] = p.entries&entriesOnly | kernel.Placement(key)<<kernel.KeyShift
			s.Diagonals[next[key]] = p.diagonals
			next[key]++
		}
	}
	for key, end := range s.starts[1:] {
		for i := next[key]; i < end; i++ {
			s.Placements[i], s.Diagonals[i] = kernel.Padding, kernel.PaddingDiagonals
		}
	}
	return s, nil
}

// stepsBetweenChecks cheap steps take milliseconds, even with cache misses.
const stepsBetweenChecks = 1 << 16

func roundUp(x, multiple int) int { return (x + multiple - 1) / multiple * multiple }
