package puzzle

import (
	"maps"
	"math/bits"
	"slices"
)

// sparseBits is a bit set that stores only its non-zero words, so that both a
// few squares of a huge board and most squares of a small one are cheap.
type sparseBits map[uint64]uint64

func (s sparseBits) add(i uint64)      { s[i/64] |= 1 << (i % 64) }
func (s sparseBits) has(i uint64) bool { return len(s) != 0 && s[i/64]>>(i%64)&1 != 0 }

func (s sparseBits) remove(i uint64) {
	if s[i/64] &^= 1 << (i % 64); s[i/64] == 0 {
		delete(s, i/64)
	}
}

func (s sparseBits) count() (total int) {
	for _, word := range s {
		total += bits.OnesCount64(word)
	}
	return total
}

// all yields them in ascending order.
func (s sparseBits) all(yield func(uint64) bool) {
	for _, at := range slices.Sorted(maps.Keys(s)) {
		for word := s[at]; word != 0; word &= word - 1 {
			if !yield(64*at + uint64(bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}
