package endgame

import (
	"context"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/par"
)

// A Table gives each way to finish a game a number of its own, so that a random number picks one fairly.
// Any number of goroutines may use it.
//
// It divides the game into parts, each with a range of numbers. Counting them all takes many seconds for
// 16 queens. So a part may get as many numbers as a bound allows, most of which stand for nothing.
type Table struct {
	game    *Game
	parts   []Position
	ends    []int // of the range of each part
	counted int   // the first so many parts have no spare numbers
}

const (
	// Parts have so many queens left, unless that would make too many of them.
	partQueens = 7
	manyParts  = 30_000
	// enoughWays keeps the spare numbers from drowning the others where the ways are few.
	enoughWays = 20_000
)

// NewTable divides a position, and counts its parts until it has found enough ways to finish it.
// The game must not be loaded again while the table is in use.
func NewTable(ctx context.Context, g *Game, start Position) (*Table, error) {
	t, end := &Table{game: g, parts: []Position{start}}, 0
	for left := start.left; left > partQueens && len(t.parts) < manyParts; left-- {
		var next []Position
		for _, p := range t.parts {
			next = g.appendNext(next, p)
		}
		t.parts = next
	}
	for _, p := range t.parts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if end < enoughWays {
			end += g.Count(p)
			t.counted++
		} else {
			end += p.bound()
		}
		t.ends = append(t.ends, end)
	}
	return t, nil
}

// Tight returns a table without spare numbers.
func (t *Table) Tight(ctx context.Context, workers int) (*Table, error) {
	ends := slices.Clone(t.ends)
	err := par.FanOut(ctx, workers, len(t.parts)-t.counted, func(_ context.Context, i int) error {
		ends[t.counted+i] = t.game.Count(t.parts[t.counted+i])
		return nil
	}, nil)
	for part := t.counted; part < len(ends); part++ {
		ends[part] += ends[part-1] // the first part is always counted
	}
	return &Table{t.game, t.parts, ends, len(ends)}, err
}

// Len returns how many numbers there are. It is 0 only if there is no way to finish the game.
func (t *Table) Len() int {
	if len(t.ends) == 0 {
		return 0
	}
	return t.ends[len(t.ends)-1]
}

// At returns the way with a number from 0 to Len()−1, unless that number is spare.
func (t *Table) At(number int) (_ Placement, ok bool) {
	part, _ := slices.BinarySearch(t.ends, number+1)
	if part > 0 {
		number -= t.ends[part-1]
	}
	if part < t.counted {
		return t.game.Finish(t.parts[part], number), true
	}
	return t.game.finishWithinBound(t.parts[part], number)
}

// finishWithinBound is like Finish for a number below the bound of the position. It shares the numbers out among
// the next positions by their bounds, which are far smaller, so a spare number is soon found out.
func (g *Game) finishWithinBound(p Position, number int) (_ Placement, ok bool) {
	if p.left == 0 {
		return p.placed, true
	}
	var room [MaxQueens]Position
	var bounds [MaxQueens]int
	next, total := g.appendNext(room[:0], p), 0
	for i := range next {
		bounds[i] = next[i].bound()
		total += bounds[i]
	}
	if total > p.bound() { // the theorem does not rule this out, and then there are too few numbers to share
		if number >= g.Count(p) {
			return Placement{}, false
		}
		return g.Finish(p, number), true
	}
	for i := range next {
		if number < bounds[i] {
			return g.finishWithinBound(next[i], number)
		}
		number -= bounds[i]
	}
	return Placement{}, false
}

// rowBound holds (k!)^(1/k) for a row with k free squares. It is 1 for a closed row.
var rowBound = func() (bounds [MaxQueens + 1]float64) {
	for k := range bounds {
		bounds[k] = math.Pow(math.Gamma(float64(k+1)), 1/float64(max(k, 1)))
	}
	return bounds
}()

// bound is at least the count of a position. By Bregman's theorem it would be so even for rooks.
func (p Position) bound() int {
	product := 1 + 1e-9 // against rounding
	for _, squares := range p.free.perRow() {
		product *= rowBound[squares]
	}
	return int(product)
}
