package board

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"example.com/nqueens/bitsolve/internal/scan"
)

const (
	// MaxScanN is the size of the largest board that [Scan] returns. It holds one
	// board at a time, and may need 25 bytes a queen while reading it.
	MaxScanN = scan.MaxN
	// MaxVerdictN is the size of the largest board that it checks under [ScanOptions.VerdictsOnly].
	MaxVerdictN = scan.MaxStreamedN
)

// largestAlwaysKept is the size up to which a Record has its Board even under VerdictsOnly.
const largestAlwaysKept = 1 << 16

// A Record is a board found in text.
type Record struct {
	Line int  // where it starts, counting from 1
	Base Base // how the text numbers its rows and columns
	N    int  // its size, or 0 if it is too damaged to have one

	// Board is the solution, counting from 0 whatever the Base. If what was
	// found is not a solution, Board is nil and Fault says why, with an
	// [*AttackError] or [*OffBoardError] where one fits. Under
	// [ScanOptions.VerdictsOnly] a large solution may have neither.
	Board Board
	Fault error

	// Position has the pieces of a board that Board cannot give, for n up to 1000: one that is wrong,
	// or one with pawns.
	Position Position
}

// Scan reads and checks boards as it meets them, in linear time. It takes every text [Format], and
// each [Layout] in any mixture. The first lines of each shape decide how all lines of that shape are read.
// From then on each of them is a board, and one that is short, empty, or of another size than the text
// states has a Fault.
//
// It passes over comments, and headings and totals in any language, but no line that may be a board or what is
// left of one. Nor does it call a board wrong that another reading would make right. Either ends the
// sequence with a [*DoubtError]. Any other text that it cannot read does so with an error that
// names the line.
func Scan(r io.Reader, opts ScanOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var summary ScanSummary
		err := opts.scan(r, &summary, yield)
		if opts.Summary != nil {
			*opts.Summary = summary
		}
		if d, ok := errors.AsType[*scan.Doubt](err); ok {
			e := &DoubtError{Line: d.Line, Cause: d.Cause, Signs: d.Signs, Size: d.Size}
			for _, layout := range d.Layouts {
				e.Layouts = append(e.Layouts, Layout(layout))
			}
			err = e
		}
		if err != nil && !errors.Is(err, scan.ErrStopped) {
			yield(Record{}, err)
		}
	}
}

func (opts ScanOptions) scan(r io.Reader, summary *ScanSummary, yield func(Record, error) bool) (err error) {
	switch {
	case !opts.Base.valid():
		return fmt.Errorf("base must be 0 or 1, not %q", opts.Base)
	case opts.Layout != "" && !slices.Contains(Layouts(), opts.Layout):
		return fmt.Errorf("there is no layout %q", opts.Layout)
	}
	streamAbove := 0
	if opts.VerdictsOnly {
		streamAbove = largestAlwaysKept
	}
	summary.PassedOver, err = scan.Read(r, scan.Options{
		StreamAbove: streamAbove,
		Base:        slices.Index([]Base{ZeroBased, OneBased}, opts.Base), Layout: string(opts.Layout), Queens: opts.Queens, Ignore: opts.Ignore, Judge: judge,
		Yield: func(b *scan.Board) error {
			if b.Pawns != nil && (!opts.Pawns || b.N > maxSVGN) {
				return fmt.Errorf("line %d: the grid that starts here has pawns, which cannot be checked here", b.Line)
			}
			if layout := Layout(b.Layout); b.Usual == 0 && layout != "" && !slices.Contains(summary.Layouts, layout) {
				summary.Layouts = append(summary.Layouts, layout)
			}
			record := Record{Line: b.Line, N: b.N, Base: [...]Base{ZeroBased, OneBased}[b.Base], Fault: b.Flaw}
			if b.Flaw == nil && b.Pawns == nil {
				record.Board = b.Columns
			} else if b.N <= maxSVGN {
				record.Position = positionOf(b)
			}
			if !yield(record, nil) {
				return scan.ErrStopped
			}
			return nil
		},
	})
	return err
}

// judge returns what is wrong with the places of a board's queens, or nil.
func judge(b *scan.Board) error {
	switch {
	case b.Pawns != nil:
		return positionOf(b).Verify()
	case b.IsStreamed():
		return verifyPieces(b.N, b.Pieces())
	case b.Queens == nil:
		return Verify(b.Columns)
	}
	columns := slices.Repeat(Board{-1}, b.N) // some row has no queen, so another has two, or one is off the board
	for _, q := range b.Queens {
		queen := Square{q[0], q[1]}
		if !(Position{N: b.N}).contains(queen) {
			return &OffBoardError{queen, b.N}
		} else if columns[queen.Row] >= 0 {
			return &AttackError{Square{queen.Row, columns[queen.Row]}, queen}
		}
		columns[queen.Row] = queen.Col
	}
	return Verify(columns)
}

// positionOf returns the pieces that stand on the board.
func positionOf(b *scan.Board) Position {
	p := Board(b.Columns).Position()
	for _, queen := range b.Queens {
		p.Queens = append(p.Queens, Square{queen[0], queen[1]})
	}
	for _, pawn := range b.Pawns {
		p.Pawns = append(p.Pawns, Square{pawn[0], pawn[1]})
	}
	p.N = b.N
	p.Queens = slices.DeleteFunc(p.Queens, func(queen Square) bool { return !p.contains(queen) })
	return p
}
