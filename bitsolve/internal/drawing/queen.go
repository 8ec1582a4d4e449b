package drawing

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// QueenMark returns the mark of the queens in a solution. It is Queen if the grid has one. Otherwise it is
// the rarer of two marks, or the only one that cannot be an empty square. If several could be, it is 0, and
// candidates has them. It is Missing if a square has no value.
func QueenMark(rows []string) (mark byte, candidates string) {
	var counts [128]int
	for _, row := range rows {
		for _, mark := range []byte(row) {
			counts[mark%128]++
		}
	}
	var room [8]byte
	marks, odd := room[:0], 0
	for mark := byte(' '); mark < 127; mark++ {
		if counts[mark] == 0 {
			continue
		}
		if marks = append(marks, mark); strings.IndexByte(Empties, mark) < 0 {
			candidates += string(mark)
		}
		if !isCommon[mark] || mark == '1' || mark == '@' && counts[mark] <= len(rows) {
			odd++
		}
	}
	switch missing := counts[Missing] + counts[None]; {
	case missing > 0 && (len(marks) > 2 || missing <= len(rows)): // or else that is how an empty square is written
		return Missing, ""
	case counts[Queen] > 0 && odd == 0, len(marks) == 1 && marks[0] != '1':
		return Queen, ""
	case counts[Queen] > 0 && len(marks) == 2 && counts['1'] > counts[Queen]:
		return Queen, ""
	case counts[Queen] == 0 && len(marks) == 2:
		return slices.MinFunc(marks, func(x, y byte) int { return cmp.Or(counts[x]-counts[y], int(y)-int(x)) }), ""
	case len(candidates) == 1:
		return candidates[0], ""
	}
	return 0, candidates
}

// Squares returns the row and the column of each that has a mark, in reading order.
func Squares(rows []string, mark byte) (squares [][2]int) {
	for row, marks := range rows {
		for col := strings.IndexByte(marks, mark); col >= 0; {
			squares = append(slices.Grow(squares, len(rows)-row), [2]int{row, col})
			gap := strings.IndexByte(marks[col+1:], mark)
			if col += gap + 1; gap < 0 {
				break
			}
		}
	}
	return squares
}

// Marked returns the rows of the largest square that numbers fill, with a queen for each that isQueen.
func Marked(numbers []int, isQueen func(int) bool) []string {
	n := int(math.Sqrt(float64(len(numbers))))
	marks := make([]byte, n*n)
	for i := range marks {
		if marks[i] = '.'; isQueen(numbers[i]) {
			marks[i] = Queen
		}
	}
	rows := make([]string, n)
	for all, row := string(marks), 0; row < n; row++ {
		rows[row] = all[row*n:][:n]
	}
	return rows
}
