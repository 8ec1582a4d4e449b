// Package board holds N-Queens boards, checks them, and reads and writes them
// as text and pictures.
package board

import "fmt"

// A Board has one queen in each row: element r is the column of the queen in
// row r. Rows and columns count from 0, and the board's size is its length.
type Board []int

// A Square is a place on a board. Row 0 is at the top and column 0 on the left.
type Square struct {
	Row, Col int
}

// String returns the square as "(row,column)".
func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }
