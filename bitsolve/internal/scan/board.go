package scan

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// A Board is what the text says, right or wrong. Its squares count from 0.
type Board struct {
	Line, N int
	Layout  string
	Base    int // what the text counts from
	Usual   int // the size of the board before this one, if that has the same layout and label

	Columns       []int    // of the queen in each row; nil unless each row has one, there are no pawns, and it is not streamed
	Queens, Pawns [][2]int // otherwise, the row and the column of each
	Flaw          error    // unless nil, makes it wrong wherever its queens stand

	streamed      text.Span // its columns as the text has them, in place of Columns
	at            *line     // on which it starts
	reading       *reading
	width         int    // how many numbers each line has, if there is a line for each queen
	family        string // what it shares with others of its kind: the skeleton of its label, or the words of its lines
	heading       string // the remark above it
	stated        int    // the size that the text gives for it, or 0
	index         int    // in a numbered table, the number before its queens
	isNamedBySize bool   // its label or heading speaks of its size
	drawn         bool
	loose         bool  // it is drawn, but only the number of its rows shows its size
	repeats       bool  // it was read by the template of the one before, so all but its queens is the same
	unsure        error // unless nil, why the text may be something else than a wrong board
}

var errMissingValue = errors.New("a value is missing")

// baseOf tells the base of an n×n board from its least and greatest numbers.
func (s *scanner) baseOf(n, least, greatest int) int {
	switch {
	case s.Base >= 0:
		return s.Base
	case least == 0:
		return 0
	case greatest == n:
		return 1
	}
	return s.last.Base
}

// foundColumns takes the column of each row's queen.
func (s *scanner) foundColumns(b *Board, columns []int) error {
	least, greatest := math.MaxInt, math.MinInt
	for _, column := range columns {
		least, greatest = min(least, column), max(greatest, column)
	}
	if b.N, b.Columns, b.Base = len(columns), columns, s.baseOf(len(columns), least, greatest); least == text.Missing {
		b.Flaw = b.missingValue(slices.Index(columns, least))
	}
	for row := 0; b.Base == 1 && row < b.N; row++ {
		columns[row]--
	}
	return s.found(b)
}

// foundSpan is foundColumns for columns that are among the numbers.
func (s *scanner) foundSpan(b *Board, columns text.Span) error {
	if !s.streams(columns.Len()) {
		return s.foundColumns(b, columns.Slice())
	}
	least, greatest := columns.Range()
	if b.N, b.streamed, b.Base = columns.Len(), columns, s.baseOf(columns.Len(), least, greatest); least == text.Missing {
		b.Flaw = b.missingValue(columns.IndexFunc(func(_, column int) bool { return column == text.Missing }))
	}
	return s.found(b)
}

func (b *Board) missingValue(row int) error {
	return fmt.Errorf("the value for row %d is missing", row+b.Base)
}

// foundPairs takes a row and a column for each of n queens, in any order, from the numbers that are a step apart.
func (s *scanner) foundPairs(b *Board, first, step, n int) error {
	queen := func(i int) (row, column int) { return s.numbers.At(first + i*step), s.numbers.At(first + i*step + 1) }
	rows, columns := s.numbers.Span(first, step, n), s.numbers.Span(first+1, step, n)
	leastRow, greatestRow := rows.Range()
	leastColumn, greatestColumn := columns.Range()
	least, greatest := min(leastRow, leastColumn), max(0, greatestRow, greatestColumn)
	if b.N, b.Base = n, s.baseOf(n, least, greatest); b.Layout == "chess" {
		b.Base = 1
	}
	rowBase := b.Base
	tooLargeToTry := n > trialBytes/100 && leastRow+leastColumn == 1 && greatest == n && !b.at.has(paired)
	if (b.reading.twoBases || tooLargeToTry) && uint(leastRow) <= 1 && leastRow != s.Base {
		rowBase, b.Base = leastRow, 1-leastRow
	}
	if least == text.Missing {
		b.Flaw = errMissingValue
	}
	if s.streams(n) && rows.IndexFunc(func(place, row int) bool { return row != place+rowBase }) < 0 {
		b.streamed = columns
		return s.found(b)
	} else if n > MaxN {
		return s.tooLarge(b, MaxN)
	}
	b.Columns = slices.Repeat([]int{math.MinInt}, n)
	for i := 0; i < n && b.Columns != nil; i++ {
		if row, column := queen(i); uint(row-rowBase) < uint(n) && b.Columns[row-rowBase] == math.MinInt {
			b.Columns[row-rowBase] = column - b.Base
		} else {
			b.Columns = nil
		}
	}
	for i := 0; i < n && b.Columns == nil; i++ {
		row, column := queen(i)
		b.Queens = append(b.Queens, [2]int{row - rowBase, column - b.Base})
	}
	return s.found(b)
}

func (s *scanner) foundRows(b *Board, rows []string) error {
	b.N, b.Base, b.drawn = len(rows), max(s.Base, 0), true
	queen, candidates := drawing.QueenMark(rows)
	switch queen {
	case 0:
		return &Doubt{Line: b.Line, Signs: true, Cause: fmt.Sprintf("the grid that starts here has the signs %q, and more than one may be a queen", candidates)}
	case drawing.Missing:
		b.Flaw = errMissingValue
	case drawing.Queen:
		b.Pawns = drawing.Squares(rows, drawing.Pawn)
	}
	b.Queens = drawing.Squares(rows, queen)
	columns := make([]int, 0, b.N)
	for row := 0; row < min(b.N, len(b.Queens)) && b.Queens[row][0] == row; row++ {
		columns = append(columns, b.Queens[row][1])
	}
	switch rest := b.Queens[len(columns):]; {
	case b.Pawns != nil || b.Flaw != nil:
	case len(columns) == b.N && len(rest) == 0:
		b.Columns, b.Queens = columns, nil
	case len(rest) == 0 || rest[0][0] > len(columns):
		b.Flaw = fmt.Errorf("row %d has no queen", len(columns)+b.Base)
	}
	return s.found(b)
}
