package join

import (
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A Colour is the two sub-boards of a colour, and the order in which a join divides by their diagonals.
type Colour struct {
	boards [2]*subboard.Board // by the parity of their rows
	rank   [64]uint           // of each diagonal, in that order
	shared uint               // the diagonals that cross both sub-boards; they come first
	piled  uint               // the first diagonals, by which a list is dealt into piles
}

// NewColour takes the typical length of a list. Diagonals that are equally crowded can go in either order,
// and mirrored chooses the other one.
func NewColour(boards [2]*subboard.Board, length float64, mirrored bool) *Colour {
	c := &Colour{boards: boards}
	first, second := boards[0].Crowding(), boards[1].Crowding()
	order := make([]int, len(c.rank))
	for diagonal := range order {
		if order[diagonal] = diagonal; first[diagonal]*second[diagonal] > 0 {
			c.shared++
		}
	}
	if mirrored {
		slices.Reverse(order)
	}
	slices.SortStableFunc(order, func(x, y int) int { return first[y]*second[y] - first[x]*second[x] })
	for rank, diagonal := range order {
		c.rank[diagonal] = uint(rank)
	}
	// A word has no bits for the piled diagonals, and must have room for all the others that are shared.
	c.piled = uint(max(min(pilesWanted(length), int(c.shared)), int(c.shared)+kernel.NameBits-64))
	return c
}

// pilesWanted returns the number of divisions after which lists of some length fit the second-level cache.
func pilesWanted(length float64) int {
	const (
		cached = 16000
		kept   = 0.58 // the share of a list that a division leaves to each of its two joins, on average
		most   = 12   // more would make the piles of a batch too short to copy quickly
	)
	return min(int(math.Round(math.Log(cached/max(length, cached))/math.Log(kept))), most)
}

func (c *Colour) piles() int { return 1 << c.piled }

// Tasks is the number of parts that a tile is joined in.
func (c *Colour) Tasks() int { return c.piles() }
