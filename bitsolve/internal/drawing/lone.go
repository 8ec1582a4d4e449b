package drawing

import (
	"slices"
	"strings"
)

// readLoneQueens takes lines that have one queen and nothing else. One such line is a board of
// one square. Several are a board with its empty squares left blank.
func (r *Reader) readLoneQueens(first string) (grid Grid, found bool, err error) {
	const mostRows = 4096
	grid.Start, _ = r.in.Peek(0)
	sign := strings.TrimSpace(first)
	var indents []int
	for at := range mostRows {
		line, more := r.in.Peek(at)
		if !more || strings.TrimSpace(line.Text) != sign {
			break
		}
		indents = append(indents, strings.Index(line.Text, sign))
	}
	n, isQueen := len(indents), r.Marks(sign) == "Q"
	if next, _, _ := r.in.PeekFilled(1); n < 4 && isQueen && (n > 1 || strings.TrimSpace(next.Text) == sign && next.Text != grid.Start.Text) {
		return grid, false, next.Errorf("another row of one square: write empty squares as . or _")
	}
	switch {
	case n < 4 && isQueen:
		r.in.Skip(1)
		grid.Rows = []string{"Q"}
		return grid, true, nil
	case n < 4 || strings.ContainsAny(sign, Empties+"1"):
		return grid, false, nil
	}
	left, pitch := slices.Min(indents), 0
	for _, indent := range indents {
		for rest := indent - left; rest != 0; {
			pitch, rest = rest, pitch%rest
		}
	}
	for _, indent := range indents {
		column := (indent - left) / max(pitch, 1)
		if column >= n {
			return grid, false, TooShort(grid.Start, column+1, n)
		}
		grid.Rows = append(grid.Rows, strings.Repeat(".", column)+"Q"+strings.Repeat(".", n-1-column))
	}
	r.in.Skip(n)
	return grid, true, nil
}
