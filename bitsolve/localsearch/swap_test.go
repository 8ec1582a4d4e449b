package localsearch

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
)

func TestSwapSolvesEverySize(t *testing.T) {
	for n := 4; n <= 500; n++ {
		for seed := range uint64(max(1, 2000/(n*n))) {
			solution, err := Solve(t.Context(), n, Options{Seed: seed})
			if err != nil || len(solution) != n || pairsByDefinition(solution) != 0 {
				t.Fatalf("n = %d, seed %d: %v, %v", n, seed, solution, err)
			}
		}
	}
}

// People keep seeds, so the board of a seed is part of the interface.
func TestSwapBoardsNeverChange(t *testing.T) {
	for n, want := range map[int][]int{8: {4, 0, 3, 5, 7, 1, 6, 2}, 1000: {598, 294, 318, 910, 172, 305, 308, 728}} {
		got, err := Solve(t.Context(), n, Options{Seed: 1})
		if err != nil || !slices.Equal(got[n-8:], want) {
			t.Errorf("n = %d: the last rows are %v (%v), want %v", n, got[n-8:], err, want)
		}
	}
}

func TestSwapMemory(t *testing.T) {
	const n = 200_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := Solve(t.Context(), n, Options{}); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if perQueen := float64(after.TotalAlloc-before.TotalAlloc) / n; perQueen > 10 {
		t.Errorf("allocated %.1f bytes a queen", perQueen)
	}
}

// BenchmarkSwap sets Solve, which also verifies its board, beside the plain form.
func BenchmarkSwap(b *testing.B) {
	const n = 10_000_000
	b.Run("plain", func(b *testing.B) {
		var solution board.Board
		for random := rand.NewPCG(1, 0); b.Loop(); {
			solution = plainSwap(n, rand.New(random))
		}
		if err := board.Verify(solution); err != nil {
			b.Fatal(err)
		}
	})
	b.Run("ours", func(b *testing.B) {
		for seed := uint64(1); b.Loop(); seed++ {
			if _, err := Solve(b.Context(), n, Options{Seed: seed}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

// plainSwap is the yardstick: a counter for each diagonal, and one draw at a
// time. It never restarts, so it is for large n only.
func plainSwap(n int, random *rand.Rand) board.Board {
	columns := make(board.Board, n)
	for row := range columns {
		columns[row] = row
	}
	diagonals, antidiagonals := make([]int32, 2*n), make([]int32, 2*n)
	onDiagonals := func(row, col int) int32 { return diagonals[row-col+n] + antidiagonals[row+col] }
	add := func(row int, queens int32) {
		diagonals[row-columns[row]+n] += queens
		antidiagonals[row+columns[row]] += queens
	}
	exchange := func(a, b int) {
		add(a, -1)
		add(b, -1)
		columns[a], columns[b] = columns[b], columns[a]
		add(a, 1)
		add(b, 1)
	}
	attacked := func(row int) bool { return onDiagonals(row, columns[row]) > 2 }

	seated := 0
	for draws := 0; draws < n/100*308 && seated < n; draws++ {
		if from := seated + random.IntN(n-seated); onDiagonals(seated, columns[from]) == 0 {
			columns[seated], columns[from] = columns[from], columns[seated]
			add(seated, 1)
			seated++
		}
	}
	for row := seated; row < n; row++ {
		add(row, 1)
	}
	for row := seated; row < n; row++ {
		for attacked(row) {
			if other := random.IntN(n); other != row {
				if exchange(row, other); attacked(row) || attacked(other) {
					exchange(row, other)
				}
			}
		}
	}
	return columns
}
