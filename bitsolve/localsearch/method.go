package localsearch

import "fmt"

// A Method is a randomised search. Its value is its name on the command line.
//
// Each method makes attempts that either succeed or get stuck, and counts its
// own kind of step, which [Trials] reports.
type Method string

const (
	// Swap is Sosič and Gu's search: a greedy random permutation, whose last
	// few queens are repaired by swapping columns with others. It takes linear
	// time and about 9 bytes a queen. A step is a swap tried during the repair.
	Swap Method = "random"

	// HillClimb starts with a random queen in each row and makes the move
	// within a row that removes the most attacking pairs, until none removes
	// any. A step is a move. [Solve] also allows up to 100 sideways moves in a
	// row, which leave the pairs as many as they were; [Trials] does if asked.
	HillClimb Method = "hill-climb"

	// MinConflicts starts greedily, then moves a random attacked queen to the
	// least attacked square of its row. A step is one such choice, of at most
	// 1000.
	MinConflicts Method = "min-conflicts"

	// Anneal proposes random moves, and accepts those that add attacking pairs
	// ever less often as it cools. A step is a proposal, of at most 200n².
	Anneal Method = "anneal"

	// Genetic breeds 100 boards by selection, crossover and mutation. A step is
	// a generation, of at most 50n.
	Genetic Method = "genetic"

	// LasVegas puts a queen on a random free square of each row in turn, until
	// a row has none. A step is a queen placed.
	LasVegas Method = "las-vegas"
)

// Methods returns every method, [Swap] first.
func Methods() []Method {
	return []Method{Swap, HillClimb, MinConflicts, Anneal, Genetic, LasVegas}
}

// MaxN returns the largest board size that the method accepts, or 0 if there is
// no such method.
func (m Method) MaxN() int { return m.implementation().maxN }

type implementation struct {
	attempt attempt
	maxN    int
}

func (m Method) implementation() implementation {
	switch m {
	case Swap:
		return implementation{swap, 100_000_000}
	case HillClimb:
		return implementation{hillClimb, 1000}
	case MinConflicts:
		return implementation{minConflicts, 1_000_000}
	case Anneal:
		return implementation{anneal, 1000}
	case Genetic:
		return implementation{genetic, 1000}
	case LasVegas:
		return implementation{lasVegas, 1000}
	}
	return implementation{}
}

// lookUp returns the implementation of a method that is to solve size n.
func lookUp(m Method, n int) (implementation, error) {
	found := m.implementation()
	switch {
	case found.attempt == nil:
		return found, fmt.Errorf("%w: unknown method %q", ErrOptions, m)
	case n < 1 || n > found.maxN:
		return found, fmt.Errorf("%w: n must be from 1 to %d for method %s, not %d", ErrSize, found.maxN, m, n)
	}
	return found, nil
}
