package montecarlo

import (
	"context"

	"example.com/nqueens/bitsolve/internal/endgame"
	"example.com/nqueens/bitsolve/internal/remainder"
)

// A census numbers all the solutions of a puzzle, which makes counts and samples exact.
type census struct {
	size int // how many numbers there are; 0 only if there is no solution
	// solution returns the open column of the queen in each open row, or nil if the number stands for no solution.
	solution func(number int) []uint8
}

// tableOfFewQueens takes a puzzle with up to endgame.MaxQueens left to place.
func tableOfFewQueens(ctx context.Context, open *remainder.Remainder) (*endgame.Table, error) {
	free := make([]uint16, len(open.Rows))
	for i, row := range open.Rows {
		for j, col := range open.Cols {
			if open.Free(row, col) {
				free[i] |= 1 << j
			}
		}
	}
	game := endgame.New(len(open.Given))
	return endgame.NewTable(ctx, game, game.Load(open.Rows, open.Cols, free))
}

// censusOfTable has spare numbers unless the table is tight.
func censusOfTable(table *endgame.Table, open *remainder.Remainder) *census {
	return &census{table.Len(), func(number int) []uint8 {
		if placement, ok := table.At(number); ok {
			return placement[:len(open.Rows)]
		}
		return nil
	}}
}
