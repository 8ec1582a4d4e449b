package localsearch

import "example.com/nqueens/bitsolve/board"

func hillClimb(s *search) (solution board.Board, steps int) {
	p := newPosition(s.n).load(s.randomBoard())
	for levelMoves := 0; p.pairs > 0 && s.spend(s.n*s.n); steps++ {
		s.show(p.columns, steps)
		best := lottery{random: s.random}
		for row, current := range p.columns {
			before := p.attackersOfQueen(row)
			for col := range s.n {
				if col != current {
					best.offer(row, col, p.attackers(row, col)-before)
				}
			}
		}
		switch {
		case best.cost < 0:
			levelMoves = 0
		case best.cost == 0 && levelMoves < s.sideways:
			levelMoves++
		default:
			return nil, steps
		}
		s.tried = best.Square
		p.move(best.Row, best.Col)
	}
	return p.solution(), steps
}
