package guided

import (
	"math"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/remainder"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// randomPuzzle has up to one given queen, some blocked squares, and perhaps a blocked diagonal.
func randomPuzzle(random *rand.Rand, n, blocked int) *remainder.Remainder {
	for {
		p, _ := puzzle.New(n)
		for range random.IntN(2) {
			_ = p.Place(random.IntN(n), random.IntN(n))
		}
		for range blocked {
			_ = p.Block(random.IntN(n), random.IntN(n))
		}
		if blocked%2 == 1 {
			_ = p.BlockDiagonal(random.IntN(n))
		}
		if open, err := remainder.New(p); err == nil {
			return open
		}
	}
}

func newRunner(t *testing.T, open *remainder.Remainder, counted int) *Runner {
	t.Helper()
	b, err := NewBoard(t.Context(), open, counted)
	if err != nil {
		t.Fatal(err)
	}
	return b.NewRunner()
}

func TestRunsAverageToTheCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 24 {
		n, counted := 6+i%5, 1+i%4
		open := randomPuzzle(random, n, i%3*i)
		want := 0.0
		for solution := range reference.Solutions(n) {
			if open.Puzzle.Verify(board.Board(solution)) == nil {
				want++
			}
		}
		const runs = 3000
		runner := newRunner(t, open, counted)
		var sum, squares float64
		for range runs {
			log, _ := runner.Run(t.Context(), random)
			sum, squares = sum+math.Exp(log), squares+math.Exp(2*log)
			if !math.IsInf(log, -1) {
				if err := open.Puzzle.Verify(runner.Solution()); err != nil {
					t.Fatalf("puzzle %d: %v", i, err)
				}
			}
		}
		mean := sum / runs
		if slack := 4*math.Sqrt(math.Abs(squares/runs-mean*mean)/runs) + 1e-9; !(math.Abs(mean-want) <= slack) {
			t.Errorf("puzzle %d: the mean is %.2f, and should be within %.2f of %v", i, mean, slack, want)
		}
	}
}

// Wrong loads would only make estimates slow, which no other test would notice.
func TestLinesKeepAccountOfTheirSquares(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, n := range []int{9, 24, 37} {
		open := randomPuzzle(random, n, n)
		r := newRunner(t, open, 1)
		var p position
		p.set(&r.board.start)
		for r.random = random; p.left() > 1 && r.advance(&p, p.left()-1); {
			if p.left()%4 == 0 {
				p.rescale(&r.scratch)
			}
			want := make([]line, 6*n)
			for square := range n * n {
				row, col := square/n, square%n
				free := !open.Puzzle.Blocked(row, col)
				for other, queen := range p.queens {
					down, across := row-other, col-int(queen)
					free = free && (queen < 0 || down != 0 && across != 0 && down != across && down != -across)
				}
				through := [...]int{row, n + col, 2*n + row + col, 5*n + col - row}
				for _, l := range through {
					if free {
						want[l].free++
						want[l].load += p.lines[through[0]].weight * p.lines[through[1]].weight * p.lines[through[2]].weight * p.lines[through[3]].weight
					}
				}
			}
			for l, got := range p.lines {
				if got.free != want[l].free || got.free > 0 && math.Abs(got.load-want[l].load) > 1e-9 {
					t.Fatalf("n = %d, %d left: line %d is %+v, want %+v", n, p.left(), l, got, want[l])
				}
			}
		}
	}
}

// This guards the speed without timing it: the time for an error is in proportion to the variance.
func TestRunsDifferLittle(t *testing.T) {
	p, _ := puzzle.New(150)
	open, _ := remainder.New(p)
	runner, random := newRunner(t, open, Counted), rand.New(rand.NewPCG(5, 6))
	const runs = 200
	var sum, squares float64
	for range runs {
		log, _ := runner.Run(t.Context(), random)
		sum, squares = sum+math.Exp(log-460), squares+math.Exp(2*(log-460))
	}
	if variance := squares*runs/(sum*sum) - 1; !(variance < 0.25) {
		t.Errorf("the relative variance of a run is %.2f, and was about 0.16", variance)
	}
}
