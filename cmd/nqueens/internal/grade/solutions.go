// Package grade decides whether answers are right. A Grader judges files of solutions for "nqueens verify",
// and Count compares a total with independent ones for --check.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// A Grader holds the demands that each file of solutions must meet.
type Grader struct {
	Scan        board.ScanOptions    // how to read the file
	Puzzle      *puzzle.Puzzle       // that every board must solve; nil for the open board
	Size        int                  // that every board must have; 0 for any
	All         bool                 // every solution must be there, exactly once
	List        bitsolve.ListOptions // with All: how to list the solutions that must be there
	CountsPawns bool                 // every board must have just Pawns pawns
	Pawns       int
}

// CheckSize fails if n is too large for All.
func (g *Grader) CheckSize(n int) error {
	if g.All && n > bitsolve.MaxChecklistN {
		return fmt.Errorf("--all takes n up to %d, not %d", bitsolve.MaxChecklistN, n)
	}
	return nil
}

// checklist lists the solutions that All asks for. n is the size of the file's first board, or 0 before
// that has been read. The list is nil without All, and for as long as the size is unknown.
func (g *Grader) checklist(ctx context.Context, n int) (*bitsolve.Checklist, error) {
	switch n = cmp.Or(g.Size, n); {
	case g.All && g.Puzzle != nil:
		return bitsolve.NewPuzzleChecklist(ctx, g.Puzzle, g.List)
	case !g.All || n == 0:
		return nil, nil
	}
	if err := g.CheckSize(n); err != nil {
		return nil, err
	}
	return bitsolve.NewChecklist(ctx, n, g.List)
}

// fault returns what is wrong with one board, or nil.
func (g *Grader) fault(record board.Record) error {
	switch n := record.N; {
	case record.Fault != nil:
		return record.Fault
	case g.CountsPawns && len(record.Position.Pawns) != g.Pawns:
		return fmt.Errorf("it has %s, not %d", english.Plural(len(record.Position.Pawns), "pawn", ""), g.Pawns)
	case g.Puzzle != nil:
		return g.Puzzle.Verify(record.Board)
	case g.Size != 0 && n != g.Size:
		return fmt.Errorf("the board is %d×%d, not %d×%d", n, n, g.Size, g.Size)
	}
	return nil
}

func (g *Grader) diagram(record board.Record) board.Diagram {
	d := board.Diagram{Position: record.Position}
	if record.Board != nil && len(record.Board) <= board.SVG.MaxN() {
		d.Position = record.Board.Position()
	}
	if g.Puzzle != nil && g.Puzzle.N() == d.N {
		d.Marks = g.Puzzle
	}
	return d
}

// Grade reads solutions up to the first wrong one. If they fail the demands, IsWrong is true of the error.
// Any other error means that the text could not be judged. The verdict is filled in as far as it got.
func (g *Grader) Grade(ctx context.Context, text io.Reader) (v Verdict, err error) {
	list, err := g.checklist(ctx, 0)
	if err != nil {
		return v, err
	}
	var read board.ScanSummary
	defer func() { v.Read = read }()
	opts := g.Scan
	opts.Summary, opts.VerdictsOnly = &read, g.Puzzle == nil // All takes only small boards, which are always kept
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
			v.Wrong, v.WrongBase = g.diagram(record), record.Base
			v.Failure.Line, v.Failure.Solution = record.Line, v.Count+1
			return v, wrongError{fmt.Errorf("line %d: solution %d is wrong: %w (counting from %s)", record.Line, v.Count+1, fault, record.Base)}
		}
		n := record.N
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
			if v.Failure.Repeated++; v.Failure.Repeated == 1 {
				firstRepeat = record
			}
		}
	}
	// A file without boards is called unreadable, not wrong, if lines were passed over: those may be boards
	// in a layout that we do not know.
	if v.Count == 0 && (list == nil || list.Len() > 0 && read.PassedOver > 0) {
		return v, errors.New("no solutions found")
	}
	if list == nil {
		return v, nil
	}
	n := cmp.Or(v.N, g.Size, g.Puzzle.N())
	v.N, v.MinN, v.All, v.unique = n, n, true, g.List.Unique
	return v, v.Failure.incomplete(list, firstRepeat, base)
}

// incomplete notes how many solutions are missing, and returns an error if any are missing or repeated.
func (f *Failure) incomplete(list *bitsolve.Checklist, firstRepeat board.Record, base board.Base) error {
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
	return wrongError{fmt.Errorf("%s (counting from %s)", strings.Join(faults, "; "), base)}
}

// spell writes a board as the columns of its queens.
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
