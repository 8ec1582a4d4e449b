package drawing

import (
	"slices"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// loneSign is a line with one sign, after spaces and perhaps the number of its row.
var loneSign = text.Pattern(`^( *(\d+)[.:|]? |)\s*(?:["']|[|│] ?)?([^\s\d])\x{FE0F}?(?:["']| ?[|│])?\s*$`)

// loneQueens returns the rows of the lines ahead that have one queen and nothing else. One such line is a
// board of one square. Several are a board with its empty squares left blank.
func (r *Reader) loneQueens(start text.Line, first string) (rows []string, err error) {
	const mostRows = 4096
	head := loneSign().FindStringSubmatch(first)
	if head == nil {
		return nil, nil
	}
	sign := head[3]
	var indents []int
	for at, lastLabel := 0, 0; at < mostRows; at++ {
		line, _ := r.in.Peek(at)
		match := loneSign().FindStringSubmatch(line.Text)
		if match == nil || match[3] != sign || (match[1] == "") != (head[1] == "") {
			break
		}
		label, _ := strconv.Atoi(match[2])
		if match[1] != "" && at > 0 && label != lastLabel+1 && label != lastLabel-1 {
			break
		}
		indents, lastLabel = append(indents, strings.LastIndex(line.Text, sign)), label
	}
	n, mark := len(indents), r.Cell(sign)
	next, _, _ := r.in.PeekFilled(1)
	isLikeLast := r.lastWasLoose(sign)
	isComments := sign == "#" && head[1] == "" && n < 4 && !slices.ContainsFunc(indents, func(indent int) bool { return indent > 0 })
	switch {
	case n < 4 && mark == Queen && (n > 1 || head[1] != "" || strings.TrimSpace(next.Text) == sign && next.Text != start.Text):
		return nil, next.Errorf("another row of one square: write empty squares as . or _")
	case n < 4 && mark == Queen:
		return []string{"Q"}, nil
	case mark == 0 || strings.IndexByte(Empties, mark) >= 0 || isComments && !isLikeLast || n < 2 && !isLikeLast:
		return nil, nil
	case n < 4:
		return nil, start.Errorf("this may be a board with blank squares, but it has too few rows")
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
			return nil, TooShort(start, column+1, n)
		}
		rows = append(rows, strings.Repeat(".", column)+"Q"+strings.Repeat(".", n-1-column))
	}
	return rows, nil
}

// lastWasLoose reports whether the last grid had blanks at an edge, and this sign in its first row.
func (r *Reader) lastWasLoose(sign string) bool {
	return r.last != nil && r.loose && strings.Contains(r.last[0], sign)
}
