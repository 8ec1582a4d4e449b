package guided

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/remainder"
)

// A Board is the start of all runs. It never changes once made.
type Board struct {
	start     position
	stages    []stage
	tightFrom int
}

// firstScalings settle the weights of the start. More gain nothing.
const firstScalings = 20

// NewBoard prepares the runs for what a puzzle leaves open. They count the last queens exactly: from 1 to
// endgame.MaxQueens of them, and fewer than are open.
func NewBoard(ctx context.Context, open *remainder.Remainder, counted int) (*Board, error) {
	n, left := len(open.Given), len(open.Rows)
	p := position{n: n, lines: slices.Repeat([]line{{weight: 0.5, load: 0.5}}, 6*n), vacant: make([]uint8, 6*n), leftWhenScaled: left}
	for _, c := range open.Given {
		p.queens = append(p.queens, int32(c))
	}
	for i := range left {
		p.open[rows], p.open[cols] = append(p.open[rows], int32(open.Rows[i])), append(p.open[cols], int32(n+open.Cols[i]))
	}
	for l := 2 * n; l < 6*n; l++ {
		p.live = append(p.live, int32(l))
	}
	for _, r := range open.Rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.addRow(r, open)
	}
	s := newScratch(left)
	for range firstScalings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p.rescale(&s)
	}
	return &Board{p, planStages(left, counted), tightFrom(n)}, nil
}

// addRow enters the free squares of a row in their lines, and notes its blocked ones.
func (p *position) addRow(r int, open *remainder.Remainder) {
	for _, c := range open.Cols {
		switch {
		case open.Attacked(r, c): // one of its diagonals never becomes vacant
		case open.Puzzle.Blocked(r, c):
			if p.blocked == nil {
				p.blocked = make(blockedSquares, p.n*p.n/64+1)
			}
			p.blocked.add(r*p.n + c)
		default:
			sum, difference := p.diagonals(r, c)
			for _, l := range [...]int{r, p.n + c, sum, difference} {
				p.lines[l].free, p.vacant[l] = p.lines[l].free+1, 1
			}
		}
	}
}
