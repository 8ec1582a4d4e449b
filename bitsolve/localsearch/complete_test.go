package localsearch

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// A recipe makes a puzzle around a hidden solution, so that it is solvable.
type recipe struct {
	n, free, blocked, diagonals int
}

func (r recipe) make(tb testing.TB, seed uint64) *puzzle.Puzzle {
	tb.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	hidden, err := Solve(tb.Context(), r.n, Options{Seed: random.Uint64()})
	if err != nil {
		tb.Fatal(err)
	}
	p, _ := puzzle.New(r.n)
	for _, row := range random.Perm(r.n)[r.free:] {
		err = errors.Join(err, p.Place(row, hidden[row]))
	}
	for range r.blocked {
		if row, col := random.IntN(r.n), random.IntN(r.n); col != hidden[row] {
			err = errors.Join(err, p.Block(row, col))
		}
	}
	usedSums, usedDifferences := map[int]bool{}, map[int]bool{}
	for row, col := range hidden {
		usedSums[row+col], usedDifferences[row-col] = true, true
	}
	for range r.diagonals {
		if sum := random.IntN(2*r.n - 1); !usedSums[sum] {
			err = errors.Join(err, p.BlockAntidiagonal(sum))
		}
		if difference := random.IntN(2*r.n-1) - r.n + 1; !usedDifferences[difference] {
			err = errors.Join(err, p.BlockDiagonal(difference))
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestCompleteSolvesPlantedPuzzles(t *testing.T) {
	for _, r := range []recipe{
		{n: 1}, {n: 8}, {n: 8, free: 8}, {n: 100, free: 65}, {n: 1000, free: 200}, {n: 10_000, free: 5000},
		{n: 100, free: 100, blocked: 5000}, {n: 500, free: 400, blocked: 10_000, diagonals: 200},
	} {
		for seed := range uint64(3) {
			p := r.make(t, seed)
			got, err := Complete(t.Context(), p, seed)
			if err != nil || p.Verify(got) != nil {
				t.Fatalf("%+v, seed %d: %v, %v", r, seed, err, p.Verify(got))
			}
			if again, _ := Complete(t.Context(), p, seed); !slices.Equal(got, again) {
				t.Errorf("%+v: seed %d gave two boards", r, seed)
			}
		}
	}
}

// On boards this small the search should find a solution whenever there is one.
func TestCompleteAgreesWithReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	solvable := 0
	for seed := range uint64(300) {
		n := 1 + random.IntN(7)
		p, _ := puzzle.New(n)
		var err error
		for range random.IntN(3) {
			err = errors.Join(err, p.Place(random.IntN(n), random.IntN(n)))
		}
		for range random.IntN(n) {
			err = errors.Join(err, p.Block(random.IntN(n), random.IntN(n)))
		}
		if err != nil {
			t.Fatal(err)
		}
		solutions := slices.DeleteFunc(slices.Collect(reference.Solutions(n)), func(b []int) bool { return p.Verify(b) != nil })
		got, err := completeWithin(t.Context(), p, seed, 200_000)
		if len(solutions) == 0 {
			if got != nil || !errors.Is(err, ErrGaveUp) {
				t.Fatalf("seed %d has no solution, but got %v, %v", seed, got, err)
			}
			continue
		}
		solvable++
		if !slices.ContainsFunc(solutions, func(b []int) bool { return slices.Equal(board.Board(b), got) }) {
			t.Fatalf("seed %d: got %v, %v; want one of %v", seed, got, err, solutions)
		}
	}
	if solvable < 50 {
		t.Errorf("only %d puzzles were solvable", solvable)
	}
}

func TestCompleteStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, err := Complete(ctx, recipe{n: 100, free: 100}.make(t, 0), 0); got != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", got, err)
	}
}

func BenchmarkCompleteHalfOf100000(b *testing.B) {
	p := recipe{n: 100_000, free: 50_000}.make(b, 0)
	for seed := uint64(0); b.Loop(); seed++ {
		if _, err := Complete(b.Context(), p, seed); err != nil {
			b.Fatal(err)
		}
	}
}
