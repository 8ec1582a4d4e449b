package grid

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

// Stored checkpoints name these records, in this order.
func TestGridNeverChanges(t *testing.T) {
	hash := sha256.New()
	for n := 1; n <= MaxN; n++ {
		for _, r := range Records(n) {
			fmt.Fprintln(hash, n, r.Even, r.Odd)
		}
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "e8980f34e2ae6c70" {
		t.Errorf("the grid's hash is %s", got)
	}
}

// The report and the docs say on which boards a total that is not whole can reveal a miscount.
func TestOnlyEvenBoardsHaveWeightsThatAreNotWhole(t *testing.T) {
	for n := 7; n <= MaxN; n++ {
		s, fractional := Symmetry{Side: Side(n)}, false
		mostTies := 3 - 2*(n%2) // on an odd board only the even columns can tie
		for ties := range mostTies + 1 {
			fractional = fractional || s.Weight(1, ties)%Thirds != 0
		}
		if fractional != (n%2 == 0) {
			t.Errorf("n = %d: some weight is not whole: %t", n, fractional)
		}
	}
}
