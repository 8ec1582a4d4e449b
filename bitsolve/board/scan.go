package board

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// MaxScanN is the size of the largest board that [Scan] reads. It holds one
// board at a time, and may need 20 bytes a queen while reading it.
const MaxScanN = 100_000_000

// A Record is a board found in text.
type Record struct {
	Line int  // where it starts, counting from 1
	Base Base // how the text numbers its rows and columns

	// Board is the solution, counting from 0 whatever the Base. If what was
	// found is not a solution, Board is nil and Fault says why, with an
	// [*AttackError] or [*OffBoardError] where one fits.
	Board Board
	Fault error

	// Position has the pieces of a board that Board cannot give, for n up to 1000: one that is wrong,
	// or one with pawns.
	Position Position
}

// Scan reads and checks boards as it meets them, in linear time. It takes every text [Format], and
// each [Layout] in any mixture. Where a board starts it decides on the layout, and reads the
// board strictly as that.
//
// It passes over comments, and headings and totals in any language, but no line that may be a board.
// Nor does it call a board wrong that another reading would make right. Either ends the
// sequence with a [*DoubtError]. Any other text that it cannot read does so with an error that
// names the line.
func Scan(r io.Reader, opts ScanOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		in := text.NewLines(r, opts.Ignore)
		s := &scanner{opts: opts, in: in, grids: drawing.NewReader(in, drawing.Signs{Queens: opts.Queens}), base: ZeroBased, yield: yield}
		err := s.scan()
		if opts.Summary != nil {
			*opts.Summary = ScanSummary{s.layouts, in.PassedOver}
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

// errStopped unwinds the readers when the caller's loop ends early.
var errStopped = errors.New("stopped")

// A start is the line ahead, as a label such as "Solution 3:" and the rest.
type start struct {
	text.Line
	label, body string
}

// A reader takes the boards that begin at a start, if they are in its layout. If not, it moves nothing.
type reader struct {
	read    func(*scanner, start) (took bool, err error)
	layouts []Layout
}

// readers are tried in turn. The first two only spare the most common lines the others' time.
var readers = []reader{
	{(*scanner).readPlainSolution, []Layout{LayoutColumns, LayoutList}},
	{(*scanner).readPlainPairs, []Layout{LayoutList}},
	{(*scanner).readQueenLines, []Layout{LayoutPairs, LayoutVertical, LayoutNumbered}},
	{(*scanner).readGrid, []Layout{LayoutGrid}},
	{(*scanner).readComment, Layouts()},
	{(*scanner).readRuler, []Layout{LayoutGrid, LayoutNumbered}},
	{(*scanner).readSizeAndCount, nil},
	{(*scanner).readAssignments, []Layout{LayoutPairs}},
	{(*scanner).readModel, []Layout{LayoutSAT}},
	{(*scanner).readContinued, []Layout{LayoutColumns, LayoutWrapped}},
	{(*scanner).readLoneNumber, Layouts()},
	{(*scanner).readNumbers, []Layout{LayoutColumns, LayoutNumbered, LayoutWrapped, LayoutVertical, LayoutSAT}},
	{(*scanner).readFEN, []Layout{LayoutFEN}},
	{(*scanner).readChess, []Layout{LayoutChess}},
	{(*scanner).readJSON, []Layout{LayoutJSON}},
	{(*scanner).readList, []Layout{LayoutList, LayoutJSON, LayoutSAT}},
	{(*scanner).readProse, Layouts()},
}

type scanner struct {
	opts  ScanOptions
	in    *text.Lines
	grids *drawing.Reader
	yield func(Record, error) bool

	numbers text.Numbers // of the board that is being read
	base    Base         // of the last board with numbers, for one that gives no clue
	layouts []Layout
	// The lines at which the last two readers began.
	before, current text.Line
	history
	table
	strays
}

func (s *scanner) scan() error {
	switch {
	case !s.opts.Base.valid():
		return fmt.Errorf("base must be 0 or 1, not %q", s.opts.Base)
	case s.opts.Layout != "" && !slices.Contains(Layouts(), s.opts.Layout):
		return fmt.Errorf("there is no layout %q", s.opts.Layout)
	}
	for line, more := s.in.Peek(0); more; line, more = s.in.Peek(0) {
		if err := s.readFrom(line); err != nil {
			if !errors.Is(err, errStopped) {
				err = cmp.Or(s.in.Err(), s.release(), err)
			}
			return err
		}
	}
	if err := s.in.Err(); err != nil {
		return err
	}
	if err := s.release(); err != nil {
		return err
	}
	return s.explainStrays()
}

func (s *scanner) readFrom(line text.Line) error {
	if took, err := s.readLikeTheLast(line); took {
		return err
	}
	if line.Blank() {
		s.in.Skip(1)
		return nil
	}
	at := splitLabel(line)
	s.before, s.current = s.current, line
	for _, r := range readers {
		if s.guessing() || slices.Contains(r.layouts, s.opts.Layout) {
			if took, err := r.read(s, at); took || err != nil {
				return err
			}
		}
	}
	return doubt(at.Number, fmt.Sprintf("cannot read %.40q, which may be a board", at.Text))
}

// guessing is true unless the caller has named the layout.
func (s *scanner) guessing() bool { return s.opts.Layout == "" }

func errTooLarge(line int) error {
	return text.Line{Number: line}.Errorf("a board may have at most %d queens", MaxScanN)
}
