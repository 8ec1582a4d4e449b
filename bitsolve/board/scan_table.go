package board

import (
	"slices"
)

// table is what is known of the lines of numbers that are being read.
type table struct {
	numbered bool // each starts with an index
	index    int  // that the next will have
	weighed  int  // the last line that has been tried as a part of another kind of table
}

// readTable takes the numbers of the line ahead, which are no solution as they stand, or come
// after an index.
func (s *scanner) readTable(at start, numbers []int) error {
	s.numbered = s.numbered && numbers[0] == s.index
	if s.opts.Layout == LayoutWrapped || s.opts.Layout == LayoutVertical || s.guessing() && !s.numbered && s.streak < 2 && at.Number > s.weighed {
		if took, err := s.readOtherTable(at, s.peekTable(at, numbers)); took || err != nil {
			return err
		}
	}
	s.in.Skip(1)
	return s.emitLine(at, numbers)
}

// emitLine takes a line of two numbers or more.
func (s *scanner) emitLine(at start, numbers []int) error {
	n := len(numbers)
	if s.numbered || s.opts.Layout == LayoutNumbered {
		s.index = numbers[0] + 1
		return s.emitColumns(at, LayoutNumbered, numbers[1:])
	}
	if first, last := numbers[0], numbers[n-1]; s.guessing() && (s.streak < 2 || s.last.n != n) && Verify(numbers) != nil && n < 1<<20 && !s.solves(numbers) {
		switch {
		case (first <= 1 || first == n-1 || first > n || first == s.boards+1) && s.solves(numbers[1:]):
			return doubt(at.Number, "this may be a wrong board, or a right one after its index or size", LayoutColumns, LayoutNumbered)
		case last > n+1 && s.solves(numbers[:n-1]):
			return doubt(at.Number, "this may be a wrong board, or a right one and another number", LayoutColumns)
		}
	}
	return s.emitColumns(at, LayoutColumns, numbers)
}

// peekedTable is some lines of numbers, and their places among the lines ahead.
type peekedTable struct {
	rows   [][]int
	places []int
	block  int  // the rows before the first blank line
	more   bool // that block is too long to look at
}

func (s *scanner) peekTable(at start, first []int) peekedTable {
	most := 1 << 20
	if !s.guessing() {
		most = MaxScanN
	}
	t := peekedTable{rows: [][]int{first}, places: []int{0}, block: 1}
	for total := len(first); at.label == "" && (t.block == len(t.rows) || len(t.rows) < 3); {
		line, place, found := s.in.PeekFilled(t.places[len(t.rows)-1] + 1)
		numbers := numbersOf(line.Text)
		if total += len(numbers); !found || line.Cut || numbers == nil || total > most {
			t.more = total > most
			break
		}
		if place == t.block {
			t.block++
		}
		t.rows, t.places, s.weighed = append(t.rows, numbers), append(t.places, place), line.Number
	}
	return t
}

func (t peekedTable) column(i int) (numbers []int) {
	for _, row := range t.rows[:t.block] {
		if len(row) != len(t.rows[0]) {
			return nil
		}
		numbers = append(numbers, row[i])
	}
	return numbers
}

// readOtherTable takes the lines if they are plainly something else than a board each.
func (s *scanner) readOtherTable(at start, t peekedTable) (took bool, err error) {
	first, joined := t.rows[0], slices.Concat(t.rows[:t.block]...)
	switch {
	case t.more && !s.guessing():
		return false, errTooLarge(at.Number)
	case s.opts.Layout == LayoutWrapped || s.guessing() && t.block > 1 && (s.solves(joined) || isModel(joined)):
		s.in.Skip(t.block)
		return true, s.emitColumns(at, LayoutWrapped, joined)
	case s.opts.Layout == LayoutVertical:
		return true, s.emitVertical(at, t)
	case len(t.rows) > 1 && len(t.rows[1]) == len(first) && t.rows[1][0] == first[0]+1 && s.solves(first[1:]) && !s.solves(t.rows[1]) && s.streak == 0:
		s.numbered = true
	case s.allSolve(len(first), t.column):
		return false, doubt(at.Number, "the lines from here are wrong boards, but their columns are right ones", LayoutColumns, LayoutVertical)
	case t.block == len(first) && s.solves(t.marked()):
		s.in.Skip(t.block)
		return true, s.emitColumns(at, LayoutGrid, t.marked())
	case t.block > 1 && (slices.Max(joined) > 2*len(first) || len(first) == 3 && t.block > 3 && slices.Max(joined) > 3):
		return false, doubt(at.Number, "the lines from here may be wrong boards, one board, or none", LayoutColumns, LayoutWrapped)
	}
	return false, nil
}

func (s *scanner) allSolve(count int, numbers func(int) []int) bool {
	for i := range count {
		if !s.solves(numbers(i)) {
			return false
		}
	}
	return true
}

// marked returns the columns of a matrix that has some other number than 0 for each queen.
func (t peekedTable) marked() (columns []int) {
	for _, row := range t.rows[:t.block] {
		background := row[0]
		if len(row) > 2 && row[1] == row[2] {
			background = row[1]
		}
		isQueen := func(number int) bool { return number != background }
		column := slices.IndexFunc(row, isQueen)
		if column < 0 || slices.ContainsFunc(row[column+1:], isQueen) || len(row) != t.block {
			return nil
		}
		columns = append(columns, column)
	}
	return columns
}

func (s *scanner) emitVertical(at start, t peekedTable) error {
	if t.column(0) == nil {
		return at.Errorf("the lines of this table differ in length")
	}
	s.in.Skip(t.block)
	for i := range t.rows[0] {
		if err := s.emitColumns(at, LayoutVertical, t.column(i)); err != nil {
			return err
		}
	}
	return nil
}
