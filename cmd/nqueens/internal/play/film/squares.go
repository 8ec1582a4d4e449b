package film

import (
	"fmt"

	"github.com/dustin/go-humanize/english"
)

// A square is row × n + column. In a sentence it stands as {s12}, which the page turns into a name such as b4.
type square int

func (s square) String() string { return fmt.Sprintf("{s%d}", int(s)) }

// A row stands in a sentence as {r0}, which the page turns into the label that the row has on the board.
type row int

func (r row) String() string { return fmt.Sprintf("{r%d}", int(r)) }

// A grid is the size of a board.
type grid int

func (n grid) at(r row, col int) square { return square(int(r)*int(n) + col) }
func (n grid) rowOf(s square) row       { return row(int(s) / int(n)) }
func (n grid) colOf(s square) int       { return int(s) % int(n) }

func (n grid) squaresOf(r row) []square {
	squares := make([]square, n)
	for col := range squares {
		squares[col] = n.at(r, col)
	}
	return squares
}

// queensOn takes a column for each of the top rows.
func (n grid) queensOn(columns []int) []square {
	queens := make([]square, len(columns))
	for r, col := range columns {
		queens[r] = n.at(row(r), col)
	}
	return queens
}

// lineOf returns "row", "column" or "diagonal" for two squares that share one, and otherwise "".
func (n grid) lineOf(a, b square) string {
	down, right := int(n.rowOf(a)-n.rowOf(b)), n.colOf(a)-n.colOf(b)
	switch {
	case down == 0:
		return "row"
	case right == 0:
		return "column"
	case down == right || down == -right:
		return "diagonal"
	}
	return ""
}

// attackers returns the queens of other rows that attack a square.
func (n grid) attackers(s square, queens []square) (found []square) {
	for _, queen := range queens {
		if line := n.lineOf(s, queen); line != "" && line != "row" {
			found = append(found, queen)
		}
	}
	return found
}

// some writes a number with its noun, as in "no queens", "1 queen" and "2 queens".
func some(count int, noun string) string {
	if count == 0 {
		return "no " + english.PluralWord(0, noun, "")
	}
	return english.Plural(count, noun, "")
}

func pairs(count int) string { return some(count, "attacking pair") }
