package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type estimateCommand struct {
	commonFlags
	target   fraction
	seed     uint64
	bySquare bool
	svg      string
	puzzle   puzzleFlags

	seedUnsaid bool // it was drawn, and no note has named it yet
}

func newEstimateCommand() *cobra.Command {
	c := &estimateCommand{target: 0.01}
	cmd := &cobra.Command{
		Use:   "estimate {N | A..B | --puzzle FILE}",
		Short: "Estimate the number of solutions of a large board",
		Long: fmt.Sprintf(`Estimate the number of solutions for a board size from 1 to %d, on every core.

It prints the estimate and its standard error: 19 times in 20 the truth lies
within two of those. Up to n = 12 it counts exactly. Half the error takes four
times as long. After --timeout or a signal it prints the estimate so far.

If it finds no solution of a puzzle, it says so and exits with code 3.`, montecarlo.MaxN),
		Example: `  nqueens estimate 100                 # 2.40e117 ± 1%
  nqueens estimate 1000 --error 5%
  nqueens estimate 30..40 --error 0.2% --seed 1 --json
  nqueens estimate 200 --by-square --svg shape.svg > shares.txt
  nqueens estimate --puzzle board.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: c.run,
	}
	cmd.Flags().Var(&c.target, "error", "the standard error to reach, such as 1% or 0.01")
	addNatural(cmd, &c.seed, "seed", "make the estimate repeatable (default: a new one)")
	cmd.Flags().BoolVar(&c.bySquare, "by-square", false, fmt.Sprintf("print each square's share of the solutions, for n up to %d", bitsolve.MaxBySquareN))
	cmd.Flags().StringVar(&c.svg, "svg", "", "with --by-square: also draw a heat map in `FILE`; with -, print only that")
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addJSON(cmd)
	c.addQuiet(cmd)
	return cmd
}

func (c *estimateCommand) run(cmd *cobra.Command, args []string) error {
	ctx := c.start(cmd)
	c.seedUnsaid = drawSeed(cmd, &c.seed) && !c.JSON
	if isRange(args) && !cmd.Flags().Changed("puzzle") {
		first, last, err := parseRange(args[0], montecarlo.MaxN)
		for n := first; err == nil && n <= last; n++ {
			err = c.answer(ctx, n, nil, fmt.Sprint(n, " "))
		}
		return err
	}
	p, n, err := c.puzzle.loadOrSize(cmd, &c.Env, args, montecarlo.MaxN)
	if err != nil {
		return err
	}
	return explainGivingUp(c.answer(ctx, n, p, ""))
}

// explainGivingUp gives the exit code of a search that gave up, and says what can settle the question.
func explainGivingUp(err error) error {
	if errors.Is(err, montecarlo.ErrGaveUp) {
		return withExit(exitNoAnswer, fmt.Errorf(`%w; for a solution or a proof, try "nqueens solve --puzzle"`, err))
	}
	return err
}

// answer prints the estimate for a puzzle, or for the open board if p is nil. If the work is stopped, it prints
// the estimate so far, and returns the reason.
func (c *estimateCommand) answer(ctx context.Context, n int, p *puzzle.Puzzle, prefix string) error {
	bar := progress.NewLoggingBar(&c.Env, fmt.Sprint("n = ", n), "with the seed "+strconv.FormatUint(c.seed, 10))
	var e montecarlo.Estimate
	var stopped error
	estimate := func() error {
		if e, stopped = c.estimate(ctx, n, p, bar); e.Count == nil {
			return stopped
		}
		return nil
	}
	err := workAndDraw(ctx, &c.Env, c.svg, estimate, func(out io.Writer) error { return board.WriteSharesSVG(out, e.Shares, marksOf(p)) })
	if err != nil {
		return err
	}
	if c.seedUnsaid && e.Runs > 0 {
		c.seedUnsaid = false
		stream.OutliveReader(func() { c.Notef("seed %d", c.seed) })
	}
	text := prefix + e.String()
	if c.bySquare && !c.JSON {
		c.Notef("%s solutions; the typical error of a share is %s of it", e, words.ErrorPercent(e.ShareError))
		text = sharesText(e.Shares)
	}
	if c.svg != "-" {
		err = c.Answer(c.object(n, e, bar.Elapsed(), stopped != nil), text)
	}
	return cmp.Or(err, stopped)
}

func (c *estimateCommand) estimate(ctx context.Context, n int, p *puzzle.Puzzle, bar *progress.Bar) (montecarlo.Estimate, error) {
	defer bar.Clear()
	opts := montecarlo.CountOptions{RelativeError: float64(c.target), BySquare: c.bySquare, Seed: c.seed, Threads: int(c.threads)}
	opts.Progress = func(soFar montecarlo.Estimate, done bitsolve.Progress) {
		if soFar.Count != nil {
			bar.Relabel(fmt.Sprintf("n = %d (%s)", n, soFar))
		}
		bar.Update(done)
	}
	if p != nil {
		return montecarlo.CountPuzzle(ctx, p, opts)
	}
	return montecarlo.Count(ctx, n, opts)
}

type estimateObject struct {
	N             int         `json:"n"`
	Estimate      string      `json:"estimate"`
	Log10         *float64    `json:"log10"`
	RelativeError float64     `json:"relative_error"`
	Runs          int         `json:"runs"`
	Seconds       float64     `json:"seconds"`
	Seed          uint64      `json:"seed"`
	Stopped       bool        `json:"stopped,omitempty"`
	ShareError    *float64    `json:"share_error,omitempty"`
	BySquare      [][]float32 `json:"by_square,omitempty"` // no share deserves more digits than these have
}

func (c *estimateCommand) object(n int, e montecarlo.Estimate, took time.Duration, stopped bool) estimateObject {
	object := estimateObject{N: n, Estimate: e.Text(6), RelativeError: e.RelativeError, Runs: e.Runs, Seconds: took.Seconds(), Seed: c.seed, Stopped: stopped}
	if e.Count.Sign() > 0 {
		object.Log10 = new(e.Log10())
	}
	if c.bySquare {
		object.ShareError, object.BySquare = &e.ShareError, make([][]float32, n)
		for row, shares := range e.Shares {
			for _, share := range shares {
				object.BySquare[row] = append(object.BySquare[row], float32(share))
			}
		}
	}
	return object
}

// sharesText has a line for each row.
func sharesText(table [][]float64) string {
	lines := make([]string, len(table))
	for row, shares := range table {
		numbers := make([]string, len(shares))
		for col, share := range shares {
			numbers[col] = strconv.FormatFloat(share, 'g', 5, 64)
		}
		lines[row] = strings.Join(numbers, " ")
	}
	return strings.Join(lines, "\n")
}
