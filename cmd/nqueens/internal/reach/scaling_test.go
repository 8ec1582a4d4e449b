package reach

import (
	"io"
	"math"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

func TestASpeedupIsTheTimeOnOneThreadOverItsOwn(t *testing.T) {
	const alone = 1000 // seconds, which no run can come near
	var threads []int
	opts := Options{Task: Count, Count: bitsolve.CountOptions{Threads: 6}}
	err := Scale(t.Context(), &stream.Env{Err: io.Discard}, opts, Timing{N: 8, Count: "92", Seconds: alone}, func(row Speedup) error {
		threads = append(threads, row.Threads)
		if row.Count != "92" || math.Abs(row.Factor*row.Seconds-alone) > 1e-6 || math.Abs(row.Efficiency*float64(row.Threads)/row.Factor-1) > 1e-9 {
			t.Errorf("%+v", row)
		}
		return nil
	})
	if err != nil || !slices.Equal(threads, []int{1, 2, 4, 6}) {
		t.Error(threads, err)
	}
}
