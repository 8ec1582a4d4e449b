package scan

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// This file has the ways in which a reading makes boards of the numbers that it has taken.

var errUnlikely = errors.New("the numbers do not fit this reading")

// columns takes a number for each row. A whole matrix or a SAT model is known by its values.
func columns(s *scanner, b *Board) error {
	if n := s.numbers.Len(); s.streams(n) && !mayBeSquares(s.numbers.Span(0, 1, s.StreamAbove).Slice()) {
		return s.foundSpan(b, s.numbers.Span(0, 1, n))
	}
	numbers, err := s.takeAll(b)
	if err != nil {
		return err
	}
	if isFlatMatrix(numbers) {
		if b.Layout == "columns" {
			b.Layout = "grid"
		}
		return s.foundRows(b, drawing.Marked(numbers, func(bit int) bool { return bit == 1 }))
	} else if isModel(numbers) {
		return s.foundModel(b, numbers)
	}
	return s.foundColumns(b, numbers)
}

// mayBeSquares reports whether some numbers may be the start of a flat matrix or of a model.
func mayBeSquares(start []int) bool {
	return isModel(start) || slices.Min(start) >= 0 && slices.Max(start) <= 1
}

func afterFirst(s *scanner, b *Board) error {
	b.index = s.numbers.At(0)
	return s.foundSpan(b, s.numbers.Span(1, 1, s.numbers.Len()-1))
}

// afterIndex supposes an index or a size only where the first number could be one.
func afterIndex(s *scanner, b *Board) error {
	if first, n := s.numbers.At(0), s.numbers.Len()-1; s.guessing() && first > 1 && first <= n+1 && first != n && first != s.count+1 {
		return errUnlikely
	}
	return afterFirst(s, b)
}

// beforeLast supposes a total or a time only where the last number could be one.
func beforeLast(s *scanner, b *Board) error {
	n := s.numbers.Len() - 1
	if last := s.numbers.At(n); last <= n+2 && (last != 1 || b.width != 1) {
		return errUnlikely
	}
	return s.foundSpan(b, s.numbers.Span(0, 1, n))
}

func several(s *scanner, b *Board) error {
	n, count := s.boardSize(b, 1), s.numbers.Len()
	for first := 0; first < count; first += n {
		if err := s.foundSpan(new(*b), s.numbers.Span(first, 1, min(n, count-first))); err != nil {
			return err
		}
	}
	return nil
}

func transposed(s *scanner, b *Board) error {
	width := len(b.at.numbers)
	numbers, err := s.takeAll(b)
	if err != nil {
		return err
	} else if len(numbers)%width != 0 {
		return b.at.Errorf("the lines of this table differ in length")
	}
	for first := range width {
		var part []int
		for i := first; i < len(numbers); i += width {
			part = append(part, numbers[i])
		}
		if err := s.foundColumns(new(*b), part); err != nil {
			return err
		}
	}
	return nil
}

// pairs takes a row and a column for each queen, after an index if it has three numbers.
func pairs(s *scanner, b *Board) (err error) {
	width := max(b.width, 2)
	queens := s.numbers.Len() / width
	if s.numbers.Len()%width != 0 {
		b.Flaw = errMissingValue
	} else if queens == 1 {
		b.unsure = doubt(b.Line, "a lone pair is no board, but may be a part of one")
	}
	n := queens
	if b.width > 0 {
		n = s.boardSize(b, width)
	}
	for ; queens > n && err == nil; queens -= n {
		err = s.foundPairs(new(*b), s.numbers.Len()-width*queens+width-2, width, n)
	}
	if err != nil {
		return err
	}
	return s.foundPairs(b, s.numbers.Len()/width*width-width*queens+width-2, width, queens)
}

// boardSize returns that of boards which may follow each other with nothing between them. The first ends where its
// columns leave no gap and the next queen repeats one of them, if most of another board follows.
func (s *scanner) boardSize(b *Board, width int) int {
	queens, least, greatest := s.numbers.Len()/width, math.MaxInt, 0
	for i := 0; 2*queens > 3*i; i++ {
		column := s.numbers.At(width*i + width - 1)
		if i > 3 && greatest-least == i-1 && uint(least) <= 1 && least <= column && column <= greatest {
			b.stated = i
			return i
		}
		least, greatest = min(least, column), max(greatest, column)
	}
	return queens
}

