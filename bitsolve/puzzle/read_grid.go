package puzzle

import (
	"strings"
	"unicode"
)

// readGrid reads a board typed as rows of squares.
func readGrid(src *source) (*Puzzle, error) {
	var p *Puzzle
	rows, lastLine := 0, 0
	for ; len(src.text) > 0; src.nextLine() {
		squares, err := gridRow(src)
		switch {
		case err != nil:
			return nil, err
		case squares == "":
			continue
		case p == nil:
			if p, err = New(len(squares)); err != nil {
				return nil, lineError(src.line, err)
			}
		case len(squares) != p.n:
			return nil, src.errorf("this row has %d squares, but the first has %d", len(squares), p.n)
		case rows == p.n:
			return nil, src.errorf("the grid has more rows than its %d columns", p.n)
		}
		for col, square := range squares {
			switch square {
			case 'Q':
				err = p.Place(rows, col)
			case 'x':
				err = p.Block(rows, col)
			}
			if err != nil {
				return nil, lineError(src.line, err)
			}
		}
		rows, lastLine = rows+1, src.line
	}
	if p == nil {
		return nil, src.errorf("no puzzle found: the grid has no squares")
	}
	if rows < p.n {
		src.line = lastLine
		return nil, src.errorf("the grid ends after %d rows, but has %d columns", rows, p.n)
	}
	return p, nil
}

// gridRow returns the squares of the current line, each as Q, x or a dot.
func gridRow(src *source) (string, error) {
	var squares strings.Builder
	for _, r := range string(src.peekLine()) {
		switch {
		case r == 'Q' || r == 'q':
			squares.WriteByte('Q')
		case r == 'x' || r == 'X' || r == '#':
			squares.WriteByte('x')
		case r == '.' || r == '_':
			squares.WriteByte('.')
		case !unicode.IsSpace(r) && !strings.ContainsRune(`,;|"`, r):
			return "", src.errorf("%q is not a square: use Q for a queen, . or _ for free, and x or # for blocked", r)
		}
	}
	return squares.String(), nil
}
