package split

import (
	"math/big"
	"math/bits"
	"sync"
)

// A wideSum has 128 bits. That holds 48 times the 32! placements of rooks.
type wideSum struct{ high, low uint64 }

func (s *wideSum) add(x wideSum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, x.low, 0)
	s.high += x.high + carry
}

func (s wideSum) times(factor uint64) wideSum {
	carry, low := bits.Mul64(s.low, factor)
	return wideSum{s.high*factor + carry, low}
}

func (s wideSum) half() wideSum { return wideSum{s.high >> 1, s.high<<63 | s.low>>1} }

func (s wideSum) big() *big.Int {
	sum := new(big.Int).SetUint64(s.high)
	return sum.Lsh(sum, 64).Or(sum, new(big.Int).SetUint64(s.low))
}

// A lockedSum is added to by many workers.
type lockedSum struct {
	mu  sync.Mutex
	sum wideSum
}

func (s *lockedSum) add(x wideSum) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sum.add(x)
}
