package scan

import (
	"cmp"
	"errors"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// A reading is one way to take the lines of a shape. take moves on past them, and puts their values into the scanner's
// numbers. as then makes boards of those. Both get the first board, as yet without queens.
type reading struct {
	layout   string
	take, as func(s *scanner, b *Board) error
	twoBases bool   // the rows and the columns of pairs count from different numbers, as in "Queen 1: column 0"
	guess    string // unless empty, what the reading supposes with too little evidence to pass a board
}

func (s *scanner) read(r *reading, at *line) error {
	b := &Board{Line: at.Number, Layout: r.layout, at: at, family: at.family, reading: r}
	if at.has(inJSON) {
		b.Layout = "json"
	} else if at.has(listed) {
		b.Layout = "list"
	}
	defer s.numbers.Clear()
	if err := r.take(s, b); err != nil || r.as == nil {
		return err
	}
	return r.as(s, b)
}

// add takes the values of the line that is so many places ahead.
func (s *scanner) add(b *Board, place int, values []int) error {
	for _, value := range values {
		s.numbers.Add(int32(value))
	}
	s.in.Skip(place + 1)
	return s.checkLength(b)
}

// oneLine takes a line of numbers, however long it is.
func oneLine(s *scanner, b *Board) error { return s.addPieces(b, b.at) }

func (s *scanner) addPieces(b *Board, piece *line) error {
	for {
		if piece.gap != nil {
			return s.damaged(piece.Number, s.count > 0 && b.family == s.last.family, piece.gap)
		} else if piece.numbers == nil && !piece.Blank() && !piece.isEmpty() {
			return piece.Errorf("expected whole numbers")
		} else if err := s.add(b, 0, piece.numbers); err != nil || !piece.Cut {
			return err
		} else if err := s.addPlainPieces(b); err != nil {
			return err
		}
		next, more := s.in.Peek(0)
		if piece = parse(next); piece.has(ending|broken) || !more {
			return nil
		}
	}
}

func digitLine(s *scanner, b *Board) error { return s.add(b, 0, text.Digits(b.at.body)) }

// numberLines takes the lines of numbers up to the next one of another kind. Only the rows of a table may have labels.
func numberLines(s *scanner, b *Board) (err error) {
	for next := b.at; err == nil && (next == b.at || next.numbers != nil && !next.has(listed|joined) && (next.Label == "" || b.reading.layout == "vertical" && next.family == b.family)); {
		err = s.addPieces(b, next)
		ahead, _ := s.in.Peek(0)
		next = parse(ahead)
	}
	return err
}

// chessLines takes a board on one line, or a square on each.
func chessLines(s *scanner, b *Board) error {
	err := s.add(b, 0, b.at.squares)
	for next, _ := s.in.Peek(0); err == nil && len(b.at.squares) == 2 && len(parse(next).squares) == 2; next, _ = s.in.Peek(0) {
		b.family, err = "", s.add(b, 0, parse(next).squares)
	}
	return err
}

// queenLines takes the lines of the first one's form. A blank line ends them only when they fill the board that
// their numbers span, since people leave empty rows in tables.
func queenLines(s *scanner, b *Board) error {
	at, name := b.at, b.at.words()
	b.family, b.width = cmp.Or(name, b.family), len(at.values)
	// A line that differs from the first only in its digits needs no parsing.
	same := line{Line: at.Line, form: at.form}
	template, onlyDigits := templateOf(at.Text, at.values)
	lines, least, greatest := 0, 1, 0
	take := func(place int, values []int) error {
		if value := values[min(1, b.width-1)]; value >= 0 {
			least, greatest = min(least, value), max(greatest, value)
		}
		lines++
		return s.add(b, place, values)
	}
	for {
		asIs, isUntouched := s.peekUntouched()
		ahead, place, _ := s.in.PeekFilled(0)
		next, alike := &same, false
		if same.values, alike = text.AppendLike(same.values[:0], ahead.Text, template); !alike || !onlyDigits || ahead.Label != at.Label && at.has(paired) {
			next = parse(ahead)
		}
		if at.has(paired) && next.Label != at.Label { // facts of another name
			next.form += next.Label
		}
		isEntry := at.has(listed) && next.Tags == at.Tags && next.form != at.form
		switch {
		case next.has(broken):
			return next.Errorf("%s", next.Text)
		case isEntry && len(next.values) < min(2, b.width) && next.words() != name && next.words() != "": // another variable of the model
			s.in.Skip(place + 1)
			lines++
			continue
		case next.form != at.form && len(next.values) > 1 && next.words() != name && (isEntry || place == 0 && len(next.values) == b.width && queenWords().MatchString(next.form)):
			b.unsure = doubt(at.Number, "lines of several forms take turns here, and may be a wrong board, a part of one, or none")
			return nil
		case next.form != at.form || place > 0 && lines > max(3, greatest-least):
			return nil
		case lines == 1 && s.standsApart(at, ahead): // as in a loop from n = 1
			if b.width > 1 && next.values[0] == at.values[0] {
				return nil
			} else if b.width == 1 && at.values[0] <= 1 {
				b.unsure = doubt(at.Number, "this may be a wrong board, or the solution for n = 1 and another")
			}
		}
		err := take(place, next.values)
		if err == nil && isUntouched && lines > manyLines && ahead.Number == asIs.Number {
			err = s.takeLinesLike(asIs.Text, next.values, take)
		}
		if err != nil {
			return err
		}
	}
}

// standsApart reports whether the first queen is further from the second, which is ahead, than that is from a third.
func (s *scanner) standsApart(first *line, second text.Line) bool {
	gap := s.peek(1).Number - second.Number
	return gap >= 0 && gap < second.Number-first.Number
}

func drawnFEN(s *scanner, b *Board) error {
	s.in.Skip(1)
	if rows, found := drawing.FEN(b.at.body); found {
		return s.foundRows(b, rows)
	}
	return s.damaged(b.Line, true, errors.New("its ranks do not make a square"))
}

func drawnGrid(s *scanner, b *Board) error {
	grid, _, err := s.grids.Read(b.at.Text[b.at.BodyFrom:])
	if shape, ok := errors.AsType[*drawing.ShapeError](err); ok && s.last.drawn && (shape.Width == s.last.N || b.at.Open || b.at.has(listed)) {
		return s.damaged(b.Line, true, errors.New(shape.Cause))
	} else if err != nil {
		return err
	}
	if b.unsure, b.loose = grid.Doubt, grid.Loose; b.unsure == nil && !s.last.drawn && s.guessing() && s.grids.MayBeMisplaced(grid) {
		b.unsure = doubt(b.Line, "some rows of the grid that starts here may be a heading or a frame")
	}
	return s.foundRows(b, grid.Rows)
}
