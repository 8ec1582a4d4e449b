package board

import (
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/internal/text"
)

// A finding is a record, and what is known of the text that it came from.
type finding struct {
	Record
	n      int
	layout Layout
	label  string
	// ruler is true of 0 1 2 3, which may head a table or name the rows of the next line.
	ruler bool
	empty bool // a grid with no queen
}

// history is what the boards so far say about the next.
type history struct {
	boards  int
	last    finding
	streak  int      // right boards in a row with the size and layout of the last
	held    *finding // a wrong one that the next may show to be no board
	gridEnd int      // the line after the last grid
}

var solutionLabel = text.Pattern(`(?i)solu|sol\b|board|answer|queen|result|lösung|решени|解|^\W*(q|qs|x|ans)?\W*\d*\W*$`)

// mayBeOther returns why a wrong finding beside a right one may be something other than a board.
func (f finding) mayBeOther(right finding, comesFirst bool) string {
	switch {
	case f.ruler && comesFirst && f.n == right.n && f.Line < right.Line && (f.label == "" || !solutionLabel().MatchString(f.label) && skeleton(f.label) != skeleton(right.label)):
		return "this may be a wrong board, or only number the rows or columns"
	case f.empty && comesFirst:
		return "this may be a wrong board, or only show the empty one"
	case f.n == 2 && right.n > 3 && f.layout == LayoutColumns:
		return "two numbers may be a wrong board, or a size and a count"
	case !solutionLabel().MatchString(f.label) && skeleton(f.label) != skeleton(right.label):
		return fmt.Sprintf("%.30q may label a wrong board, or something else than the solution on line %d", f.label, right.Line)
	}
	return ""
}

// emit passes a finding on, unless its neighbours cast doubt on it.
func (s *scanner) emit(f finding) error {
	if err := s.in.Err(); err != nil && f.Fault != nil {
		return err // the rest of it may be missing
	}
	if held := s.held; held != nil && f.Fault == nil {
		if cause := held.mayBeOther(f, true); cause != "" {
			s.held = nil
			return doubt(held.Line, cause)
		}
	}
	if err := s.release(); err != nil {
		return err
	}
	if f.Fault == nil || !s.guessing() {
		return s.pass(f)
	}
	if s.streak > 0 {
		if cause := f.mayBeOther(s.last, false); cause != "" {
			return doubt(f.Line, cause)
		}
	} else if f.ruler || f.empty || f.n == 2 || !solutionLabel().MatchString(f.label) {
		s.held = new(f)
		return nil
	}
	return s.pass(f)
}

func (s *scanner) release() error {
	held := s.held
	if s.held = nil; held == nil {
		return nil
	}
	return s.pass(*held)
}

func (s *scanner) pass(f finding) error {
	if f.n != s.last.n || f.layout != s.last.layout {
		s.streak = 0
		s.noteSize(f.n)
		if !slices.Contains(s.layouts, f.layout) {
			s.layouts = append(s.layouts, f.layout)
		}
	}
	if s.streak++; f.Fault != nil {
		if f.Position.N == 0 && f.n <= maxSVGN {
			f.Position = f.Board.Position()
			f.Position.Queens = slices.DeleteFunc(f.Position.Queens, func(queen Square) bool { return !f.Position.contains(queen) })
		}
		f.Board, s.streak = nil, 0
	}
	s.boards, s.last = s.boards+1, f
	if s.last.Board = nil; !s.yield(f.Record, nil) {
		return errStopped
	}
	return nil
}

// baseOf tells the base of an n×n board from its least and greatest numbers.
func (s *scanner) baseOf(n, least, greatest int) Base {
	switch {
	case s.opts.Base != "":
		return s.opts.Base
	case least == 0:
		return ZeroBased
	case greatest == n:
		return OneBased
	}
	return s.base
}

func (at start) finding(layout Layout, n int) finding {
	return finding{Record: Record{Line: at.Number}, n: n, layout: layout, label: at.label}
}

// columns judges the numbers of a board, and makes them count from 0.
func (s *scanner) columns(at start, layout Layout, numbers []int) finding {
	f := at.finding(layout, len(numbers))
	if f.Board, f.Base = numbers, s.baseOf(f.n, slices.Min(numbers), slices.Max(numbers)); f.Base == OneBased {
		for row := range numbers {
			numbers[row]--
		}
	}
	if f.Fault = Verify(f.Board); f.Fault != nil {
		f.ruler = f.n > 3 && numbers[0] == 0 && countsUp(numbers)
	}
	return f
}

