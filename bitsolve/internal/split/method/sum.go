package method

import (
	"math/big"
	"math/bits"
)

// A Sum is an unsigned number of 128 bits. That is enough for any subtotal: no board has more
// solutions than the 32! ways to place rooks, and no weight is above 48.
type Sum struct{ High, Low uint64 }

// Add adds x to s.
func (s *Sum) Add(x Sum) {
	var carry uint64
	s.Low, carry = bits.Add64(s.Low, x.Low, 0)
	s.High += x.High + carry
}

// Times returns s × factor.
func (s Sum) Times(factor uint64) Sum {
	carry, low := bits.Mul64(s.Low, factor)
	return Sum{s.High*factor + carry, low}
}

// Big returns s as a big.Int.
func (s Sum) Big() *big.Int {
	sum := new(big.Int).SetUint64(s.High)
	return sum.Lsh(sum, 64).Or(sum, new(big.Int).SetUint64(s.Low))
}
