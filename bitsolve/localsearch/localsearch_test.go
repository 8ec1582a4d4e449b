package localsearch

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
)

func pairsByDefinition(columns board.Board) (pairs int) {
	for row := range columns {
		for above := range row {
			if gap := columns[row] - columns[above]; gap == 0 || gap == row-above || gap == above-row {
				pairs++
			}
		}
	}
	return pairs
}

func TestFiveInALineAreTenPairs(t *testing.T) {
	for _, line := range []board.Board{{2, 2, 2, 2, 2}, {0, 1, 2, 3, 4}, {4, 3, 2, 1, 0}} {
		if got := newPosition(5).load(line).pairs; got != 10 {
			t.Errorf("%v has %d pairs", line, got)
		}
	}
}

func TestPositionKeepsCountOfPairs(t *testing.T) {
	s := newSearch(t.Context(), 0)
	for s.n = 2; s.n <= 20; s.n++ {
		p := newPosition(s.n).load(s.randomBoard()).load(s.randomBoard())
		for range 200 {
			row := s.random.IntN(s.n)
			col := (p.columns[row] + 1 + s.random.IntN(s.n-1)) % s.n
			foretold := p.pairs + p.change(row, col)
			p.move(row, col)
			if want := pairsByDefinition(p.columns); p.pairs != want || foretold != want {
				t.Fatalf("%v: counted %d pairs and foretold %d, want %d", p.columns, p.pairs, foretold, want)
			}
		}
	}
}

func TestEveryMethodSolvesSmallBoardsRepeatably(t *testing.T) {
	for _, method := range Methods() {
		for n, seeds := range map[int]uint64{1: 1, 4: 5, 5: 5, 6: 5, 7: 5, 8: 40, 16: 2} {
			distinct := map[[8]int]bool{}
			for seed := range seeds {
				first, err := Solve(t.Context(), n, Options{method, seed})
				if err != nil || len(first) != n || pairsByDefinition(first) != 0 {
					t.Fatalf("%s, n = %d, seed %d: %v, %v", method, n, seed, first, err)
				}
				if again, _ := Solve(t.Context(), n, Options{method, seed}); !slices.Equal(first, again) {
					t.Fatalf("%s, seed %d gave %v and then %v", method, seed, first, again)
				}
				if n == 8 {
					distinct[[8]int(first)] = true
				}
			}
			if n == 8 && len(distinct) < 20 {
				t.Errorf("%s found only %d boards from %d seeds", method, len(distinct), seeds)
			}
		}
	}
}

func TestSolveGivesUp(t *testing.T) {
	for _, method := range Methods() {
		for _, n := range []int{2, 3} {
			if got, err := Solve(t.Context(), n, Options{Method: method}); got != nil || !errors.Is(err, ErrGaveUp) {
				t.Errorf("%s, n = %d: %v, %v", method, n, got, err)
			}
		}
	}
	if got, err := solveWithin(t.Context(), 300, Options{Method: LasVegas}, 1e6); got != nil || !errors.Is(err, ErrGaveUp) {
		t.Errorf("out of budget: %v, %v", got, err)
	}
}

func TestSolveRefusesBadInput(t *testing.T) {
	for _, method := range Methods() {
		for _, n := range []int{-1, 0, method.MaxN() + 1} {
			if _, err := Solve(t.Context(), n, Options{Method: method}); !errors.Is(err, ErrSize) {
				t.Errorf("%s, n = %d: %v", method, n, err)
			}
		}
	}
	if _, err := Solve(t.Context(), 8, Options{Method: "guess"}); !errors.Is(err, ErrOptions) {
		t.Errorf("unknown method: %v", err)
	}
}

func TestSolveStopsWithItsContext(t *testing.T) {
	for _, method := range Methods() {
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		got, err := Solve(ctx, min(method.MaxN(), 1_000_000), Options{Method: method})
		cancel()
		if got != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %d queens, %v", method, len(got), err)
		}
	}
}

// Setting up a large board is slow enough to need its own look at the context.
func TestCancelledAttemptsStopBeforeFillingTheBoard(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range Methods() {
		s := newSearch(ctx, min(method.MaxN(), 100_000))
		solution, steps := method.implementation().attempt(s)
		if solution != nil || steps > 0 || slices.Contains(s.columns, s.n-1) {
			t.Errorf("%s went on, for %d steps", method, steps)
		}
	}
}

func TestWrongBoardsNeverGetOut(t *testing.T) {
	wrong := func(*search) (board.Board, int) { return board.Board{0, 1, 2, 3}, 0 }
	if got, _, err := newSearch(t.Context(), 4).run(wrong); got != nil || err == nil {
		t.Errorf("got %v, %v", got, err)
	}
}
