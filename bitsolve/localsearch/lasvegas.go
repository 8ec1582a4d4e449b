package localsearch

import "example.com/nqueens/bitsolve/board"

func lasVegas(s *search) (solution board.Board, steps int) {
	p := newPosition(s.n)
	for row := range s.n {
		s.show(p.columns[:row], row)
		col, attackers := s.leastAttacked(p, row)
		if attackers > 0 || !s.spend(2*s.n) {
			return nil, row
		}
		s.tried = board.Square{Row: row, Col: col}
		p.put(row, col)
	}
	return p.columns, s.n
}
