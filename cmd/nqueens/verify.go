package main

import (
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

type verifyFlags struct {
	commonFlags
	puzzle puzzleFlags
	base   board.Base
}

func newVerifyCommand() *cobra.Command {
	var f verifyFlags
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check solutions from a file or standard input",
		Long: fmt.Sprintf(`Check solutions from a file or standard input, and say how many there were.

It reads every text format of list and solve, lists that count from 1, commas
and brackets, digits such as 15863724, and grids of Q with . or _, or of 1 with 0.
A board may have up to %d queens.

The first wrong solution ends the check with exit code 1. Text that cannot be
read, or that holds no solution, gives exit code 2.`, board.MaxScanN),
		Example: `  nqueens list 10 | nqueens verify
  echo 15863724 | nqueens verify
  nqueens verify answers.txt --base 1
  nqueens verify answer.txt --puzzle board.txt`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	addChoice(cmd, &f.base, "base", "number of the first row and column, told from each solution unless given", board.ZeroBased, board.OneBased)
	f.puzzle.add(cmd)
	f.addTimeout(cmd)
	f.addQuiet(cmd)
	f.addJSON(cmd)
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, args []string) error {
	ctx, cancel := f.context(cmd)
	defer cancel()
	cmd.SetContext(ctx) // so that --timeout also bounds the wait for a puzzle
	path := "-"
	if len(args) > 0 {
		path = args[0]
	}
	if path == "-" && f.puzzle.path == "-" {
		return errors.New("the puzzle and the solutions cannot both come from standard input")
	}
	p, err := f.puzzle.load(cmd)
	if err != nil {
		return err
	}
	checked, err := readInput(ctx, cmd, path, func(text io.Reader) (verdict, error) {
		return verifyAll(text, f.base, p)
	})
	if err != nil {
		return err
	}
	return f.answer(cmd, checked, checked.String())
}

// A verdict describes a run of correct solutions.
type verdict struct {
	N     int    `json:"n"` // the largest
	MinN  int    `json:"min_n"`
	Count uint64 `json:"count,string"`
}

func (v verdict) String() string {
	sizes := strconv.Itoa(v.N)
	if v.MinN < v.N {
		sizes = fmt.Sprintf("%d to %d", v.MinN, v.N)
	}
	if v.Count == 1 {
		return "1 solution checked, correct (n = " + sizes + ")"
	}
	return fmt.Sprintf("%d solutions checked, all correct (n = %s)", v.Count, sizes)
}

// verifyAll checks each board of text, against p as well unless that is nil.
func verifyAll(text io.Reader, base board.Base, p *puzzle.Puzzle) (v verdict, err error) {
	for record, err := range board.Scan(text, board.ScanOptions{Base: base}) {
		if err != nil {
			return v, err
		}
		if record.Fault == nil && p != nil {
			record.Fault = p.Verify(record.Board)
		}
		if record.Fault != nil {
			if record.Base == board.OneBased {
				countFromOne(record.Fault)
			}
			return v, withExit(exitNo, fmt.Errorf("line %d: solution %d is wrong: %w (counting from %s)", record.Line, v.Count+1, record.Fault, record.Base))
		}
		if v.Count++; v.Count == 1 {
			v.MinN = len(record.Board)
		}
		v.MinN, v.N = min(v.MinN, len(record.Board)), max(v.N, len(record.Board))
	}
	if v.Count == 0 {
		return v, errors.New("no solutions found")
	}
	return v, nil
}

// countFromOne renumbers the squares that a fault names, to match the user's text.
func countFromOne(fault error) {
	var squares []*board.Square
	if e, ok := errors.AsType[*board.AttackError](fault); ok {
		squares = append(squares, &e.First, &e.Second)
	} else if e, ok := errors.AsType[*board.OffBoardError](fault); ok {
		squares = append(squares, &e.Square)
	} else if e, ok := errors.AsType[*puzzle.BlockedError](fault); ok {
		squares = append(squares, &e.Square)
	} else if e, ok := errors.AsType[*puzzle.MissingError](fault); ok {
		squares = append(squares, &e.Square)
	}
	for _, square := range squares {
		square.Row++
		square.Col++
	}
}
