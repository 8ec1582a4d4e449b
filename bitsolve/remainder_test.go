package bitsolve

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/puzzle"
)

func openPuzzle(tb testing.TB, n int) *puzzle.Puzzle {
	tb.Helper()
	p, err := puzzle.New(n)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// checkPuzzle compares every way to search a puzzle with its known solutions.
func checkPuzzle(t *testing.T, name string, p *puzzle.Puzzle, want []board.Board, threads int) {
	t.Helper()
	ctx := t.Context()
	if got := takeBoards(t, PuzzleSolutions(ctx, p, ListOptions{Threads: threads}), 0); !sameBoards(got, want) {
		t.Fatalf("%s: listed %d solutions that differ from the %d known", name, len(got), len(want))
	}
	if count, err := CountPuzzle(ctx, p, CountOptions{Threads: threads}); err != nil || count.Int64() != int64(len(want)) {
		t.Fatalf("%s: counted %v, %v; want %d", name, count, err, len(want))
	}
	for _, opts := range []SolveOptions{{}, {Seed: 5}, {Method: MethodFirst}} {
		opts.Threads = threads
		b, err := SolvePuzzle(ctx, p, opts)
		at := slices.IndexFunc(want, func(known board.Board) bool { return slices.Equal(known, b) })
		if errors.Is(err, ErrNoSolution) != (len(want) == 0) || len(want) > 0 && (at < 0 || at > 0 && opts.Method == MethodFirst) {
			t.Fatalf("%s, %+v: got %v, %v with %d solutions known", name, opts, b, err, len(want))
		}
	}
}

func TestPuzzlesAgreeWithFilteredReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 1; n <= 12; n++ {
		if n == 12 && testing.Short() {
			break
		}
		all := referenceBoards(n)
		for round := range 40 {
			p, want := openPuzzle(t, n), slices.Clone(all)
			constrain := func(err error, ruledOut func(row, col int) bool) {
				if err != nil {
					t.Fatal(err)
				}
				want = slices.DeleteFunc(want, func(b board.Board) bool {
					for row, col := range b {
						if ruledOut(row, col) {
							return true
						}
					}
					return false
				})
			}
			for range random.IntN(1 + n*n/3) {
				r, c := random.IntN(n), random.IntN(n)
				switch random.IntN(4 * n) {
				case 0:
					constrain(p.Place(r, c), func(row, col int) bool { return row == r && col != c })
				case 1:
					constrain(p.BlockDiagonal(r-c), func(row, col int) bool { return row-col == r-c })
				case 2:
					constrain(p.BlockAntidiagonal(r+c), func(row, col int) bool { return row+col == r+c })
				default:
					constrain(p.Block(r, c), func(row, col int) bool { return row == r && col == c })
				}
			}
			checkPuzzle(t, fmt.Sprintf("n = %d, round %d", n, round), p, want, 1+round%4)
		}
	}
}

// completions tries every free square of every open row, comparing queens in pairs.
func completions(p *puzzle.Puzzle, b board.Board) (found []board.Board) {
	row := slices.Index(b, -1)
	if row < 0 {
		return []board.Board{slices.Clone(b)}
	}
	for col := range b {
		safe := !p.Blocked(row, col)
		for r := 0; safe && r < len(b); r++ {
			safe = b[r] < 0 || b[r] != col && b[r]-col != r-row && b[r]-col != row-r
		}
		if safe {
			b[row] = col
			found = append(found, completions(p, b)...)
			b[row] = -1
		}
	}
	return found
}

// partlyGiven returns a puzzle that gives all but some queens of a random solution.
func partlyGiven(t *testing.T, n, left int, seed uint64) (*puzzle.Puzzle, board.Board) {
	t.Helper()
	b, err := Solve(t.Context(), n, SolveOptions{Method: MethodRandom, Seed: seed})
	p := openPuzzle(t, n)
	for i, row := range rand.New(rand.NewPCG(seed, 0)).Perm(n) {
		if i < left {
			b[row] = -1
		} else {
			err = errors.Join(err, p.Place(row, b[row]))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return p, b
}

func TestScatteredOpenLinesOfLargeBoards(t *testing.T) {
	for i, c := range []struct{ n, left int }{{20, 14}, {24, 13}, {64, 11}, {65, 11}, {130, 10}, {300, 0}, {300, 1}, {700, 6}} {
		if testing.Short() {
			c.left /= 2
		}
		p, given := partlyGiven(t, c.n, c.left, uint64(i))
		checkPuzzle(t, fmt.Sprint(c), p, completions(p, given), 3)
	}
}

func TestAllSixtyFourRowsOpen(t *testing.T) {
	p, solution := openPuzzle(t, MaxQueensLeft), slices.Repeat(board.Board{-1}, MaxQueensLeft)
	planted, err := Solve(t.Context(), MaxQueensLeft, SolveOptions{Method: MethodRandom})
	random := rand.New(rand.NewPCG(3, 4))
	for row := range planted {
		for col := range planted {
			if col != planted[row] && random.IntN(50) > 0 {
				err = errors.Join(err, p.Block(row, col))
			}
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	checkPuzzle(t, "planted", p, completions(p, solution), 2)
}

func TestEitherSideOfTheCompleteSearchLimit(t *testing.T) {
	for _, left := range []int{MaxQueensLeft, MaxQueensLeft + 1, 500} {
		p, _ := partlyGiven(t, 1000, left, 7)
		if b, err := SolvePuzzle(t.Context(), p, SolveOptions{}); err != nil || p.Verify(b) != nil {
			t.Errorf("%d left: %v", left, err)
		}
		if left > MaxQueensLeft {
			_, countErr := CountPuzzle(t.Context(), p, CountOptions{})
			_, firstErr := SolvePuzzle(t.Context(), p, SolveOptions{Method: MethodFirst})
			if !errors.Is(countErr, ErrTooOpen) || !errors.Is(firstErr, ErrTooOpen) {
				t.Errorf("%d left: got %v and %v", left, countErr, firstErr)
			}
		}
	}
}

func TestSimpleReasonsForNoSolution(t *testing.T) {
	for text, want := range map[string]string{
		"n = 8, init = [[0,0],[5,5]]":               "(0,0) and (5,5) attack each other along a diagonal",
		"n = 900, init = [[1,7],[7,1]]":             "(1,7) and (7,1) attack each other along a diagonal",
		"n = 900, init = [[2,0],[2,5]]":             "(2,0) and (2,5) attack each other along a row",
		"n = 900, init = [[2,5],[9,5]]":             "(2,5) and (9,5) attack each other along a column",
		"n = 900, init = [[0,1]], blocks = [[1,2]]": "(0,1) is on a blocked square",
		"Q...\n..xx\n....\n....":                    "row 1 has no free square",
		"..x.\n..x.\n..x.\n..x.":                    "column 2 has no free square",
		"Q...\n....\n....\n....":                    "a complete search found none",
	} {
		p, err := puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := SolvePuzzle(t.Context(), p, SolveOptions{}); !errors.Is(err, ErrNoSolution) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestSolvePuzzleRefusesOtherMethods(t *testing.T) {
	for _, opts := range []SolveOptions{{Method: MethodConstruct}, {Method: Method(localsearch.Anneal)}, {Method: MethodFirst, Seed: 1}} {
		if _, err := SolvePuzzle(t.Context(), openPuzzle(t, 8), opts); !errors.Is(err, ErrOptions) {
			t.Errorf("%+v: got %v", opts, err)
		}
	}
}
