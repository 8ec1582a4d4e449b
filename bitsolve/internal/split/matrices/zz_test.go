package matrices_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/matrices"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func TestZZ(t *testing.T) {
	b, _ := os.ReadFile("/tmp/fit.txt")
	var ts []matrices.Timing
	for l := range strings.Lines(string(b)) {
		var n, q, w, e, o int
		var c method.Costs
		if _, err := fmt.Sscanf(l, "T %d %d %d %d %d %g %g", &n, &q, &w, &e, &o, &c.Preparing, &c.Counting); err == nil {
			r := grid.Record{Even: grid.Set(e), Odd: grid.Set(o)}
			each := 1
			for _, s := range fitSizes {
				if s.n == n {
					each = s.records
				}
			}
			ts = append(ts, matrices.Timing{Plan: matrices.Method{Prefer: matrices.Way(w)}.Plans(phase.New(grid.Symmetry{Side: grid.Side(n)}, r.Even.Len(), nil, 0), kernel.Fastest())[0], Record: r, Weight: 1 / math.Sqrt(float64(each)), Took: c})
		}
	}
	fmt.Println(matrices.Refit(ts))
}
