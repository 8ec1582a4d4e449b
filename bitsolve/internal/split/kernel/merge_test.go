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
			uppers, lowers := halves(1+random.IntN(9), 1+trial%5), halves(MergeStep*(1+random.IntN(5)), 1+trial%7)
			var want []uint64
			for i, upper := range uppers.Diagonals {
				for j, lower := range lowers.Diagonals {
					if upper&lower == 0 {
						want = append(want, uppers.Codes[i]+lowers.Codes[j])
					}
				}
			}
			found := guarded(t, make([]uint64, len(uppers.Codes)*len(lowers.Codes)))
			if got := found[:set.Merge(found, uppers, lowers)]; !slices.Equal(got, want) {
				t.Fatalf("%s: got %x, want %x", set.Name, got, want)
			}
		}
	}
}
