package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMergeListsEveryPairThatFitsInOrder(t *testing.T) {
	for _, set := range Available() {
		random := rand.New(rand.NewPCG(1, 2))
		halves := func(length, rarity int) *Halves {
			h := &Halves{guarded(t, make([]uint64, length)), guarded(t, make([]uint64, length))}
			for i, word := range randomWords(random, length, rarity) {
				h.Diagonals[i], h.Codes[i] = uint64(word>>NameBits), random.Uint64()
			}
			return h
		}
		for trial := range 100 {
			const length = 40
			uppers, lowers := halves(length, 1+trial%5), halves(length, 1+trial%7)
			matches, pairs := guarded(t, make([]Match, trial%4)), 0
			var want []uint64
			for m := range matches {
				upper, lower := 1+random.Uint32N(9), MergeStep*(1+random.Uint32N(5))
				upperTo, lowerTo := length-random.Uint32N(3), length-random.Uint32N(3)
				matches[m], pairs = Match{upperTo - upper, upperTo, lowerTo - lower, lowerTo}, pairs+int(upper*lower)
				for i := upperTo - upper; i < upperTo; i++ {
					for j := lowerTo - lower; j < lowerTo; j++ {
						if uppers.Diagonals[i]&lowers.Diagonals[j] == 0 {
							want = append(want, uppers.Codes[i]+lowers.Codes[j])
						}
					}
				}
			}
			found := guarded(t, make([]uint64, pairs))
			if got := found[:set.Merge(found, uppers, lowers, matches)]; !slices.Equal(got, want) {
				t.Fatalf("%s: got %x, want %x", set.Name, got, want)
			}
		}
	}
}
