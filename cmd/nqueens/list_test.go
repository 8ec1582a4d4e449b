package main

import (
	"io"
	"testing"
)

// BenchmarkList sets the whole list command, on two threads, beside the
// plainest bitmask recursion, which only counts, on one.
func BenchmarkList(b *testing.B) {
	b.Run("plain-count-15", func(b *testing.B) {
		for b.Loop() {
			plainCount(1<<15-1, 0, 0, 0)
		}
	})
	b.Run("list-15", func(b *testing.B) {
		for b.Loop() {
			if err := runWithOutput(b, io.Discard, "list", "15", "--threads", "2"); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func plainCount(all, cols, left, right uint64) (solutions uint64) {
	if cols == all {
		return 1
	}
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		solutions += plainCount(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return solutions
}

func runWithOutput(tb testing.TB, out io.Writer, args ...string) error {
	root := newRootCommand()
	root.SetOut(out)
	root.SetArgs(args)
	return root.ExecuteContext(tb.Context())
}
