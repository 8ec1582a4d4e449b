package localsearch

import "example.com/nqueens/bitsolve/board"

// After a greedy start the steps needed hardly grow with n, so one limit serves.
const minConflictsSteps = 1000

func minConflicts(s *search) (solution board.Board, steps int) {
	p := s.greedyPosition()
	if p == nil {
		return nil, 0
	}
	var attacked []int
	for ; p.pairs > 0 && steps < minConflictsSteps && s.spend(2*s.n); steps++ {
		s.show(p.columns, steps)
		attacked = attacked[:0]
		for row := range s.n {
			if p.attackersOfQueen(row) > 0 {
				attacked = append(attacked, row)
			}
		}
		row := attacked[s.random.IntN(len(attacked))]
		p.lift(row)
		col, _ := s.leastAttacked(p, row)
		s.tried = board.Square{Row: row, Col: col}
		p.put(row, col)
	}
	return p.solution(), steps
}

// greedyPosition gives each row a column of its own: an unattacked one, if
// sampling the unused columns finds it. It returns nil if the search must stop.
func (s *search) greedyPosition() *position {
	p := newPosition(s.n)
	unused := s.random.Perm(s.n)
	for row := range s.n {
		if !s.spend(1) {
			return nil
		}
		i := 0
		for tries := len(unused); tries > 0 && p.attackers(row, unused[i]) > 0; tries-- {
			i = s.random.IntN(len(unused))
		}
		p.put(row, unused[i])
		unused[i] = unused[0]
		unused = unused[1:]
	}
	return p
}
