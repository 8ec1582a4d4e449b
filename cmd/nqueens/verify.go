package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

type verifyCommand struct {
	commonFlags
	puzzle puzzleFlags
	grader grade.Grader
	size   positiveInt
	ignore []string
	svg    string
}

func newVerifyCommand() *cobra.Command {
	c := new(verifyCommand)
	cmd := &cobra.Command{
		Use:   "verify [FILE...]",
		Short: "Check solutions from files or standard input",
		Long: fmt.Sprintf(`Check solutions from files or standard input, and say how many there were.

It reads every text format of list and solve, and the output of most other programs:
numbers, lists, pairs, drawn boards, chess squares and more. It says on standard error
how it read them. A board may have up to %d queens as columns or as pairs
in the order of their rows; otherwise, or with --puzzle, %d.

The first wrong solution ends the check of a file with exit code 1. Text that can be
read in more than one way, or that holds no solution, gives exit code 2.

With --all, the exit code is 0 only if every solution is there exactly once. That
takes n up to %d, or a puzzle with as many queens left to place.`, board.MaxVerdictN, board.MaxScanN, bitsolve.MaxChecklistN),
		Example: `  nqueens list 10 | nqueens verify
  echo 15863724 | nqueens verify
  nqueens verify answer.txt --puzzle board.txt
  nqueens verify --all --size 8 homework/*.txt`,
		RunE: withFiles(c.run),
	}
	addChoice(cmd, &c.grader.Scan.Base, "base", "number of the first row and column, told from each solution unless given", board.ZeroBased, board.OneBased)
	addChoice(cmd, &c.grader.Scan.Layout, "layout", "the only layout to read", board.Layouts()...)
	flags := cmd.Flags()
	flags.StringArrayVar(&c.ignore, "ignore", nil, "pass over the lines that match `REGEXP`; may be repeated")
	flags.BoolVar(&c.grader.All, "all", false, "check also that every solution is there, exactly once")
	flags.BoolVar(&c.grader.List.Unique, "unique", false, "with --all: one of each set of rotations and reflections")
	flags.Var(&c.size, "size", "the n that every board must have")
	flags.StringVar(&c.svg, "svg", "", "draw a wrong board in `FILE`, with the queens that attack each other marked")
	addNatural(cmd, &c.grader.Pawns, "pawns", "the number of pawns that every board must have (default: any)")
	c.puzzle.add(cmd)
	c.addThreads(cmd)
	c.addTimeout(cmd)
	c.addQuiet(cmd)
	c.addJSON(cmd)
	return cmd
}

// prepare checks what the flags ask of the files, and hands it to the grader.
func (c *verifyCommand) prepare(cmd *cobra.Command, paths []string) (err error) {
	switch fromInput := slices.Index(paths, "-"); {
	case fromInput >= 0 && c.puzzle.path == "-":
		return errors.New("the puzzle and the solutions cannot both come from standard input")
	case fromInput >= 0 && slices.Contains(paths[fromInput+1:], "-"):
		return errors.New("standard input can be read only once")
	case c.svg != "" && len(paths) > 1:
		return errors.New("--svg takes one file to check")
	}
	g := &c.grader
	if err := g.CheckSize(int(c.size)); err != nil {
		return err
	}
	if c.ignore != nil {
		if g.Scan.Ignore, err = regexp.Compile("(?:" + strings.Join(c.ignore, ")|(?:") + ")"); err != nil {
			return err
		}
	}
	g.Size, g.Scan.Queens, g.List.Threads = int(c.size), c.puzzle.options.Queens, int(c.threads)
	g.Scan.Pawns, g.CountsPawns = !g.All && !cmd.Flags().Changed("puzzle"), hasPawns(cmd)
	if g.Puzzle, err = c.puzzle.load(cmd, &c.Env); err != nil {
		return err
	}
	c.Protect(stream.Input, paths...)
	return c.Check(c.picture())
}

func (c *verifyCommand) picture() stream.Output { return stream.Output{Flag: "svg", Path: c.svg} }

func (c *verifyCommand) run(cmd *cobra.Command, paths []string) error {
	ctx := c.start(cmd)
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	if err := c.prepare(cmd, paths); err != nil {
		return err
	}
	var wrong, unread int
	for _, path := range paths {
		v, err := c.verify(ctx, path)
		if ctx.Err() != nil && err != nil {
			return ctx.Err()
		}
		if printErr := c.print(path, v, err, len(paths) > 1); printErr != nil || len(paths) == 1 {
			return cmp.Or(printErr, err)
		}
		if grade.IsWrong(err) {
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

// verify grades one file, says how it was read, and draws a wrong board if --svg asks for that.
func (c *verifyCommand) verify(ctx context.Context, path string) (grade.Verdict, error) {
	v, err := stream.ReadInput(ctx, &c.Env, path, func(text io.Reader) (grade.Verdict, error) { return c.grader.Grade(ctx, text) })
	if v.Read.Layouts != nil {
		c.Notef("%s: read as %s; %s", words.Printable(stream.InputName(path)), strings.Join(words.Strings(v.Read.Layouts), " and "), passedOver(v.Read.PassedOver))
	}
	if c.svg != "" && v.Wrong.N > 0 {
		opts := board.SVGOptions{Coordinates: true, Base: v.WrongBase, Attack: true}
		if err := c.Write(ctx, c.picture(), func(out io.Writer) error { return board.WriteSVG(out, []board.Diagram{v.Wrong}, opts) }); err != nil {
			return v, err
		}
	}
	if doubt, ok := errors.AsType[*board.DoubtError](err); ok {
		err = fmt.Errorf("%w; %s", err, settle(doubt))
	}
	return v, err
}

// settle tells the user which flag would remove a doubt about how to read the text.
func settle(doubt *board.DoubtError) string {
	switch {
	case doubt.Signs:
		return "name the queen with --queen"
	case doubt.Size != 0:
		return fmt.Sprintf("say --size %d if all boards should have that size, or --layout %s if they may differ", doubt.Size, doubt.Layouts[0])
	case doubt.Layouts != nil:
		return "say which with --layout " + strings.Join(words.Strings(doubt.Layouts), " or --layout ") + ", or pass over lines with --ignore"
	}
	return "if it is no part of the solutions, remove it or pass over it with --ignore REGEXP"
}

// print writes the line for one file. If the only file fails, it writes nothing unless JSON is asked for,
// since main then reports the fault on standard error.
func (c *verifyCommand) print(path string, v grade.Verdict, fault error, several bool) error {
	isWrong := grade.IsWrong(fault)
	switch name := stream.InputName(path); {
	case fault == nil && !several:
		return c.Answer(v, v.String())
	case fault == nil:
		return c.Answer(struct {
			File    string `json:"file"`
			Outcome string `json:"verdict"`
			grade.Verdict
		}{path, "correct", v}, words.Printable(name)+": "+v.String())
	case c.JSON && (several || isWrong):
		v.Failure.File, v.Failure.Error = path, strings.TrimPrefix(fault.Error(), name+": ")
		v.Failure.Verdict = map[bool]string{true: "wrong", false: "unreadable"}[isWrong]
		return c.Answer(v.Failure, "")
	case several:
		return c.Answer(nil, words.Printable(name)+": "+words.Printable(strings.TrimPrefix(fault.Error(), name+": ")))
	}
	return nil
}
