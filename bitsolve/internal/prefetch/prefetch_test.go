package prefetch

import (
	"math"
	"slices"
	"testing"
)

func TestNoIndexFaultsOrChangesAnything(t *testing.T) {
	words := []uint64{1, 2, 3}
	indexes := []int{0, 2, 3, -1, math.MaxInt, math.MinInt}
	for length := range len(indexes) + 1 {
		Elements(words, indexes[:length])
		Bits(words, 5, -1, indexes[:length])
		Windows(nil, 0, 1, indexes[:length])
	}
	if !slices.Equal(words, []uint64{1, 2, 3}) || indexes[1] != 2 {
		t.Errorf("left %v and %v", words, indexes)
	}
}
