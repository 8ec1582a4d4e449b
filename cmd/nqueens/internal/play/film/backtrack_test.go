package film

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

const wholeFilm = 1000 // reels

func squaresAt(n int, columns []int) (queens []square) {
	for r, col := range columns {
		queens = append(queens, square(r*n+col))
	}
	return queens
}

func TestBacktrackingPlacesWhatReferenceDoes(t *testing.T) {
	for n := 4; n <= 7; n++ {
		var want, got [][]square
		solver, _ := reference.New(reference.Options{N: n, OnPlacement: func(columns []int) error {
			want = append(want, squaresAt(n, columns))
			return nil
		}})
		_, _ = solver.Place(t.Context(), n)
		checks := 0
		for _, work := range solver.Work() {
			checks += int(work.Checks)
		}

		all := frames(t, request(Backtracking, n), wholeFilm)
		for i, f := range all[1:] {
			if len(f.Queens) > len(all[i].Queens) {
				got = append(got, f.Queens)
			}
		}
		counters := []counter{{"placements", len(want)}, {"taken back", len(want)}, {"safety checks", checks}, {"solutions", int(solver.Found())}}
		if last := all[len(all)-1]; !reflect.DeepEqual(got, want) || !slices.Equal(last.Counters, counters) {
			t.Errorf("n = %d: %d placements, and %v; want %v", n, len(got), last.Counters, counters)
		}
	}
}

func TestBacktrackingFromAPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		n := 4 + random.IntN(3)
		p := openBoard(n)
		for range random.IntN(4) {
			_ = p.Place(random.IntN(n), random.IntN(n))
		}
		for range random.IntN(5) {
			_ = p.Block(random.IntN(n), random.IntN(n))
		}
		checkBacktracking(t, p)
	}
	solved := openBoard(4)
	for r, col := range []int{1, 3, 0, 2} {
		_ = solved.Place(r, col)
	}
	checkBacktracking(t, solved)
}

func checkBacktracking(t *testing.T, p *puzzle.Puzzle) {
	t.Helper()
	n := p.N()
	isBlocked := func(s square) bool { return p.Blocked(int(s)/n, int(s)%n) }
	var want, got [][]square
	for columns := range reference.Solutions(n) {
		queens := squaresAt(n, columns)
		lacksAGiven := slices.ContainsFunc(p.Queens(), func(given board.Square) bool { return columns[given.Row] != given.Col })
		if !lacksAGiven && !slices.ContainsFunc(queens, isBlocked) {
			want = append(want, queens)
		}
	}

	all := frames(t, Request{Method: Backtracking, Position: p}, wholeFilm)
	for i, f := range all {
		if f.Solution > 0 {
			got = append(got, slices.Sorted(slices.Values(f.Queens)))
		}
		var claim string
		switch m := f.Marks; {
		case m.Attacker != nil:
			queen, s := m.Attacker[0], m.Refused[0]
			line := map[bool]string{true: "column", false: "diagonal"}[int(queen)%n == int(s)%n]
			if claim = fmt.Sprintf("%v is refused: the queen on %v attacks it along a %s.", s, queen, line); !slices.Contains(f.Queens, queen) || !attack(n, queen, s) {
				t.Fatalf("step %d: %+v", i, f)
			}
		case m.Refused != nil:
			if claim = "it is blocked"; !isBlocked(m.Refused[0]) {
				t.Fatalf("step %d: %+v", i, f)
			}
		case m.RunOut != nil: // the step before dealt with the last square of that row
			before := slices.Concat(all[i-1].Marks.Refused, all[i-1].Marks.Vacated)
			if claim = fmt.Sprintf("Row {r%d} has run out", int(m.RunOut[0])/n); !slices.Equal(before, m.RunOut[n-1:]) {
				t.Fatalf("step %d: %+v", i, f)
			}
		}
		if !strings.Contains(f.Says, claim) {
			t.Fatalf("step %d says %q; want %q", i, f.Says, claim)
		}
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("from %v: %v; want %v", p.Queens(), got, want)
	}
}
