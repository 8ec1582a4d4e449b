package puzzle

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

var sizeLine = text.Pattern(`(?i)^(?:(?:letting )?(?:n|size)\s*[=:]\s*)?([1-9]\d{0,3})(?:\s*[ x×]\s*(\d+))?[;,]*$`)

// sizeOfGrid returns the number on a line such as "8", "8 8" or "n = 8" that has a grid below it, or else 0.
func (src *source) sizeOfGrid(line text.Line) int {
	match := sizeLine().FindStringSubmatch(content(line))
	if match == nil || match[2] != "" && match[2] != match[1] {
		return 0
	}
	size, _ := strconv.Atoi(match[1])
	next, _, _ := src.PeekFilled(1)
	if src.grids.WidthAfter() == 0 && strings.Trim(src.grids.Marks(content(next)), "01") == "" && text.Ruler(next.Text) == 0 {
		return 0
	}
	return size
}

// readGrid reads a board drawn square by square, or in FEN. It returns nil if none starts here.
func readGrid(src *source) (*Puzzle, error) {
	first, _ := src.Peek(0)
	size := src.sizeOfGrid(first)
	if size > 0 {
		src.Skip(1)
	}
	for line, more := src.Peek(0); more; line, more = src.Peek(0) {
		grid, found, err := src.nextGrid(line)
		switch {
		case err != nil:
			return nil, err
		case found && size > 0 && size != len(grid.Rows):
			return nil, first.Errorf("this may be the size, %d, but the grid on line %d has %d columns", size, line.Number, len(grid.Rows))
		case found:
			p, err := src.puzzleOf(grid)
			if err != nil {
				return nil, line.Errorf("%w", err)
			}
			return p, src.passRest(grid)
		case size == 0:
			return nil, nil
		}
		if err := src.passOver(line); err != nil {
			return nil, err
		}
	}
	return nil, first.Errorf("no grid follows this size")
}

func (src *source) nextGrid(line text.Line) (grid drawing.Grid, found bool, err error) {
	if rows, found := drawing.FEN(content(line)); found {
		src.Skip(1)
		return drawing.Grid{Start: line, Rows: rows}, true, nil
	}
	if content(line) == "#" && !strings.Contains(line.Text, "\t") { // an empty comment, unless it is all there is
		if _, _, more := src.PeekFilled(1); more {
			return grid, false, nil
		}
	}
	return src.grids.Read(line.Text)
}

// passRest allows remarks after a grid, and the 0 with which contests end their input.
func (src *source) passRest(grid drawing.Grid) error {
	n, startsBlank := len(grid.Rows), strings.TrimSpace(grid.Rows[0]) == ""
	for line, more := src.Peek(0); more; line, more = src.Peek(0) {
		rest := content(line)
		marks := src.grids.Marks(rest)
		switch {
		case src.sizeOfGrid(line) > 0:
			return line.Errorf("another puzzle starts here; give one at a time")
		case rest == "0" || rest == "0 0":
		case len(marks) > 1 && strings.Trim(marks, "-+") != "" && (marks[0] != '_' || !drawing.IsRule(rest) || len(marks) == n),
			len(marks) == 1 && marks != "-" && strings.Count(line.Text, ",")+strings.Count(line.Text, ";")+strings.Count(line.Text, "\t") > 0,
			startsBlank && strings.ContainsAny(line.Text, ",;\t") && strings.Trim(rest, ",; \t\"") == "":
			return line.Errorf("the grid has more rows than its %d columns; give one puzzle at a time", n)
		case keyed().MatchString(rest) && !sizeLine().MatchString(rest) || fact().MatchString(rest):
			return line.Errorf("a grid cannot be combined with %.40q", rest)
		}
		if err := src.passOver(line); err != nil {
			return err
		}
	}
	return nil
}

func (src *source) puzzleOf(grid drawing.Grid) (*Puzzle, error) {
	p, err := New(len(grid.Rows))
	if err != nil {
		return nil, err
	}
	stars := 0
	for row, marks := range grid.Rows {
		for col, mark := range []byte(marks) {
			switch mark {
			case drawing.Queen:
				err = p.Place(row, col)
			case drawing.Blocked, '#':
				err = p.Block(row, col)
			case '*':
				stars, err = stars+1, p.Block(row, col)
			case '.', '_', '-', drawing.Blank, drawing.None, '0':
			case drawing.Missing:
				err = fmt.Errorf("the value of square [%d, %d] is missing", row, col)
			default:
				err = fmt.Errorf("%w: %q is not a square: use Q for a queen, . or _ for free, and x or # for blocked", ErrSigns, mark)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	// Some contests mark free squares with a star, and some people queens.
	if 2*stars > p.n*p.n || stars == p.n && p.n > 3 && isSolution(grid.Rows, '*') {
		return nil, fmt.Errorf("%w: * may be blocked, free or a queen", ErrSigns)
	}
	return p, nil
}

func isSolution(rows []string, queen byte) bool {
	b := make(board.Board, len(rows))
	for row, marks := range rows {
		b[row] = strings.IndexByte(marks, queen)
	}
	return board.Verify(b) == nil
}
