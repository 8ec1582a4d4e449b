package bitsolve_test

import (
	"errors"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
)

func TestGeneratedPuzzlesHaveOneSolutionAndNoQueenToSpare(t *testing.T) {
	for _, n := range []int{1, 4, 5, 6, 7, 8, 9, 10} {
		all := textbookSolutions(t, n)
		completions := func(given []board.Square) []board.Board {
			return slices.DeleteFunc(slices.Clone(all), func(b board.Board) bool {
				return slices.ContainsFunc(given, func(s board.Square) bool { return b[s.Row] != s.Col })
			})
		}
		for seed := range uint64(20) {
			p, solution, err := bitsolve.Generate(t.Context(), n, seed)
			if err != nil {
				t.Fatal(err)
			}
			given := p.Queens()
			if found := completions(given); len(found) != 1 || !slices.Equal(found[0], solution) {
				t.Errorf("n = %d, seed %d: the solutions are %v, not just %v", n, seed, found, solution)
			}
			for i := range given {
				if len(completions(slices.Concat(given[:i], given[i+1:]))) < 2 {
					t.Errorf("n = %d, seed %d: %v can be spared", n, seed, given[i])
				}
			}
			if again, _, _ := bitsolve.Generate(t.Context(), n, seed); !slices.Equal(again.Queens(), given) {
				t.Errorf("n = %d, seed %d gives two puzzles", n, seed)
			}
		}
	}
	for n, want := range map[int]bool{0: false, 2: true, 3: true, bitsolve.MaxGenerateN + 1: false} {
		if _, _, err := bitsolve.Generate(t.Context(), n, 1); err == nil || errors.Is(err, bitsolve.ErrNoSolution) != want {
			t.Errorf("n = %d: %v", n, err)
		}
	}
}
