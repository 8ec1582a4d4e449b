package localsearch

import (
	"math"

	"example.com/nqueens/bitsolve/board"
)

// The temperature falls geometrically, once every n² proposals.
const (
	annealStages     = 200
	firstTemperature = 0.5
	cooling          = 0.988 // to about 0.045 at the last stage
)

func anneal(s *search) (solution board.Board, steps int) {
	p := newPosition(s.n).load(s.randomBoard())
	temperature := firstTemperature
	for stage := 0; stage < annealStages && s.spend(8*s.n*s.n); stage++ {
		for range s.n * s.n {
			if p.pairs == 0 {
				return p.columns, steps
			}
			s.show(p.columns, steps)
			steps++
			row := s.random.IntN(s.n)
			col := (p.columns[row] + 1 + s.random.IntN(s.n-1)) % s.n
			s.tried, s.temperature = board.Square{Row: row, Col: col}, temperature
			worse := float64(p.change(row, col))
			if worse <= 0 || s.random.Float64() < math.Exp(-worse/temperature) {
				p.move(row, col)
			}
		}
		temperature *= cooling
	}
	return p.solution(), steps
}
