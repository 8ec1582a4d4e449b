package method

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestSumCarries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var sum Sum
	want := new(big.Int)
	for range 1000 {
		high, low, factor := random.Uint64()>>27, random.Uint64(), random.Int64N(1<<16)
		sum.Add(Sum{high, low}.Times(uint64(factor)))
		term := new(big.Int).Lsh(new(big.Int).SetUint64(high), 64)
		want.Add(want, term.Add(term, new(big.Int).SetUint64(low)).Mul(term, big.NewInt(factor)))
	}
	if sum.Big().Cmp(want) != 0 {
		t.Errorf("got %v, want %v", sum.Big(), want)
	}
}
