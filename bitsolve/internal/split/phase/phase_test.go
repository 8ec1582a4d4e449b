package phase

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// positions lists the lines of a set, from the lowest, or from the highest.
func positions(l grid.Lines, n int, mirrored bool) string {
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
		b := Shapes{Side: grid.Side(n), upended: trial%2 == 0}
		byShape := map[string]grid.Lines{}
		for range 2000 {
			mask := random.Uint32() >> (32 - n) >> random.IntN(3) << random.IntN(3)
			var l grid.Lines
			for line := range n {
				l[line%2] |= grid.Set(mask>>line&1) << (line / 2)
			}
			r := b.representative(l)
			shape := min(positions(l, n, false), positions(l, n, true))
			if r[even].Len()+r[odd].Len() != l[even].Len()+l[odd].Len() || min(positions(r, n, false), positions(r, n, true)) != shape {
				t.Fatalf("n = %d: %b does not have the shape of %b", n, r, l)
			}
			if b.Tier(even, r[even])+b.Tier(odd, r[odd]) < MeetsSome+MeetsAll {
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
