package guided

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/endgame"
)

// A Runner makes runs on one board, one at a time.
type Runner struct {
	board     *Board
	positions []position // one for each stage at which paths divide, and the first
	scratch   scratch
	game      *endgame.Game
	random    *rand.Rand

	logTotal float64 // of the paths that have ended
	drawn    ending  // one of them, with a chance in proportion to its estimate
}

// An ending is a solution, of which the last queens are known only by their number in the endgame.
type ending struct {
	queens     []int32
	rows, cols []int
	free       []uint16
	number     int
}

// NewRunner returns a runner with memory of its own.
func (b *Board) NewRunner() *Runner {
	return &Runner{board: b, positions: make([]position, len(b.stages)+1), scratch: newScratch(b.start.left()), game: endgame.New(b.start.n)}
}

// Run returns the logarithm of an estimate, which is −∞ if every path died.
func (r *Runner) Run(ctx context.Context, random *rand.Rand) (float64, error) {
	r.random, r.logTotal = random, math.Inf(-1)
	p := &r.positions[len(r.board.stages)]
	p.set(&r.board.start)
	r.descend(ctx, p, 0)
	return r.logTotal, ctx.Err()
}

// descend takes a position through the stages from one on. The last of its paths uses it up.
func (r *Runner) descend(ctx context.Context, from *position, stage int) {
	stages := r.board.stages
	paths := stages[stage].paths
	from.logOdds -= math.Log(float64(paths))
	for path := 0; path < paths && ctx.Err() == nil; path++ {
		p := from
		if path < paths-1 {
			p = &r.positions[stage]
			p.set(from)
		}
		switch {
		case !r.advance(p, stages[stage].until):
		case stage == len(stages)-1:
			r.finish(p)
		default:
			p.rescale(&r.scratch)
			r.descend(ctx, p, stage+1)
		}
	}
}

// advance places queens until some are left. It reports false at a dead end.
func (r *Runner) advance(p *position, until int) bool {
	for p.left() > until {
		var l int
		if p.left() > r.board.tightFrom {
			l = int(p.open[rows][r.random.IntN(p.left())])
		} else {
			l = p.tightest()
		}
		if !p.placeIn(l, r.random, &r.scratch) {
			return false
		}
	}
	return true
}

// finish counts the completions of a position, and adds its estimate to the run's.
func (r *Runner) finish(p *position) {
	var openRows, openCols [endgame.MaxQueens]int
	var free [endgame.MaxQueens]uint16
	left := p.left()
	for i := range left {
		openRows[i], openCols[i] = int(p.open[rows][i]), int(p.open[cols][i])-p.n
	}
	for i, row := range openRows[:left] {
		for j, col := range openCols[:left] {
			if sum, difference := p.diagonals(row, col); p.blocked == nil || !p.blocked.has(row*p.n+col) {
				free[i] |= uint16(p.vacant[sum]&p.vacant[difference]) << j
			}
		}
	}
	ways := r.game.Count(r.game.Load(openRows[:left], openCols[:left], free[:left]))
	if ways == 0 {
		return
	}
	logEstimate := p.logOdds + math.Log(float64(ways))
	larger := max(r.logTotal, logEstimate)
	r.logTotal = larger + math.Log1p(math.Exp(min(r.logTotal, logEstimate)-larger))
	if d := &r.drawn; r.random.Float64() < math.Exp(logEstimate-r.logTotal) {
		d.queens, d.free = copyInto(d.queens, p.queens), copyInto(d.free, free[:left])
		d.rows, d.cols = copyInto(d.rows, openRows[:left]), copyInto(d.cols, openCols[:left])
		d.number = r.random.IntN(ways)
	}
}

// Solution returns a new board with a solution that the last run found, which must have found one. If each run
// counts in proportion to its estimate, all solutions are equally likely.
func (r *Runner) Solution() board.Board {
	d := &r.drawn
	b := make(board.Board, len(d.queens))
	for row, col := range d.queens {
		b[row] = int(col)
	}
	last := r.game.Finish(r.game.Load(d.rows, d.cols, d.free), d.number)
	for i, row := range d.rows {
		b[row] = d.cols[last[i]]
	}
	return b
}