func countsUp(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return true
}

// solves reports whether numbers would be a solution of four queens or more. Smaller ones come about by chance.
func (s *scanner) solves(numbers []int) bool {
	return len(numbers) > 3 && s.columns(start{}, "", slices.Clone(numbers)).Fault == nil
}

// emitColumns takes numbers that can only be a board, or no board at all.
func (s *scanner) emitColumns(at start, layout Layout, numbers []int) error {
	if isModel(numbers) {
		return s.emitModel(at, numbers)
	}
	if rows := flatRows(numbers); rows != nil {
		return s.emitRows(at, LayoutGrid, rows, nil)
	}
	f := s.columns(at, layout, numbers)
	if f.Fault != nil && s.guessing() {
		if number := func(i int) int { return numbers[i] + f.Base.first() }; f.n%2 == 0 && s.solvesAsPairs(number, f.n/2) {
			return s.emitPairs(at, LayoutPairs, number, f.n/2) // such as 1,2 2,4 3,1 4,3
		}
		off := 0
		for _, column := range numbers {
			if column < 0 || column >= f.n {
				off++
			}
		}
		if 2*off > f.n || off > 0 && f.n < 4 && s.streak == 0 {
			return doubt(at.Number, fmt.Sprintf("too many of these %d numbers are off a board of that size for them to be one", f.n), layout)
		}
		if n := slices.Max(numbers) - slices.Min(numbers) + 1; n < f.n && f.n%n == 0 && s.solves(numbers[:n]) && s.solves(numbers[f.n-n:]) {
			return doubt(at.Number, fmt.Sprintf("these numbers may be a wrong board, or %d boards that each need a line", f.n/n), layout)
		}
	}
	s.base = f.Base
	return s.emit(f)
}

// emitPairs takes a row and a column for each queen, in any order.
func (s *scanner) emitPairs(at start, layout Layout, number func(i int) int, n int) error {
	least, greatest := number(0), 0
	for i := range 2 * n {
		least, greatest = min(least, number(i)), max(greatest, number(i))
	}
	f := s.pairs(at, layout, number, n, s.baseOf(n, least, greatest))
	if f.Fault != nil && s.guessing() && (greatest > 2*n || n < 4 && greatest > n) {
		return doubt(at.Number, fmt.Sprintf("%d pairs with numbers up to %d may be a wrong board, a part of one, or none", n, greatest), layout)
	}
	s.base = f.Base
	return s.emit(f)
}

func (s *scanner) pairs(at start, layout Layout, number func(i int) int, n int, base Base) finding {
	f := at.finding(layout, n)
	f.Board, f.Base = slices.Repeat(Board{-1}, n), base
	for i := 0; i < n && f.Fault == nil; i++ {
		switch queen := (Square{number(2*i) - base.first(), number(2*i+1) - base.first()}); {
		case min(queen.Row, queen.Col) < 0 || max(queen.Row, queen.Col) >= n:
			f.Fault = &OffBoardError{queen, n}
		case f.Board[queen.Row] >= 0:
			f.Fault = &AttackError{Square{queen.Row, f.Board[queen.Row]}, queen}
		default:
			f.Board[queen.Row] = queen.Col
		}
	}
	if f.Fault == nil {
		f.Fault = Verify(f.Board)
	} else if n <= maxSVGN {
		for i := range n {
			f.Position.N = n
			if queen := (Square{number(2*i) - base.first(), number(2*i+1) - base.first()}); f.Position.contains(queen) {
				f.Position.Queens = append(f.Position.Queens, queen)
			}
		}
	}
	return f
}

func (s *scanner) solvesAsPairs(number func(i int) int, n int) bool {
	return n > 3 && (s.pairs(start{}, "", number, n, ZeroBased).Fault == nil || s.pairs(start{}, "", number, n, OneBased).Fault == nil)
}

// rightInOtherBases is true of pairs such as "Queen 1: column 0", whose two numbers count from different bases.
func (s *scanner) rightInOtherBases(number func(i int) int, n int) bool {
	least := [2]int{number(0), number(1)}
	for i := range 2 * n {
		least[i%2] = min(least[i%2], number(i))
	}
	shifted := func(i int) int { return number(i) - least[i%2] }
	return n > 3 && least[0]+least[1] == 1 && s.pairs(start{}, "", shifted, n, ZeroBased).Fault == nil
}
