package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
)

type verifyCommand struct {
	commonFlags
	puzzle puzzleFlags
	scan   board.ScanOptions
	ignore []string
	svg    string
	grader
}

func newVerifyCommand() *cobra.Command {
	c := new(verifyCommand)
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check solutions from files or standard input",
		Long: fmt.Sprintf(`Check solutions from files or standard input, and say how many there were.

It reads every text format of list and solve, and the output of most other programs:
numbers, lists, pairs, drawn boards, chess squares and more. It says on standard error
how it read them. A board may have up to %d queens.

The first wrong solution ends the check of a file with exit code 1. Text that can be
read in more than one way, or that holds no solution, gives exit code 2.

With --all, the exit code is 0 only if every solution is there exactly once. That
takes n up to %d, or a puzzle with as many queens left to place.`, board.MaxScanN, bitsolve.MaxChecklistN),
		Example: `  nqueens list 10 | nqueens verify
  echo 15863724 | nqueens verify
  nqueens verify answer.txt --puzzle board.txt
  nqueens verify --all --size 8 homework/*.txt`,
		RunE: c.run,
	}
	addChoice(cmd, &c.scan.Base, "base", "number of the first row and column, told from each solution unless given", board.ZeroBased, board.OneBased)
	addChoice(cmd, &c.scan.Layout, "layout", "the only layout to read", board.Layouts()...)
	flags := cmd.Flags()
	flags.StringArrayVar(&c.ignore, "ignore", nil, "pass over the lines that match `REGEXP`; may be repeated")
	flags.BoolVar(&c.all, "all", false, "check also that every solution is there, exactly once")
	flags.BoolVar(&c.list.Unique, "unique", false, "with --all: one of each set of rotations and reflections")
	flags.Var(&c.size, "size", "the n that every board must have")
	flags.StringVar(&c.svg, "svg", "", "draw a wrong board in `FILE`, with the queens that attack each other marked")
	addNatural(cmd, &c.pawns, "pawns", "the number of pawns that every board must have (default: any)")
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addQuiet(cmd)
	c.addJSON(cmd)
	return cmd
}

func (c *verifyCommand) prepare(cmd *cobra.Command, paths []string) (err error) {
	switch fromInput := slices.Index(paths, "-"); {
	case fromInput >= 0 && c.puzzle.path == "-":
		return errors.New("the puzzle and the solutions cannot both come from standard input")
	case fromInput >= 0 && slices.Contains(paths[fromInput+1:], "-"):
		return errors.New("standard input can be read only once")
	case c.svg != "" && len(paths) > 1:
		return errors.New("--svg takes one file to check")
	case c.pawns > 0 && (c.all || cmd.Flags().Changed("puzzle")):
		return errors.New("--pawns does not apply to --all or a puzzle")
	case c.all && c.size > bitsolve.MaxChecklistN:
		return tooLargeForAll(int(c.size))
	case cmd.Flags().Changed("puzzle"):
		err = refuseFlags(cmd, "to a puzzle", "unique", "size")
	}
	if err = cmp.Or(err, needFileName(cmd, "svg")); !c.all {
		err = cmp.Or(err, refuseFlags(cmd, "without --all", "unique", "threads"))
	}
	if c.ignore != nil && err == nil {
		c.scan.Ignore, err = regexp.Compile("(?:" + strings.Join(c.ignore, ")|(?:") + ")")
	}
	if err != nil {
		return err
	}
	c.scan.Queens, c.list.Threads = c.puzzle.options.Queens, int(c.threads)
	c.scan.Pawns, c.countsPawns = !c.all && !cmd.Flags().Changed("puzzle"), hasPawns(cmd)
	c.grader.puzzle, err = c.puzzle.load(cmd)
	return err
}

func (c *verifyCommand) run(cmd *cobra.Command, paths []string) error {
	ctx, cancel := c.context(cmd)
	defer cancel()
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if err := c.prepare(cmd, paths); err != nil {
		return err
	}
	var wrong, unread int
	for _, path := range paths {
		v, err := c.verify(ctx, cmd, path)
		if ctx.Err() != nil && err != nil {
			return ctx.Err()
		}
		if printErr := c.print(cmd, path, v, err, len(paths) > 1); printErr != nil || len(paths) == 1 {
			return cmp.Or(printErr, err)
		}
		if _, isWrong := errors.AsType[exitError](err); isWrong {
			wrong++
		} else if err != nil {
			unread++
		}
	}
	err := fmt.Errorf("of %d files, %d passed, %d failed and %d could not be read", len(paths), len(paths)-wrong-unread, wrong, unread)
	switch {
	case unread > 0:
		return err
	case wrong > 0:
		return withExit(exitNo, err)
	}
	return nil
}

// verify returns an exitError if the file fails, and any other if it cannot be read.
func (c *verifyCommand) verify(ctx context.Context, cmd *cobra.Command, path string) (verdict, error) {
	v, err := readInput(ctx, cmd, path, func(text io.Reader) (verdict, error) { return c.grade(ctx, text, c.scan) })
	if v.read.Layouts != nil {
		c.notef(cmd, "%s: read as %s; %s", printable(inputName(path)), strings.Join(choice[board.Layout]{allowed: v.read.Layouts}.names(), " and "), passedOver(v.read.PassedOver))
	}
	if c.svg != "" && v.wrong.N > 0 {
		opts := board.SVGOptions{Coordinates: true, Base: v.wrongBase, Attack: true}
		if err := writeWhole(ctx, c.svg, func(out io.Writer) error { return board.WriteSVG(out, []board.Diagram{v.wrong}, opts) }); err != nil {
			return v, err
		}
	}
	if doubt, ok := errors.AsType[*board.DoubtError](err); ok {
		err = fmt.Errorf("%w; %s", err, settle(doubt))
	}
	return v, err
}

func settle(doubt *board.DoubtError) string {
	switch {
	case doubt.Signs:
		return "name the queen with --queen"
	case doubt.Layouts != nil:
		return "say which with --layout " + strings.Join(choice[board.Layout]{allowed: doubt.Layouts}.names(), " or --layout ") + ", or pass over lines with --ignore"
	}
	return "if it is no board, pass over it with --ignore REGEXP; --layout names the layout of the rest"
}

// print leaves the fault of a lone file to standard error, unless JSON is asked for.
func (c *verifyCommand) print(cmd *cobra.Command, path string, v verdict, fault error, several bool) error {
	_, isWrong := errors.AsType[exitError](fault)
	switch name := inputName(path); {
	case fault == nil && !several:
		return c.answer(cmd, v, v.String())
	case fault == nil:
		return c.answer(cmd, struct {
			File    string `json:"file"`
			Verdict string `json:"verdict"`
			verdict
		}{path, "correct", v}, printable(name)+": "+v.String())
	case c.json && (several || isWrong):
		v.failure.File, v.failure.Error = path, strings.TrimPrefix(fault.Error(), name+": ")
		v.failure.Verdict = map[bool]string{true: "wrong", false: "unreadable"}[isWrong]
		return json.NewEncoder(cmd.OutOrStdout()).Encode(v.failure)
	case several:
		return c.answer(cmd, nil, printable(name)+": "+printable(strings.TrimPrefix(fault.Error(), name+": ")))
	}
	return nil
}
