package board

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/nqueens/bitsolve/internal/text"
)

var (
	errNotNumbers = errors.New("expected whole numbers")
	// Without the missing number, the rest might solve a smaller board.
	errEmptyField = errors.New("a value is missing before a comma or semicolon")
)

// addNumbers takes whole numbers between spaces, bars, quotes, commas or semicolons. filled says
// whether one stands between the last comma and the start.
func addNumbers(to *text.Numbers, body string, filled bool) (stillFilled bool, err error) {
	for emptyField := false; body != ""; {
		length := 1
		switch c := body[0]; c {
		case ' ', '\t', '|', '"', '\'':
		case ',', ';':
			emptyField, filled = emptyField || !filled, false
		default:
			value, size, whole := text.Number(body)
			if size == 0 {
				if r, width := utf8.DecodeRuneInString(body); unicode.IsSpace(r) {
					length = width
					break
				}
			} else if size < len(body) && body[size] == ' ' {
				size++
			}
			if !whole || size < len(body) && body[size] == '-' && body[size-1] != ' ' {
				return false, errNotNumbers
			} else if emptyField {
				return false, errEmptyField
			}
			to.Add(value)
			length, filled = size, true
		}
		body = body[length:]
	}
	return filled, nil
}

// numbersOf returns those of a line that has nothing else, or nil.
func numbersOf(body string) []int {
	var numbers text.Numbers
	if _, err := addNumbers(&numbers, withoutComment(body), false); err != nil || numbers.Len() == 0 {
		return nil
	}
	return numbers.Take()
}

// readLikeTheLast takes a solution that list might have written after the last: one more of its size, in
// columns or in JSON. Nearly all the time of a long check goes here.
func (s *scanner) readLikeTheLast(line text.Line) (bool, error) {
	body, separator := line.Text, byte(' ')
	if s.last.layout == LayoutList && len(body) > 2 && body[0] == '[' && body[len(body)-1] == ']' {
		body, separator = body[1:len(body)-1], ','
	} else if s.last.layout != LayoutColumns {
		return false, nil
	}
	if s.streak < 2 || s.last.n < 4 || line.Cut || s.last.label != "" || len(body) < s.last.n || !text.IsDigit(body, 0) {
		return false, nil
	}
	b, row, column, base := make(Board, s.last.n), 0, 0, s.last.Base.first()
	for i := range len(body) {
		switch c := body[i]; {
		case c-'0' <= 9 && column < MaxScanN:
			column = 10*column + int(c-'0')
		case c == separator && row < len(b)-1 && text.IsDigit(body, i+1):
			b[row], row, column = column-base, row+1, 0
		default:
			return false, nil
		}
	}
	if b[row] = column - base; row < len(b)-1 || Verify(b) != nil {
		return false, nil //nolint:nilerr // Another reader explains.
	}
	s.in.Skip(1)
	s.boards, s.last.Line = s.boards+1, line.Number
	if !s.yield(Record{Line: line.Number, Base: s.last.Base, Board: b}, nil) {
		return true, errStopped
	}
	return true, nil
}

// readPlainSolution takes a line that is a solution as it stands, in brackets or not.
func (s *scanner) readPlainSolution(at start) (bool, error) {
	body, layout := at.body, LayoutColumns
	if len(body) > 2 && body[0] == '[' && body[len(body)-1] == ']' {
		body, layout = body[1:len(body)-1], LayoutList
	}
	if at.Cut || s.numbered || !s.guessing() && layout != s.opts.Layout || strings.Contains(body[:min(len(body), 8)], "0 0 ") {
		return false, nil
	}
	s.numbers.Clear()
	if _, err := addNumbers(&s.numbers, body, false); err != nil || s.numbers.Len() < 4 {
		return false, nil //nolint:nilerr // Another reader takes it, or explains.
	}
	f := s.columns(at, layout, s.numbers.Take())
	if f.Fault != nil {
		return false, nil //nolint:nilerr // Likewise.
	}
	s.in.Skip(1)
	s.base = f.Base
	return true, s.emit(f)
}

// readNumbers takes a line of numbers of any length. Unless the lines around it make a table
// of another kind, it is a board.
func (s *scanner) readNumbers(at start) (bool, error) {
	s.numbers.Clear()
	filled, err := addNumbers(&s.numbers, withoutComment(at.body), false)
	switch {
	case errors.Is(err, errEmptyField):
		return false, at.Errorf("%w", err)
	case err != nil:
		return s.readAfterWords(at)
	case s.numbers.Len() < 2 && !at.Cut:
		return false, nil
	case !at.Cut:
		return true, s.readTable(at, s.numbers.Take())
	}
	for line := at.Line; line.Cut; {
		s.in.Skip(1)
		var more bool
		if line, more = s.in.Peek(0); !more {
			return true, s.emitLong(at)
		}
		if filled, err = addNumbers(&s.numbers, line.Text, filled); err != nil {
			return true, at.Errorf("%w", err)
		} else if s.numbers.Len() > MaxScanN {
			return true, errTooLarge(at.Number)
		}
	}
	s.in.Skip(1)
	return true, s.emitLong(at)
}

func (s *scanner) emitLong(at start) error {
	if s.numbers.Len() < 2 {
		return at.Errorf("%w", errNotNumbers)
	}
	return s.emitLine(at, s.numbers.Take())
}

// readAfterWords takes "Solution 1 3 0 2". With no colon to say where the board starts, it must be a right one.
func (s *scanner) readAfterWords(at start) (bool, error) {
	from := strings.IndexFunc(at.body, unicode.IsDigit)
	if from < 4 || at.Cut || at.body[from-1] != ' ' || !s.solves(numbersOf(at.body[from:])) || text.MayBeBoard(at.body[:from]) {
		return false, nil
	}
	s.in.Skip(1)
	return true, s.emitColumns(at, LayoutColumns, numbersOf(at.body[from:]))
}
