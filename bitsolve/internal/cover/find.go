package cover

import (
	"context"
	"time"
)

// patience is how long the cover search tries alone where the bound may help.
const patience = 50 * time.Millisecond

// Find returns a solution, if there is one: the first in the order of the cover search. That depends
// on the seed, but not on the number of workers.
func (p *Problem) Find(ctx context.Context, workers int, seed uint64, watch Watch) (_ Placement, found bool, _ error) {
	s := &searcher{Problem: p, goal: goal{seed: seed}}
	if !p.bounded(&p.root) {
		return s.find(ctx, &p.root, workers)
	}
	alone, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if solution, found, err := s.find(alone, &p.root, workers); err == nil || ctx.Err() != nil {
		return solution, found, err
	}
	return s.findGuided(ctx, workers, watch)
}

// findGuided takes the same moves in the same order, but asks the bound which is the first to lead
// anywhere. So it comes to the same solution.
func (s *searcher) findGuided(ctx context.Context, workers int, watch Watch) (_ Placement, found bool, _ error) {
	n := s.root
	witness, found, err := s.decide(ctx, &n, workers)
	for found && s.settle(&n) && s.bounded(&n) {
		var room [MaxOpen]move
		moves, parent := s.branches(&room, &n), n
		if s.seed != 0 {
			s.shuffle(moves, &n)
		}
		for _, m := range moves {
			row := parent.row[m.slot]
			if s.place(&n, &parent, m); witness[row] == m.col {
				break
			}
			watch.tell(s.root.open-parent.open, row, m.col)
			solution, completed, err := s.decide(ctx, &n, workers)
			if err != nil {
				return solution, false, err
			} else if completed {
				witness = solution
				break
			}
		}
	}
	if !found {
		return witness, false, err
	}
	return s.find(ctx, &n, workers)
}

// A Watch that is not nil is told what a search for one solution has come to: how many queens are proven to be
// part of it, and the open row and column that it is trying.
type Watch func(proven int, row, col uint8)

func (w Watch) tell(proven int, row, col uint8) {
	if w != nil {
		w(proven, row, col)
	}
}
