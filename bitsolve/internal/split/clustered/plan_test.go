package clustered

import (
	"math"
	"math/big"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func factorial(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }

// The bounds that this package and package pairs rest on, in every phase of every board.
func TestCountersAreWideEnough(t *testing.T) {
	const largestWeight = 2 * 24 // columns may stand for their mirror image too
	for n := 1; n <= grid.MaxN; n++ {
		if testing.Short() && n > 20 && n < grid.MaxN {
			continue
		}
		s := grid.Symmetry{Side: grid.Side(n), Absent: true} // which has every phase
		for k := n % 2; k <= s.Width(even); k++ {
			ph := phase.New(s, k, nil, phase.Tuning(k%2))
			if ph.Empty() {
				continue
			}
			p := newPlan(ph, kernel.Fastest())
			check := func(holds bool, what string) {
				if !holds {
					t.Errorf("n = %d, k = %d: %s", n, k, what)
				}
			}
			fewer := p.colours[minor]
			check(new(big.Int).Mul(factorial(fewer.Sizes[even]), factorial(fewer.Sizes[odd])).BitLen() <= 31 && !fewer.sieve, "two minor entries may overflow")
			check(p.largestStrip.entries(minor) <= math.MaxUint32, "a link may overflow")
			for r, c := range p.colours {
				check(max(c.Sizes[even], c.Sizes[odd]) <= pairs.MaxStreamed, "too many rows for the tables")
				check(c.sieve || new(big.Int).Mul(factorial(c.Sizes[even]), factorial(c.Sizes[odd])).BitLen() <= 32, "a counted entry may overflow")
				check(p.poolLimit(phase.Role(r), unlimited.largestPool)*c.columnSets[even] <= pairs.MaxMatrixRows, "a matrix row may overflow")
			}
		}
	}
	if rooks := factorial(grid.MaxN); rooks.Mul(rooks, big.NewInt(largestWeight)).BitLen() > 128 {
		t.Error("a subtotal may overflow")
	}
}

func TestTheAlternativeTuningCountsSomePhaseTheOtherWay(t *testing.T) {
	for _, n := range []grid.Side{21, 22} {
		otherWays := 0
		for k := int(n) % 2; k <= n.Width(even); k++ {
			standard, other := phase.New(grid.Symmetry{Side: n}, k, nil, phase.Standard), phase.New(grid.Symmetry{Side: n}, k, nil, phase.Alternative)
			if !standard.Empty() && newColourPlan(standard, major).sieve != newColourPlan(other, major).sieve {
				otherWays++
			}
		}
		if otherWays == 0 {
			t.Errorf("n = %d: both tunings sieve the same phases", n)
		}
	}
}
