package backtrack

import (
	"context"
	"math/bits"
)

// A SquareCounts has, for each row and column, the solutions with a queen there.
type SquareCounts [maxN][maxN]uint64

// CountBySquare adds the board's solutions to counts. Each queen is credited with the solutions below
// her as the recursion returns, so this costs one count and not one for each square.
func (b Board) CountBySquare(ctx context.Context, counts *SquareCounts) error {
	b.credit(ctx, 0, attacks{}, counts)
	return ctx.Err()
}

func (b Board) credit(ctx context.Context, row int, a attacks, counts *SquareCounts) (sum uint64) {
	const rowsBetweenChecks = 10
	if len(b)-row >= rowsBetweenChecks && ctx.Err() != nil {
		return 0
	}
	for free := b[row] &^ a.any(); free != 0; free &= free - 1 {
		below := uint64(1)
		if row+1 < len(b) {
			next := a.below(free & -free)
			if b[row+1]&^next.any() == 0 {
				continue
			}
			below = b.credit(ctx, row+1, next, counts)
		}
		counts[row%maxN][bits.TrailingZeros64(free)%maxN] += below
		sum += below
	}
	return sum
}

// CountBelow returns the ways to fill the last rows of an n×n board. It takes the columns that are
// taken, and the squares of the next row that are attacked along each kind of diagonal.
func CountBelow(ctx context.Context, rows Board, columns, left, right uint64) (uint64, error) {
	return Task{rows: rows, attacks: attacks{columns, left, right}}.Count(ctx)
}
