package film

import (
	"fmt"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/localsearch"
)

// A script has the words for one randomised method.
type script struct {
	start   string // follows "Attempt 1 starts with"
	failure string // why an attempt has ended without a solution
	step    func(step) Frame
}

const randomStart = "a queen on a random square of each row"

var scripts = map[localsearch.Method]script{
	localsearch.Swap:         {"a greedy choice of a column for each queen", "No swap that was tried could free that queen.", step.swap},
	localsearch.HillClimb:    {randomStart, "The stuck board is given up.", step.hillClimb},
	localsearch.MinConflicts: {"a greedy choice of a square in each row", "The last attempt ran out of steps.", step.minConflicts},
	localsearch.Anneal:       {randomStart, "The last attempt cooled down without a solution.", step.anneal},
	localsearch.Genetic:      {"a population of random boards, of which this is the best", "The last attempt ran out of generations.", step.genetic},
	localsearch.LasVegas:     {"an empty board", "Las Vegas never takes a queen back.", step.lasVegas},
}

// A step is what lies between two moments of an attempt.
type step struct {
	n                       grid
	number                  int
	before, after           []square // the queens, by row
	pairsBefore, pairsAfter int
	to                      square // that was tried for the queen of its row
	made                    bool   // whether she stands there now
	temperature             float64
}

func (s step) from() square { return s.before[s.n.rowOf(s.to)] }

// move returns the frame of a move that was made or refused.
func (s step) move(format string, args ...any) Frame {
	f := Frame{Says: fmt.Sprintf(format, args...), Marks: marks{Moved: []square{s.to}}}
	if !s.made {
		f.Marks = marks{Moved: []square{s.from()}, Refused: []square{s.to}}
	}
	if s.from() != s.to {
		f.Arrow = []square{s.from(), s.to}
	}
	return f
}

func (s step) hillClimb() Frame {
	if s.pairsAfter == s.pairsBefore {
		return s.move("No move was better, so the queen on %v went sideways to %v, which still leaves %s.", s.from(), s.to, pairs(s.pairsAfter))
	}
	return s.move("The queen on %v moved to %v, which was a best move: the attacking pairs fell from %d to %d.", s.from(), s.to, s.pairsBefore, s.pairsAfter)
}

func (s step) minConflicts() Frame {
	attackers := func(at square) string { return some(len(s.n.attackers(at, s.before)), "attacker") }
	drawn := fmt.Sprintf("The queen on %v, who has %s, is drawn from the attacked queens.", s.from(), attackers(s.from()))
	if s.from() == s.to {
		return s.move("%s She stays, as no square of her row has fewer.", drawn)
	}
	return s.move("%s She moves to %v, which has %s: no square of her row has fewer.", drawn, s.to, attackers(s.to))
}

func (s step) anneal() Frame {
	proposal := fmt.Sprintf("The random move from %v to %v", s.from(), s.to)
	added := len(s.n.attackers(s.to, s.before)) - len(s.n.attackers(s.from(), s.before))
	switch {
	case added < 0:
		return s.move("%s removes %s, so it is made.", proposal, pairs(-added))
	case added == 0:
		return s.move("%s leaves as many attacking pairs as before, so it is made.", proposal)
	}
	chance, outcome := "under 0.01%", "it is refused"
	if p := math.Exp(-float64(added) / s.temperature); p >= 0.0001 {
		chance = fmt.Sprintf("%.2g%%", 100*p)
	}
	if s.made {
		outcome = "by luck it is made"
	}
	return s.move("%s adds %s. At temperature %.2g it has a chance of %s, and %s.", proposal, pairs(added), s.temperature, chance, outcome)
}

func (s step) swap() Frame {
	partner := s.before[slices.IndexFunc(s.before, func(queen square) bool { return s.n.colOf(queen) == s.n.colOf(s.to) })]
	partnerTo := s.n.at(s.n.rowOf(partner), s.n.colOf(s.from()))
	trial := fmt.Sprintf("The queen on %v is the first that is attacked from above. A swap of columns with the one on %v", s.from(), partner)
	if s.made {
		f := s.move("%s leaves no attack down to row %v, so it is made.", trial, s.n.rowOf(s.to))
		f.Marks.Moved = append(f.Marks.Moved, partnerTo)
		return f
	}
	f := s.move("%s would leave one of them attacked, so it is refused.", trial)
	f.Marks = marks{Moved: []square{s.from(), partner}, Refused: []square{s.to, partnerTo}}
	return f
}

func (s step) genetic() Frame {
	change := fmt.Sprint("after ", s.pairsBefore, " in the last")
	if s.pairsAfter == s.pairsBefore {
		change = "as in the last"
	}
	return Frame{Says: fmt.Sprintf("Generation %d is bred from the better boards of the last, by crossover and mutation. Its best has %s, %s.",
		s.number, pairs(s.pairsAfter), change)}
}

func (s step) lasVegas() Frame {
	free := func(r row) int {
		return len(slices.DeleteFunc(s.n.squaresOf(r), func(at square) bool { return len(s.n.attackers(at, s.after)) > 0 }))
	}
	r := s.n.rowOf(s.to)
	f := Frame{Says: fmt.Sprintf("A queen goes to %v, the only free square of row %v.", s.to, r), Marks: marks{Moved: []square{s.to}}}
	if choice := free(r); choice > 1 {
		f.Says = fmt.Sprintf("A queen goes to %v, drawn from the %d free squares of row %v.", s.to, choice, r)
	}
	if next := r + 1; next < row(s.n) && free(next) == 0 {
		f.Says += fmt.Sprintf(" Row %v now has no free square, so the attempt has failed.", next)
		f.Marks.RunOut = s.n.squaresOf(next)
	}
	return f
}
