package matrices

import (
	"math"
	"math/big"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func factorial(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }

const largestWeight = 2 * 24 // columns may stand for their mirror image too

// mostPairs bounds the count of a cell.
func mostPairs(c *colourPlan) *big.Int {
	return new(big.Int).Mul(factorial(c.Sizes[even]), factorial(c.Sizes[odd]))
}

func overflows(p *plan) (faults []string) {
	check := func(holds bool, what string) {
		if !holds {
			faults = append(faults, what)
		}
	}
	check(mostPairs(p.colours[minor]).BitLen() <= 31, "the sum of two minor entries")
	check(p.largestStrip.entries(minor) <= math.MaxUint32, "a link")
	for r, c := range p.colours {
		for _, size := range p.strips {
			sets := p.poolLimit(size, phase.Role(r), unlimited.largestPool)
			for _, columns := range size.columns[r] {
				j, joined := c.way.(*joining)
				if !joined {
					check(sets*columns.sliced <= pairs.MaxMatrixRows, "a matrix row")
				}
				for ; joined && columns.sliced > 0 && sets > 0; sets-- {
					evens, odds := int64(sets*columns.sliced), int64(j.tileBands(sets, columns)*min(j.widestBand(), columns.streamed))
					check(evens <= join.MaxNames && odds <= join.MaxNames && evens*odds < math.MaxInt32, "a name")
				}
			}
		}
		if _, joined := c.way.(*joining); joined {
			// The rows of a cell stand for each of their shifts, either way round, and so do its columns.
			images := int64(2 * ((int(p.Side)-c.Queens())/2 + 1))
			check(new(big.Int).Mul(mostPairs(p.colours[minor]), big.NewInt(images*images*largestWeight)).BitLen() <= kernel.WeightBits, "a weight")
			check(images*images*largestWeight<<halfBits < 1<<30, "half a weight")
		} else {
			check(max(c.Sizes[even], c.Sizes[odd]) <= pairs.MaxCounted && mostPairs(c).BitLen() <= 32, "a counted entry")
		}
	}
	return faults
}

// The bounds that this package and those under it rest on, in every phase of every board.
func TestCountersAreWideEnough(t *testing.T) {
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
			for _, offered := range (Method{}).Plans(ph, kernel.Fastest()) {
				for _, fault := range overflows(offered.(*plan)) {
					t.Errorf("n = %d, k = %d: %s may overflow", n, k, fault)
				}
			}
		}
	}
	if rooks := factorial(grid.MaxN); rooks.Mul(rooks, big.NewInt(largestWeight)).BitLen() > 128 {
		t.Error("a subtotal may overflow")
	}
}

func TestTheAlternativeTuningSlicesTheOtherRowsOnLargeBoards(t *testing.T) {
	for _, n := range []grid.Side{28, 29, 30} {
		var turned [2]bool
		for tuning := range turned {
			ph := phase.New(grid.Symmetry{Side: n}, 8+int(n%2), nil, phase.Tuning(tuning))
			turned[tuning] = Method{}.Plans(ph, kernel.Fastest())[0].(*plan).colours[minor].turned()
		}
		if turned != [2]bool{phase.Alternative: true} {
			t.Errorf("n = %d: the minor colour is turned %v", n, turned)
		}
	}
}
