// Package scan finds the boards in the output of any N-Queens program. It cannot tell whether two queens
// attack each other; its caller does that. A line goes through these steps:
//
//  1. dialects.go and lists.go put what each program does in its own way into a few plain kinds of line.
//  2. line.go takes the values out of the line, and leaves its shape.
//  3. sniff.go names the readings that the syntax allows.
//  4. settle.go chooses one of them, once for each shape. Only this file may ask whether a board is right.
//  5. read.go and board.go yield every board of that shape, whole or not.
//  6. remarks.go and sizes.go check the other lines against the boards.
package scan

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// mostKept bounds the shapes, labels and remarks that are remembered, so that any input can stream.
const mostKept = 1000

// Options says how to read, and who gets the boards.
type Options struct {
	Base   int    // 0 or 1, or -1 to tell it from each board
	Layout string // unless empty, the only one to read; package board has their names
	Queens string // more signs for a queen
	Ignore *regexp.Regexp
	// StreamAbove, unless 0, is the size past which a board need not have Columns; see Board.Pieces. At least 1000.
	StreamAbove int
	Judge       func(*Board) error // returns what is wrong with the places of a board's queens, or nil
	Yield       func(*Board) error // may keep the board's slices; an error ends the scan
}

// A Doubt is text that may be meant in more than one way. It has the fields of board.DoubtError.
type Doubt struct {
	Line    int
	Cause   string
	Layouts []string
	Signs   bool
	Size    int
}

func (d *Doubt) Error() string { return fmt.Sprintf("line %d: %s", d.Line, d.Cause) }

func doubt(line int, format string, args ...any) error {
	return &Doubt{Line: line, Cause: fmt.Sprintf(format, args...)}
}

type scanner struct {
	Options
	in    *text.Lines
	nest  nest
	grids *drawing.Reader

	chosen   map[shape]*reading
	numbers  text.Numbers // of the board that is being read
	plain    []int32      // room for those of one piece of a long line
	count    int          // of the boards so far
	last     Board        // the latest of them
	template template
	trial    *score   // unless nil, boards go here and no further
	held     []*Board // wrong ones that may turn out to be no boards
	remarks
	sizes
}

// Read yields the boards of a text. It returns the number of lines, other than blank ones, that it passed over.
func Read(r io.Reader, opts Options) (passedOver int, err error) {
	in := text.NewLines(r, opts.Ignore)
	s := &scanner{Options: opts, in: in, grids: drawing.NewReader(in, drawing.Signs{Queens: opts.Queens}), chosen: map[shape]*reading{}}
	in.Rewrite = s.nest.translate
	if opts.StreamAbove > 0 {
		s.numbers.Spool = new(text.Spool)
		defer s.numbers.Spool.Close()
	}
	s.labels, s.mentioned, s.seen = map[string]bool{}, map[int]bool{}, map[int]bool{}
	for took := false; err == nil; {
		ahead, more := in.PeekAsIs(0)
		if !more {
			break
		} else if took, err = s.readByTemplate(&ahead); !took {
			err = s.readAhead(ahead)
		}
	}
	if err = cmp.Or(s.release(), err, in.Err()); err == nil {
		err = s.finish()
	}
	return in.PassedOver, err
}

// ErrStopped is the error with which Yield ends a scan that has found nothing wrong.
var ErrStopped = errors.New("stopped")

// readAhead takes the board or the remark that starts on the line ahead.
func (s *scanner) readAhead(asIs text.Line) error {
	depth, count := len(s.nest.open), s.count
	ahead, more := s.in.Peek(0)
	if !more {
		return nil
	} else if ahead.Blank() || ahead.Tags&ending != 0 {
		s.in.Skip(1)
		return nil
	}
	at := parse(ahead)
	readings, isAside := s.sniff(at)
	if s.template.text = ""; readings == nil {
		return s.passRemark(at, isAside)
	}
	r, err := s.settle(at, readings)
	if err == nil {
		err = s.read(r, at)
	}
	if s.count == count+1 && s.last.Line == asIs.Number && asIs.Tags == 0 && len(s.nest.open) == depth {
		s.template.learn(asIs.Text, &s.last)
	}
	return err
}

// guessing is true unless the caller has named the layout.
func (s *scanner) guessing() bool { return s.Layout == "" }

// keep adds an entry to a map, which it empties when that is full.
func keep[K comparable, V any](m map[K]V, key K, value V) {
	if len(m) == mostKept {
		clear(m)
	}
	m[key] = value
}
