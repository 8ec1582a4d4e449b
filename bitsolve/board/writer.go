package board

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
)

// Marks tells a picture which queens were given and which squares are blocked.
// A *puzzle.Puzzle is one.
type Marks interface {
	Given(row, col int) bool
	Blocked(row, col int) bool
}

// WriterOptions configures a [Writer].
type WriterOptions struct {
	Format Format // Columns if empty
	Base   Base   // only for the formats with numbers: Columns, Pairs and JSONL
	Marks  Marks  // shown by SVG, if not nil
	// Coordinates makes SVG number the rows and columns, and so take a Base.
	Coordinates bool
}

// A Writer streams boards of one size in one format. It does not check that
// they are solutions.
//
// Output is buffered, and is passed on between boards unless one is larger than
// the buffer. SVG is written only by Close, and holds at most 1000 boards with
// a million squares in all. After an error, every call returns that error.
type Writer struct {
	out     io.Writer
	n       int
	format  Format
	first   int // the number of the first row and column
	picture sheet
	text    layout
	numbers []shortText // for small boards in Columns and JSONL: each column and a separator
	digits  *digitTable
	sheet   []Board // for SVG
	buf     []byte
	count   int // boards written
	err     error
}

const writerBuffer = 64 << 10

// A layout is the punctuation of a text format.
type layout struct {
	between          string // boards
	open, sep, close string // before a board, between its rows, after it
	empty, queen     string // squares, each with what separates it from the next
}

func (f Format) layout() layout {
	switch f {
	case JSONL:
		return layout{open: "[", sep: ",", close: "]\n"}
	case Grid:
		return layout{between: "\n", sep: "\n", close: "\n", empty: ".", queen: "Q"}
	case Matrix:
		return layout{between: "\n", sep: "\n", close: "\n", empty: "0 ", queen: "1 "}
	case Flat:
		return layout{sep: " ", close: "\n", empty: "0 ", queen: "1 "}
	case LeetCode:
		return layout{between: ",\n ", open: `["`, sep: `","`, close: `"]`, empty: ".", queen: "Q"}
	}
	return layout{sep: " ", close: "\n"}
}

// shortText is copied whole, which is one store where a string needs a call.
type shortText struct {
	bytes  [4]byte
	length int32
}

const maxShortN = 999 // three digits and a separator

// NewWriter returns a Writer of n×n boards, which must be closed.
// It writes nothing yet.
func NewWriter(out io.Writer, n int, opts WriterOptions) (*Writer, error) {
	format := cmp.Or(opts.Format, Columns)
	w := &Writer{out: out, n: n, format: format, first: opts.Base.first(), text: format.layout(), digits: theDigitTable()}
	w.picture = sheet{SVGOptions{Coordinates: opts.Coordinates, Base: opts.Base}, n, opts.Marks}
	switch {
	case format.MaxN() == 0:
		return nil, fmt.Errorf("unknown format %q", format)
	case n < 1:
		return nil, fmt.Errorf("n must be at least 1, not %d", n)
	case n > format.MaxN():
		return nil, fmt.Errorf("format %s shows every square, so n must be at most %d, not %d", format, format.MaxN(), n)
	case !opts.Base.valid():
		return nil, fmt.Errorf("base must be 0 or 1, not %q", opts.Base)
	case opts.Coordinates && format != SVG:
		return nil, fmt.Errorf("coordinates apply to format %s only", SVG)
	case opts.Base != "" && (format == SVG && !opts.Coordinates || w.text.queen != ""):
		return nil, fmt.Errorf("a base does not apply to format %s, which numbers no rows or columns", format)
	}
	if (format == Columns || format == JSONL) && n <= maxShortN {
		w.numbers = make([]shortText, n)
		for col := range w.numbers {
			number := &w.numbers[col]
			number.length = int32(copy(number.bytes[:], strconv.Itoa(col+w.first)+w.text.sep))
		}
	}
	return w, nil
}

// Write writes one board. It keeps no reference to b.
func (w *Writer) Write(b Board) error {
	switch {
	case w.format != Columns && w.format != JSONL || len(b) != w.n || w.n+w.first > 1e8 || w.err != nil:
		return w.WriteColumns(slices.Values(b))
	case w.numbers == nil:
		return w.writeLong(b)
	}
	buf := slices.Grow(append(w.buf, w.text.open...), 4*len(b))
	end, numbers := len(buf), w.numbers
	buf = buf[:cap(buf)]
	for _, col := range b {
		if uint(col) >= uint(len(numbers)) {
			return w.WriteColumns(slices.Values(b)) // which explains
		}
		*(*[4]byte)(buf[end:]) = numbers[col].bytes
		end += int(numbers[col].length)
	}
	w.buf = buf[:end-len(w.text.sep)]
	return w.closeBoard()
}

