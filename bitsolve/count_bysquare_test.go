package bitsolve_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

func textbookSolutions(t *testing.T, n int) (all []board.Board) {
	t.Helper()
	solver, err := reference.New(reference.Options{N: n, OnSolution: func(columns []int) error {
		all = append(all, slices.Clone(columns))
		return nil
	}})
	if err == nil {
		_, err = solver.Place(t.Context(), n)
	}
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestCountBySquareTalliesTheTextbookSolutions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 9; n++ {
		all := textbookSolutions(t, n)
		for round := range 30 {
			p, _ := puzzle.New(n)
			for range round % 3 {
				_ = p.Place(random.IntN(n), random.IntN(n))
			}
			for range round / 3 {
				_ = p.Block(random.IntN(n), random.IntN(n))
			}
			want := make([]int64, n*n)
			for _, b := range all {
				if p.Verify(b) == nil {
					for row, col := range b {
						want[row*n+col]++
					}
				}
			}
			table, err := bitsolve.CountBySquare(t.Context(), p, bitsolve.CountOptions{Threads: 1 + round%4})
			if err != nil {
				t.Fatal(err)
			}
			for square, count := range want {
				if got := table[square/n][square%n]; got.Int64() != count {
					t.Fatalf("n = %d, round %d, square %d: %v, want %d", n, round, square, got, count)
				}
			}
		}
	}
}

func TestCountBySquareOfALargePuzzleAgreesWithPlainCounts(t *testing.T) {
	const n, left = 40, 16
	solution, _ := bitsolve.Solve(t.Context(), n, bitsolve.SolveOptions{Method: bitsolve.MethodRandom, Seed: 1})
	p, _ := puzzle.New(n)
	for row := left; row < n; row++ {
		_ = p.Place(row, solution[row])
	}
	table, err := bitsolve.CountBySquare(t.Context(), p, bitsolve.CountOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for square := 0; square < n*n; square += 7 {
		with := p.Clone()
		_ = with.Place(square/n, square%n)
		if want, err := bitsolve.CountPuzzle(t.Context(), with, bitsolve.CountOptions{}); err != nil || want.Cmp(table[square/n][square%n]) != 0 {
			t.Fatalf("square %d: %v, want %v, %v", square, table[square/n][square%n], want, err)
		}
	}
}
