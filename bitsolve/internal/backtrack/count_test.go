package backtrack

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/reference"
)

func countByTasks(t testing.TB, b Board, wanted int) (sum uint64) {
	t.Helper()
	for _, task := range b.Tasks(wanted) {
		count, err := task.Count(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		sum += count * uint64(task.Copies)
	}
	return sum
}

func TestMasksAgreeWithFilteredReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 9; n++ {
		var solutions [][]int
		for s := range reference.Solutions(n) {
			solutions = append(solutions, slices.Clone(s))
		}
		for trial := range 40 {
			b := OpenBoard(n)
			for range trial / 4 {
				row, column := random.IntN(n), random.IntN(n)
				b[row] &^= 1 << column
				if trial%2 == 0 { // keep the mirror symmetry
					b[row] &^= 1 << (n - 1 - column)
				}
			}
			pinned := [2]int{random.IntN(n), random.IntN(n)}
			var want, wantPinned uint64
			for _, s := range solutions {
				allowed := true
				for row, column := range s {
					allowed = allowed && b[row]&(1<<column) != 0
				}
				if allowed {
					want++
				}
				if allowed && s[pinned[0]] == pinned[1] {
					wantPinned++
				}
			}
			for _, wanted := range []int{1, 30, 1 << 20} {
				if got := countByTasks(t, b, wanted); got != want {
					t.Fatalf("board %b in %d tasks: %d, want %d", b, wanted, got, want)
				}
			}
			if got, _ := b.WithQueen(pinned[0], pinned[1]).Count(t.Context()); got != wantPinned {
				t.Fatalf("board %b with a queen on %v: %d, want %d", b, pinned, got, wantPinned)
			}
		}
	}
}

func TestTasksKeepManyCoresBusy(t *testing.T) {
	if tasks := OpenBoard(16).Tasks(4096); len(tasks) < 4096 {
		t.Errorf("only %d tasks", len(tasks))
	}
}

// The values are OEIS A032522 and A033148.
func TestSymmetricSolutions(t *testing.T) {
	for turn, counts := range map[Rotation][]uint64{
		HalfTurn:    {1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104},
		QuarterTurn: {1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264},
	} {
		for i, want := range counts {
			search, got := NewSymmetricSearch(i+1, turn), uint64(0)
			for column := range i + 1 {
				count, _ := search.Count(t.Context(), column)
				got += count
			}
			if got != want {
				t.Errorf("n = %d, %d quarter turns: %d, want %d", i+1, turn, got, want)
			}
		}
	}
}

func TestProbesTendToTheTruth(t *testing.T) {
	const probes = 200_000
	random, b := rand.New(rand.NewPCG(2, 2)), OpenBoard(8)
	var solutions, placements float64
	for range probes {
		s, p := b.Probe(random)
		solutions, placements = solutions+s/probes, placements+p/probes
	}
	if math.Abs(solutions/92-1) > 0.03 || math.Abs(placements/2056-1) > 0.03 {
		t.Errorf("%.1f solutions and %.0f placements, want 92 and 2056", solutions, placements)
	}
}

func TestCancelledSearchesFail(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 1e6)
	defer cancel()
	_, symmetricErr := NewSymmetricSearch(32, HalfTurn).Count(ctx, 3)
	_, err := OpenBoard(32).Count(ctx)
	if !errors.Is(err, context.DeadlineExceeded) || !errors.Is(symmetricErr, context.DeadlineExceeded) {
		t.Errorf("got %v and %v", err, symmetricErr)
	}
}
