package split

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

func factorial(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }

// The bounds that this package and package pairs rest on, in every phase of every board.
func TestCountersAreWideEnough(t *testing.T) {
	const largestWeight = 2 * 24 // a term may be halved after it is weighed
	for n := 1; n <= grid.MaxN; n++ {
		if testing.Short() && n > 20 && n < grid.MaxN {
			continue
		}
		s := grid.Symmetry{Side: grid.Side(n), Absent: true} // which has every phase
		for k := n % 2; k <= s.Width(even); k++ {
			p := newPhase(s, k, nil, Tuning(k%2))
			if p.empty() {
				continue
			}
			check := func(holds bool, what string) {
				if !holds {
					t.Errorf("n = %d, k = %d: %s", n, k, what)
				}
			}
			fewer, roomy := p.colours[minor], memoryPlan{largestPool: grid.MaxN}
			check(new(big.Int).Mul(factorial(fewer.sizes[even]), factorial(fewer.sizes[odd])).BitLen() <= 31 && !fewer.sieve, "two minor entries may overflow")
			check(p.largestStrip.entries(minor) <= math.MaxUint32, "a link may overflow")
			for r, c := range p.colours {
				check(max(c.sizes[even], c.sizes[odd]) <= pairs.MaxStreamed, "too many rows for the tables")
				check(c.sieve || new(big.Int).Mul(factorial(c.sizes[even]), factorial(c.sizes[odd])).BitLen() <= 32, "a counted entry may overflow")
				check(roomy.poolLimit(p, role(r))*c.columnSets[even] <= pairs.MaxMatrixRows, "a matrix row may overflow")
			}
		}
	}
	if rooks := factorial(grid.MaxN); rooks.Mul(rooks, big.NewInt(largestWeight)).BitLen() > 128 {
		t.Error("a subtotal may overflow")
	}
}

func TestWideSumCarries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var sum wideSum
	want := new(big.Int)
	for range 1000 {
		high, low, factor := random.Uint64()>>27, random.Uint64(), random.Int64N(1<<16)
		sum.add(wideSum{high, low}.times(uint64(factor)))
		term := new(big.Int).Lsh(new(big.Int).SetUint64(high), 64)
		want.Add(want, term.Add(term, new(big.Int).SetUint64(low)).Mul(term, big.NewInt(factor)))
	}
	if sum.big().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", sum.big(), want)
	}
	if half := (wideSum{3, 2}).half(); half != (wideSum{1, 1<<63 + 1}) {
		t.Errorf("half is %v", half)
	}
}

// positions lists the lines of a set, from the lowest, or from the highest.
func positions(l Lines, n int, mirrored bool) string {
	var list []int
	first := 0
	for i := range n {
		line := i
		if mirrored {
			line = n - 1 - i
		}
		if l.Has(line) {
			if list == nil {
				first = i - line%2
			}
			list = append(list, i-first)
		}
	}
	return fmt.Sprint(list)
}

func TestRepresentativesKeepTheShapeAndFillTheProducts(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 2 * grid.MaxN {
		n := 1 + trial/2
		b := shapes{Side: grid.Side(n), upended: trial%2 == 0}
		byShape := map[string]Lines{}
		for range 2000 {
			mask := random.Uint32() >> (32 - n) >> random.IntN(3) << random.IntN(3)
			var l Lines
			for line := range n {
				l[line%2] |= grid.Set(mask>>line&1) << (line / 2)
			}
			r := b.representative(l)
			shape := min(positions(l, n, false), positions(l, n, true))
			if r[even].Len()+r[odd].Len() != l[even].Len()+l[odd].Len() || min(positions(r, n, false), positions(r, n, true)) != shape {
				t.Fatalf("n = %d: %b does not have the shape of %b", n, r, l)
			}
			if b.tier(even, r[even])+b.tier(odd, r[odd]) < meetsSome+meetsAll {
				t.Fatalf("n = %d: %b lies outside both products", n, r)
			}
			if other, seen := byShape[shape]; seen && other != r && l[even] != 0 {
				t.Fatalf("n = %d: both %b and %b represent one shape", n, r, other)
			}
			byShape[shape] = r
		}
	}
}

func TestGreatestSpreadIsAtTheEnds(t *testing.T) {
	for n := grid.Side(1); n <= 15; n++ {
		for evens := range n.Width(even) + 1 {
			for odds := range n.Width(odd) + 1 {
				all := greatestSpread([2][]grid.Set{grid.Subsets(n.Width(even), evens), grid.Subsets(n.Width(odd), odds)})
				if ends := greatestSpread([2][]grid.Set{outermost(n.Width(even), evens), outermost(n.Width(odd), odds)}); ends != all {
					t.Errorf("n = %d, %d even and %d odd lines: %d at the ends, %d overall", n, evens, odds, ends, all)
				}
			}
		}
	}
}
