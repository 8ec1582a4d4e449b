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
