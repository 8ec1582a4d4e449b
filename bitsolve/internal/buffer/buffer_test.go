package buffer

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestResizedKeepsTheElementsAndLittleSpare(t *testing.T) {
	var s []int
	for length := 1; length < 3<<20; length *= 3 {
		before := len(s)
		if s = Resized(s, length); len(s) != length || float64(cap(s)) > Spare*float64(length) || before > 0 && s[before-1] != before {
			t.Fatalf("%d elements have the length %d and the capacity %d, or have changed", length, len(s), cap(s))
		}
		s[length-1] = length
	}
	if s = Zeroed(s, 100); len(s) != 100 || slices.Max(s) != 0 {
		t.Errorf("got %v", s)
	}
}

func TestARecyclerLendsNoSliceTwiceAndWastesLittle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var r Recycler[int]
	var lent [8][]int
	for turn := range 2000 {
		s := &lent[turn%len(lent)]
		if slices.ContainsFunc(*s, func(x int) bool { return x != turn-len(lent) }) {
			t.Fatalf("turn %d: somebody else has written to a slice", turn)
		}
		r.Put(*s)
		length := random.IntN(300)
		if *s = r.Get(length); len(*s) != length || float64(cap(*s)) > Spare*float64(length) {
			t.Fatalf("%d elements have the length %d and the capacity %d", length, len(*s), cap(*s))
		}
		for i := range *s {
			(*s)[i] = turn
		}
	}
}
