package cover

import "math/rand/v2"

// branchesPerTask ends a task after a millisecond or so: long enough to hide
// the cost of sharing work, and short enough to serve as the check for cancellation.
const branchesPerTask = 500

// A goal says what a search is for.
type goal struct {
	countAll bool   // go on past the first solution
	seed     uint64 // shuffles each node's moves, unless 0
}

// A task is a subtree that is still to be searched.
type task struct {
	node    node
	share   float64 // of the whole tree, if a node's moves had equal shares
	running bool
}

// An outcome is what came of running a task.
type outcome struct {
	solutions uint64
	first     Placement // if the goal is one solution, and there is one
	rest      []*task   // what there was no time for, in search order
}

// A searcher runs tasks depth first, one at a time.
type searcher struct {
	*Problem
	goal
	outcome
	keep   func(Placement) // is given each solution, unless it is nil
	budget int             // branching nodes that the task may still visit
	nodes  [MaxOpen + 1]node
	moves  [MaxOpen][MaxOpen]move

	// Scratch for choosing a line.
	survey    survey
	line      [MaxOpen]move
	pressures [MaxOpen]int32
}

// run searches the start of a task. The outcome depends on nothing but the task.
func (s *searcher) run(t *task) outcome {
	s.outcome, s.budget, s.nodes[0] = outcome{}, branchesPerTask, t.node
	s.visit(0, t.share)
	return s.outcome
}

// visit searches below the node at depth, and reports whether the goal is met.
func (s *searcher) visit(depth int, share float64) bool {
	n := &s.nodes[depth]
	if !s.settle(n) {
		return false
	}
	if n.open == 0 {
		s.solutions++
		if s.first = n.placed; s.keep != nil {
			s.keep(n.placed)
		}
		return !s.countAll
	}
	s.budget--
	moves := s.branches(&s.moves[depth], n)
	if s.seed != 0 {
		s.shuffle(moves, n)
	}
	share /= float64(len(moves))
	for _, m := range moves {
		if s.budget <= 0 {
			later := &task{share: share}
			s.place(&later.node, n, m)
			s.rest = append(s.rest, later)
			continue
		}
		s.place(&s.nodes[depth+1], n, m)
		if s.visit(depth+1, share) {
			return true
		}
	}
	return false
}

// shuffle draws on the seed and the node alone, so threads cannot affect the order.
func (s *searcher) shuffle(moves []move, n *node) {
	var source rand.PCG
	source.Seed(s.seed, n.cols)
	for i := len(moves) - 1; i > 0; i-- {
		j := source.Uint64() % uint64(i+1)
		moves[i], moves[j] = moves[j], moves[i]
	}
}
