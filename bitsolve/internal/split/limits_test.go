package split

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

func factorial(n int) *big.Int { return new(big.Int).MulRange(1, int64(n)) }

// The bounds that record.go and package kernel rest on, in every phase of every board.
func TestCountersAreWideEnough(t *testing.T) {
	const largestWeight = 24
	for n := 1; n <= MaxN; n++ {
		s := symmetry{side: side(n), absent: true} // which has every phase
		for k := n % 2; k <= s.width(even); k++ {
			p := newPhase(s, k, nil)
			if p.empty() {
				continue
			}
			check := func(holds bool, what string) {
				if !holds {
					t.Errorf("n = %d, k = %d: %s", n, k, what)
				}
			}
			check(!p.minor.method.sieve, "the minor colour needs a matrix")
			for _, c := range []*colourPlan{p.major, p.minor} {
				check(max(c.sizes[even], c.sizes[odd]) <= kernel.MaxRows, "too many rows for the tables")
				check(c.keyCount < noKey, "too many keys")
				pairs := new(big.Int).Mul(factorial(c.sizes[even]), factorial(c.sizes[odd]))
				check(c.method.sieve || pairs.BitLen() <= 32, "a matrix entry may overflow")
				// A chunk of the sieve is one group.
				chunk := new(big.Int).Mul(factorial(c.sizes[odd]), big.NewInt(kernel.KeyBatch))
				check(chunk.Add(chunk, big.NewInt(chunkLength)).BitLen() <= 32, "the size of a group may overflow")
			}
			members := 2 * ((n-p.major.queens())/2 + 1)
			check(members*members*largestWeight<<digitBits <= math.MaxUint32, "a weight may overflow")
			p.fit(math.MaxInt64/2, 1)
			check(int64(p.limits.poolSize)*p.matrixBytes()/4 <= 1<<32, "a matrix offset may overflow")
		}
	}
	if rooks := factorial(MaxN); rooks.Mul(rooks, big.NewInt(largestWeight)).BitLen() > 128 {
		t.Error("a subtotal may overflow")
	}
}

func TestWideSumCarries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var sum wideSum
	want := new(big.Int)
	for range 1000 {
		high, low := random.Uint64()>>11, random.Uint64()
		sum.add(high, low)
		want.Add(want, new(big.Int).Lsh(new(big.Int).SetUint64(high), 64)).Add(want, new(big.Int).SetUint64(low))
	}
	if sum.big().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", sum.big(), want)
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
	for n := 1; n <= MaxN; n++ {
		b := shapes{side: side(n)}
		byShape := map[string]Lines{}
		for range 2000 {
			mask := random.Uint32() >> (32 - n) >> random.IntN(3) << random.IntN(3)
			var l Lines
			for line := range n {
				l[line%2] |= Set(mask>>line&1) << (line / 2)
			}
			r := b.representative(l)
			shape := min(positions(l, n, false), positions(l, n, true))
			if r[even].len()+r[odd].len() != l[even].len()+l[odd].len() || min(positions(r, n, false), positions(r, n, true)) != shape {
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
	for n := side(1); n <= 15; n++ {
		for evens := range n.width(even) + 1 {
			for odds := range n.width(odd) + 1 {
				all := greatestSpread([2][]Set{subsets(n.width(even), evens), subsets(n.width(odd), odds)})
				if ends := greatestSpread([2][]Set{outermost(n.width(even), evens), outermost(n.width(odd), odds)}); ends != all {
					t.Errorf("n = %d, %d even and %d odd lines: %d at the ends, %d overall", n, evens, odds, ends, all)
				}
			}
		}
	}
}

// Stored checkpoints name these records, in this order.
func TestGridNeverChanges(t *testing.T) {
	hash := sha256.New()
	for n := 1; n <= MaxN; n++ {
		for _, r := range Grid(n) {
			fmt.Fprintln(hash, n, r.Even, r.Odd)
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "e8980f34e2ae6c70" {
		t.Errorf("the grid's hash is %s", got)
	}
}
