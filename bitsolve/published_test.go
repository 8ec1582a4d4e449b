package bitsolve

import (
	"math/big"
	"testing"
)

// By Burnside's lemma, 8 times the unique count is the count of all solutions, plus those that a half turn
// leaves alone, plus twice those that a quarter turn does. The last two are far easier to count, and are
// published (OEIS A032522 and A033148), so they catch a slip in typing either of our figures.
func TestTheLatestPublishedCountsAgreeWithTheSymmetricOnes(t *testing.T) {
	for n, symmetric := range map[int]int64{28: 1250967232, 29: 3600162640} {
		all, known := PublishedCount(n)
		unique, uniqueKnown := PublishedUniqueCount(n)
		if !known || !uniqueKnown || new(big.Int).Sub(unique.Lsh(unique, 3), all).Cmp(big.NewInt(symmetric)) != 0 {
			t.Errorf("n = %d: the counts do not fit", n)
		}
	}
}
