package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/drawing"
)

func (s *scanner) readGrid(at start) (bool, error) {
	grid, found, err := s.grids.Read(at.body)
	if !found {
		return false, err
	}
	next, _ := s.in.Peek(0)
	s.gridEnd = next.Number
	return true, s.emitRows(at, LayoutGrid, grid.Rows, func() error {
		if grid.Doubt == nil && (s.grids.Leftover(len(grid.Rows)) || isPadded(grid.Rows, !next.Blank())) {
			return doubt(at.Number, "some rows of the grid that starts here may be a heading or a frame", LayoutGrid)
		}
		return grid.Doubt
	})
}

func (s *scanner) readFEN(at start) (bool, error) {
	rows, found := drawing.FEN(strings.Trim(strings.TrimPrefix(at.body, "[FEN"), ` "]`))
	if !found {
		return false, nil
	}
	s.in.Skip(1)
	return true, s.emitRows(at, LayoutFEN, rows, nil)
}

// isPadded is true of a grid with a frame of marks, and of the start of one with cells several lines high.
func isPadded(rows []string, goesOn bool) bool {
	n, empty := len(rows), 0
	for _, row := range rows {
		if strings.Count(row, row[:1]) == n {
			empty++
		}
	}
	framed := n > 5 && rows[0] == rows[n-1] && empty == 2 && strings.Count(rows[0], rows[0][:1]) == n &&
		!slices.ContainsFunc(rows, func(row string) bool { return row[0] != rows[0][0] || row[n-1] != rows[0][0] })
	return framed || goesOn && 2*empty >= n && empty < n && n > 3
}

// emitRows takes the marks of a square grid. Before it calls that wrong, it asks doubts, unless that is nil.
func (s *scanner) emitRows(at start, layout Layout, rows []string, doubts func() error) error {
	queen, err := queenMark(at, rows)
	if err != nil {
		return err
	}
	f := at.finding(layout, len(rows))
	f.Board, f.Base, f.label = make(Board, len(rows)), cmp.Or(s.opts.Base, ZeroBased), ""
	for row, marks := range rows {
		column := strings.IndexByte(marks, queen)
		if f.Board[row] = column; column < 0 {
			f.Fault = fmt.Errorf("row %d has no queen", row+f.Base.first())
			break
		}
		if gap := strings.IndexByte(marks[column+1:], queen); gap >= 0 {
			f.Fault = &AttackError{Square{row, column}, Square{row, column + 1 + gap}}
			break
		}
	}
	if f.Fault == nil {
		f.Fault = Verify(f.Board)
	}
	hasPawns := queen == drawing.Queen && slices.ContainsFunc(rows, func(row string) bool { return strings.IndexByte(row, drawing.Pawn) >= 0 })
	if hasPawns && (!s.opts.Pawns || f.n > maxSVGN) {
		return at.Errorf("the grid that starts here has pawns, which cannot be checked here")
	}
	if hasPawns || f.Fault != nil && f.n <= maxSVGN {
		if f.Position = positionOf(rows, queen); hasPawns {
			f.Board, f.Fault = nil, f.Position.Verify()
		}
	}
	f.empty = f.Fault != nil && !slices.ContainsFunc(rows, func(row string) bool { return strings.IndexByte(row, queen) >= 0 })
	if f.Fault != nil && doubts != nil {
		if err := doubts(); err != nil && (s.guessing() || !isDoubt(err)) {
			return err
		}
	}
	return s.emit(f)
}

func positionOf(rows []string, queen byte) Position {
	p := Position{N: len(rows)}
	for row, marks := range rows {
		for col, mark := range []byte(marks) {
			switch mark {
			case queen:
				p.Queens = append(p.Queens, Square{row, col})
			case drawing.Pawn:
				p.Pawns = append(p.Pawns, Square{row, col})
			}
		}
	}
	return p
}

func isDoubt(err error) bool {
	_, ok := err.(*DoubtError) //nolint:errorlint // It is never wrapped here.
	return ok
}

// queenMark is Q if the grid has one. Otherwise it is the rarer of two marks, or the only one that
// cannot be an empty square.
func queenMark(at start, rows []string) (byte, error) {
	var counts [256]int
	for _, row := range rows {
		for _, mark := range []byte(row) {
			counts[mark]++
		}
	}
	var marks, candidates, odd []byte
	for mark := byte(' '); mark < 127; mark++ {
		if counts[mark] == 0 {
			continue
		}
		if marks = append(marks, mark); strings.IndexByte(drawing.Empties, mark) < 0 {
			candidates = append(candidates, mark)
		}
		if strings.IndexByte(drawing.Common, mark) < 0 || mark == '1' || mark == '@' && counts[mark] <= len(rows) {
			odd = append(odd, mark)
		}
	}
	switch {
	case counts[drawing.Queen] > 0 && odd == nil, len(marks) == 1 && marks[0] != '1':
		return drawing.Queen, nil
	case counts[drawing.Queen] > 0 && counts['1'] > 0 && len(odd) == 1 && len(marks) == 2 && counts['1'] > counts[drawing.Queen]:
		return drawing.Queen, nil
	case counts[drawing.Queen] == 0 && len(marks) == 2:
		return slices.MinFunc(marks, func(x, y byte) int { return cmp.Or(counts[x]-counts[y], int(y)-int(x)) }), nil
	case len(candidates) == 1:
		return candidates[0], nil
	}
	return 0, &DoubtError{Line: at.Number, Signs: true, Cause: fmt.Sprintf("the grid that starts here has the signs %q, and more than one may be a queen", candidates)}
}

// bitMarks returns those of numbers that are all 0 or 1, or else "".
func bitMarks(numbers []int) string {
	if slices.ContainsFunc(numbers, func(number int) bool { return uint(number) > 1 }) {
		return ""
	}
	marks := make([]byte, len(numbers))
	for i, number := range numbers {
		marks[i] = '0' + byte(number)
	}
	return string(marks)
}

// flatRows returns those of a whole matrix in one list, or nil.
func flatRows(numbers []int) []string { return drawing.Flat(bitMarks(numbers)) }
