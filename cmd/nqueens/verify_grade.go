package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// A grader is what is asked of each file.
type grader struct {
	puzzle      *puzzle.Puzzle // may be nil
	size        positiveInt    // 0 for any
	all         bool
	pawns       int
	countsPawns bool // or else any number will do
	list        bitsolve.ListOptions
}

// A verdict describes a run of correct solutions, and how it ended.
type verdict struct {
	N     int    `json:"n"` // the largest
	MinN  int    `json:"min_n"`
	Count uint64 `json:"count,string"`
	All   bool   `json:"all,omitempty"`

	unique    bool
	read      board.ScanSummary
	failure   failure
	wrong     board.Diagram // of the board that failed, if it is small enough to draw
	wrongBase board.Base
}

// A failure has no count, so that no program takes it for a verdict.
type failure struct {
	File     string `json:"file"`
	Verdict  string `json:"verdict"`
	Error    string `json:"error"`
	Line     int    `json:"line,omitempty"`
	Solution uint64 `json:"solution,omitempty"`
	Missing  int    `json:"missing,omitempty"`
	Repeated int    `json:"repeated,omitempty"`
}

func (v verdict) String() string {
	sizes := strconv.Itoa(v.N)
	if v.MinN < v.N {
		sizes = fmt.Sprintf("%d to %d", v.MinN, v.N)
	}
	text := fmt.Sprintf("%d solutions checked, all correct (n = %s)", v.Count, sizes)
	if v.Count == 1 {
		text = "1 solution checked, correct (n = " + sizes + ")"
	}
	switch {
	case v.All && v.unique:
		return text + "; each set of rotations and reflections is there exactly once"
	case v.All:
		return text + "; every solution is there exactly once"
	}
	return text
}

func tooLargeForAll(n int) error {
	return fmt.Errorf("--all takes n up to %d, not %d", bitsolve.MaxChecklistN, n)
}

// checklist takes the size of the first board, or 0 if there is none yet. It returns nil if it needs that.
func (g *grader) checklist(ctx context.Context, n int) (*bitsolve.Checklist, error) {
	switch n = cmp.Or(int(g.size), n); {
	case g.all && g.puzzle != nil:
		return bitsolve.NewPuzzleChecklist(ctx, g.puzzle, g.list)
	case !g.all || n == 0:
		return nil, nil
	case n > bitsolve.MaxChecklistN:
		return nil, tooLargeForAll(n)
	}
	return bitsolve.NewChecklist(ctx, n, g.list)
}

func (g *grader) fault(record board.Record) error {
	switch n := sizeOf(record); {
	case record.Fault != nil:
		return record.Fault
	case g.countsPawns && len(record.Position.Pawns) != g.pawns:
		return fmt.Errorf("it has %s, not %d", english.Plural(len(record.Position.Pawns), "pawn", ""), g.pawns)
	case g.puzzle != nil:
		return g.puzzle.Verify(record.Board)
	case g.size != 0 && n != int(g.size):
		return fmt.Errorf("the board is %d×%d, not %d×%d", n, n, g.size, g.size)
	}
	return nil
}

func sizeOf(record board.Record) int { return max(len(record.Board), record.Position.N) }

func (g *grader) diagram(record board.Record) board.Diagram {
	d := board.Diagram{Position: record.Position}
	if record.Board != nil && len(record.Board) <= board.SVG.MaxN() {
		d.Position = record.Board.Position()
	}
	if g.puzzle != nil && g.puzzle.N() == d.N {
		d.Marks = g.puzzle
	}
	return d
}

// grade returns an exitError if the text fails.
func (g *grader) grade(ctx context.Context, text io.Reader, opts board.ScanOptions) (v verdict, err error) {
	list, err := g.checklist(ctx, 0)
	if err != nil {
		return v, err
	}
	var read board.ScanSummary
	defer func() { v.read = read }()
	opts.Summary = &read
	var firstRepeat board.Record
	base := board.ZeroBased
	for record, err := range board.Scan(text, opts) {
		if err != nil {
			return v, err
		}
		if fault := g.fault(record); fault != nil {
			if record.Base == board.OneBased {
				countFromOne(fault)
			}
			v.wrong, v.wrongBase = g.diagram(record), record.Base
			v.failure.Line, v.failure.Solution = record.Line, v.Count+1
			return v, withExit(exitNo, fmt.Errorf("line %d: solution %d is wrong: %w (counting from %s)", record.Line, v.Count+1, fault, record.Base))
		}
		n := sizeOf(record)
		if v.Count++; v.Count == 1 {
			if v.MinN, base = n, record.Base; list == nil {
				if list, err = g.checklist(ctx, n); err != nil {
					return v, err
				}
			}
		}
		if v.MinN, v.N = min(v.MinN, n), max(v.N, n); list == nil {
			continue
		}
		if v.MinN < v.N {
			return v, fmt.Errorf("line %d: there are boards of sizes %d and %d, but --all is for one size; name it with --size", record.Line, v.MinN, v.N)
		}
		if repeated, err := list.Tick(record.Board); err != nil {
			return v, err
		} else if repeated {
			if v.failure.Repeated++; v.failure.Repeated == 1 {
				firstRepeat = record
			}
		}
	}
	// Lines that were passed over may be boards in a form that we do not know, so none is not "all missing".
	if v.Count == 0 && (list == nil || list.Len() > 0 && read.PassedOver > 0) {
		return v, errors.New("no solutions found")
	}
	if list == nil {
		return v, nil
	}
	n := cmp.Or(v.N, int(g.size), g.puzzle.N())
	v.N, v.MinN, v.All, v.unique = n, n, true, g.list.Unique
	return v, v.failure.incomplete(list, firstRepeat, base)
}

func (f *failure) incomplete(list *bitsolve.Checklist, firstRepeat board.Record, base board.Base) error {
	var faults []string
	var first board.Board
	if f.Missing, first = list.Missing(); f.Missing > 0 {
		faults = append(faults, fmt.Sprintf("%d of %s missing, such as %s", f.Missing, english.Plural(list.Len(), "solution", ""), spell(first, base)))
	}
	if f.Repeated > 0 {
		faults = append(faults, fmt.Sprintf("%d repeated, such as %s on line %d", f.Repeated, spell(firstRepeat.Board, base), firstRepeat.Line))
	}
	if faults == nil {
		return nil
	}
	return withExit(exitNo, fmt.Errorf("%s (counting from %s)", strings.Join(faults, "; "), base))
}

func spell(b board.Board, base board.Base) string {
	var text strings.Builder
	w, _ := board.NewWriter(&text, len(b), board.WriterOptions{Base: base})
	_, _ = w.Write(b), w.Close() // a Builder cannot fail
	return strings.TrimSpace(text.String())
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
