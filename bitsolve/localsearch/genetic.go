package localsearch

import (
	"slices"

	"example.com/nqueens/bitsolve/board"
)

const (
	populationSize      = 100
	generationsPerQueen = 50
	tournamentSize      = 4
	mutationRate        = 0.8
)

func genetic(s *search) (solution board.Board, steps int) {
	var parents, children [populationSize]board.Board
	for i := range parents {
		parents[i], children[i] = s.randomBoard(), make(board.Board, s.n)
	}
	var pairs [populationSize]int
	chooseParent := func() board.Board {
		best := s.random.IntN(populationSize)
		for range tournamentSize - 1 {
			if rival := s.random.IntN(populationSize); pairs[rival] < pairs[best] {
				best = rival
			}
		}
		return parents[best]
	}
	for scales := newPosition(s.n); ; steps++ {
		for i, parent := range parents {
			if pairs[i] = scales.load(parent).pairs; pairs[i] == 0 {
				return parent, steps
			}
		}
		if s.observer != nil {
			s.show(parents[slices.Index(pairs[:], slices.Min(pairs[:]))], steps)
		}
		if steps == generationsPerQueen*s.n || !s.spend(2*populationSize*s.n) {
			return nil, steps
		}
		for _, child := range children {
			cut := s.random.IntN(s.n)
			copy(child[:cut], chooseParent())
			copy(child[cut:], chooseParent()[cut:])
			if s.random.Float64() < mutationRate {
				child[s.random.IntN(s.n)] = s.random.IntN(s.n)
			}
		}
		parents, children = children, parents
	}
}