// afterSizes supposes that the first pair has the number of the others, unless the line above has given a size.
func afterSizes(s *scanner, b *Board) error {
	n := s.numbers.Len()/2 - 1
	if max(s.numbers.At(0), s.numbers.At(1)) != n || len(s.since) > 0 && slices.Equal(s.since[len(s.since)-1].numbers, []int{n + 1}) {
		return errUnlikely
	}
	return s.foundPairs(b, 2, 2, n)
}

// chessPairs turns the ranks over, as rank 1 is the bottom row.
func chessPairs(s *scanner, b *Board) error {
	n, files := s.numbers.Len()/2, 0
	squares, err := s.takeAll(b)
	if err != nil {
		return err
	}
	for square := range slices.Chunk(squares, 2) {
		s.numbers.Add(int32(n + 1 - square[0]))
		s.numbers.Add(int32(square[1]))
		files = max(files, square[1])
	}
	if s.guessing() && (files > 3 && 2*files <= n || text.Ruler(b.at.body) > 0 && s.peek(0).Text != "") {
		b.unsure = doubt(b.Line, "these squares may be a wrong board, several boards, or a heading")
	}
	return s.foundPairs(b, 0, 2, n)
}

// variables takes a row, a column and a truth for each square. A model may leave out the false ones, but not some of them.
func variables(s *scanner, b *Board) error {
	squares := s.numbers.Len() / 3
	numbers, err := s.takeAll(b)
	if err != nil {
		return err
	}
	for square := range slices.Chunk(numbers, 3) {
		if square[2] > 1 || slices.Min(square) < 0 {
			b.Flaw = errMissingValue
		} else if square[2] == 1 {
			s.numbers.Add(int32(square[0]))
			s.numbers.Add(int32(square[1]))
		}
	}
	n := s.numbers.Len() / 2
	if b.Flaw == nil && squares != n && squares != n*n {
		b.Flaw = fmt.Errorf("it has %d queens on %d squares", n, squares)
	}
	return s.foundPairs(b, 0, 2, n)
}

// markedMatrix takes a matrix in which the commonest number is an empty square, and any other a queen.
func markedMatrix(s *scanner, b *Board) error {
	n := len(b.at.numbers)
	numbers, err := s.takeAll(b)
	if err != nil {
		return err
	}
	sorted := slices.Sorted(slices.Values(numbers))
	values := len(slices.Compact(slices.Clone(sorted))) // the queens all have one number, or each its own
	if len(numbers) != n*n || sorted[0] < min(0, sorted[n*n/2]) || values != 2 && values != n+1 {
		return drawing.TooShort(b.at.Line, n, len(numbers)/n)
	}
	return s.foundRows(b, drawing.Marked(numbers, func(number int) bool { return number != sorted[n*n/2] }))
}

func countsUp(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return true
}

// isFlatMatrix is true of n² zeros and ones, with nearer n ones than one.
func isFlatMatrix(numbers []int) bool {
	ones := 0
	for _, number := range numbers {
		if ones += number; uint(number) > 1 {
			return false
		}
	}
	n := int(math.Sqrt(float64(len(numbers))))
	return n > 3 && n*n == len(numbers) && 2*ones > n
}

// isModel reports whether numbers are 1, 2, 3 and so on, mostly negative, and perhaps a last 0.
func isModel(numbers []int) bool {
	negative := 0
	for i, number := range numbers {
		if number == -(i + 1) {
			negative++
		} else if number != i+1 && (number != 0 || i < len(numbers)-1) {
			return false
		}
	}
	return negative > 3
}

// foundModel takes a SAT solver's variable for each square. An encoding may add others after those, and then
// the model does not say where the board ends.
func (s *scanner) foundModel(b *Board, literals []int) error {
	literals = slices.DeleteFunc(literals, func(literal int) bool { return literal == 0 })
	rows := drawing.Marked(literals, func(literal int) bool { return literal > 0 })
	if b.Layout = "sat"; len(rows)*len(rows) != len(literals) {
		b.Flaw = fmt.Errorf("this model has %d variables, which is not one for each square of a board", len(literals))
		b.unsure = doubt(b.Line, "%v", b.Flaw)
	} else if len(drawing.Squares(rows, drawing.Queen)) > len(rows)+2 && s.guessing() {
		b.unsure = doubt(b.Line, "this model may be a wrong board, or a smaller one and other variables")
	}
	return s.foundRows(b, rows)
}
