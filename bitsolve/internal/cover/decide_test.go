package cover

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// crowded returns what is left of an n×n board under a prefix that crowds its corner, as those
// before the first solution do. Its last queens are random.
func crowded(n int, random *rand.Rand) (p *Problem, rows, cols []int) {
	prefix := []int{0, 2, 4, 1, 3, 8, 10}
	free := func(row, col int) bool {
		for r, c := range prefix {
			if c == col || r+c == row+col || r-c == row-col {
				return false
			}
		}
		return true
	}
	for len(prefix) < n-fewQueens-3 {
		if col := random.IntN(2 * n / 3); free(len(prefix), col) {
			prefix = append(prefix, col)
		}
	}
	for line := range n {
		if line >= len(prefix) {
			rows = append(rows, line)
		}
		if !slices.Contains(prefix, line) {
			cols = append(cols, line)
		}
	}
	return New(rows, cols, free), rows, cols
}

func TestTheBoundChangesNoAnswer(t *testing.T) {
	random, hard := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for trial := range uint64(400) {
		p, rows, cols := crowded(31+int(trial%4), random)
		seed := trial % 2 * trial
		if quick := (&searcher{Problem: p}).run(&task{node: p.root}); !p.bounded(&p.root) || quick.solutions > 0 || hard[true] >= 5 && hard[false] >= 5 {
			continue
		}
		s := &searcher{Problem: p, goal: goal{seed: seed}}
		witness, found, err := s.decide(t.Context(), &p.root, 1+int(trial%3))
		if hard[found] >= 5 {
			continue
		}
		want, solvable, _ := findUnshared(p, seed)
		if hard[solvable]++; err != nil || found != solvable {
			t.Fatalf("trial %d: decided %v, %v; want %v", trial, found, err, solvable)
		}
		for a := 0; found && a < len(rows); a++ {
			for b := range a {
				if gap := cols[witness[a]] - cols[witness[b]]; gap == 0 || gap == rows[a]-rows[b] || gap == rows[b]-rows[a] || p.root.free[a]>>witness[a]&1 == 0 {
					t.Fatalf("trial %d: the witness %v is no solution", trial, witness)
				}
			}
		}
		if got, found, err := s.findGuided(t.Context(), 2, nil); err != nil || found != solvable || found && got != want {
			t.Fatalf("trial %d: guided to %v, %v, %v; want %v", trial, got, found, err, want)
		}
	}
	if hard[true] < 5 || hard[false] < 5 {
		t.Errorf("too few boards needed the bound: %v", hard)
	}
}