// writeLong is WriteColumns for a long line of numbers, which it makes some thousands at a time.
func (w *Writer) writeLong(b Board) error {
	const rowsAtATime = 4096
	if slices.ContainsFunc(b, func(col int) bool { return uint(col) >= uint(len(b)) }) {
		return w.WriteColumns(slices.Values(b)) // which explains
	}
	start := w.beginBoard()
	w.buf = w.digits.appendNumber(w.buf, b[0]+w.first)
	for columns := range slices.Chunk(b[1:], rowsAtATime) {
		if len(w.buf)-start >= writerBuffer {
			if start = 0; w.Flush() != nil {
				return w.err
			}
		}
		w.buf = w.digits.appendNumbers(w.buf, w.text.sep[0], columns, w.first)
	}
	return w.closeBoard()
}

// WriteColumns writes one board, given as the column of each row in turn.
// In a text format the board is never held in memory.
func (w *Writer) WriteColumns(columns iter.Seq[int]) error {
	if w.err != nil {
		return w.err
	}
	if w.format == SVG {
		return w.addToSheet(columns)
	}
	start := w.beginBoard()
	err := w.eachRow(columns, func(row, col int) bool {
		w.buf = w.appendRow(w.buf, Square{row, col}, row == 0)
		if len(w.buf)-start < writerBuffer {
			return true
		}
		start = 0
		return w.Flush() == nil
	})
	if err != nil {
		return err
	}
	return w.closeBoard()
}

// beginBoard appends what comes before a board's first row, and returns where in the buffer that starts.
func (w *Writer) beginBoard() (start int) {
	start = len(w.buf)
	if w.count > 0 {
		w.buf = append(w.buf, w.text.between...)
	} else if w.format == LeetCode {
		w.buf = append(w.buf, '[')
	}
	w.buf = append(w.buf, w.text.open...)
	return start
}

// eachRow calls visit until it returns false, having set w.err, and checks that
// the columns make an n×n board.
func (w *Writer) eachRow(columns iter.Seq[int], visit func(row, col int) bool) error {
	row := 0
	for col := range columns {
		if row == w.n || col < 0 || col >= w.n {
			w.err = &OffBoardError{Square{row, col}, w.n}
		}
		if w.err != nil || !visit(row, col) {
			return w.err
		}
		row++
	}
	if row < w.n {
		w.err = fmt.Errorf("the board has %d rows, not %d", row, w.n)
	}
	return w.err
}

// appendRow appends the row of a queen, after a separator unless it is the first that is written of its board.
func (w *Writer) appendRow(buf []byte, queen Square, isFirst bool) []byte {
	if !isFirst {
		buf = append(buf, w.text.sep...)
	}
	switch {
	case w.format == Pairs:
		buf = w.digits.appendNumber(append(buf, '('), queen.Row+w.first)
		buf = w.digits.appendNumber(append(buf, ','), queen.Col+w.first)
		buf = append(buf, ')')
	case w.text.queen == "":
		buf = w.digits.appendNumber(buf, queen.Col+w.first)
	default:
		width, start := len(w.text.queen), len(buf)
		for range w.n {
			buf = append(buf, w.text.empty...)
		}
		buf[start+queen.Col*width] = w.text.queen[0]
		buf = buf[:len(buf)-(width-1)]
	}
	return buf
}

// closeBoard appends what comes after a board's last row, and passes the buffer on if it is full.
func (w *Writer) closeBoard() error {
	w.buf = append(w.buf, w.text.close...)
	if w.count++; len(w.buf) < writerBuffer {
		return w.err
	}
	return w.Flush()
}

// Flush passes on the boards written so far, except in SVG.
func (w *Writer) Flush() error {
	if w.err == nil && len(w.buf) > 0 {
		_, w.err = w.out.Write(w.buf)
		w.buf = w.buf[:0]
	}
	return w.err
}

var errClosed = errors.New("the writer is closed")

// Close ends the output and flushes it. It does not close the underlying writer.
func (w *Writer) Close() error {
	switch {
	case w.err != nil:
		return w.err
	case w.format == SVG:
		diagrams := make([]Diagram, len(w.sheet))
		for i, b := range w.sheet {
			diagrams[i].Position = b.Position()
		}
		w.buf = w.picture.append(w.buf, diagrams)
	case w.format == LeetCode && w.count == 0:
		w.buf = append(w.buf, "[]\n"...)
	case w.format == LeetCode:
		w.buf = append(w.buf, "]\n"...)
	}
	err := w.Flush()
	w.err = cmp.Or(err, errClosed)
	return err
}
