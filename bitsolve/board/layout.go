package board

import (
	"fmt"
	"regexp"
)

// A Layout is a way in which text can hold boards. Its value is its name on the command line.
type Layout string

// The layouts, each with a way to write the board {1, 3, 0, 2} in it.
const (
	LayoutColumns  Layout = "columns"  // 1 3 0 2
	LayoutNumbered Layout = "numbered" // 7 1 3 0 2, where the first number is an index or the size
	LayoutWrapped  Layout = "wrapped"  // 1 3 and then 0 2, up to a blank line
	LayoutVertical Layout = "vertical" // a number on each line, or a board in each column of a table
	LayoutDigits   Layout = "digits"   // 2413
	LayoutPairs    Layout = "pairs"    // a row and a column on each line
	LayoutList     Layout = "list"     // [1, 3, 0, 2], (0,1) (1,3) …, queen(1,2) …, nested or not
	LayoutJSON     Layout = "json"     // {"x": [2, 4, 1, 3]}
	LayoutGrid     Layout = "grid"     // rows like .Q.., 0 1 0 0 or | |Q| | |
	LayoutChess    Layout = "chess"    // b4 d3 a2 c1
	LayoutFEN      Layout = "fen"      // 1Q2/3Q/Q3/2Q1
	LayoutSAT      Layout = "sat"      // v -1 2 -3 …, a variable for each square
)

// Layouts returns every layout.
func Layouts() []Layout {
	return []Layout{
		LayoutColumns, LayoutNumbered, LayoutWrapped, LayoutVertical, LayoutDigits, LayoutPairs,
		LayoutList, LayoutJSON, LayoutGrid, LayoutChess, LayoutFEN, LayoutSAT,
	}
}

// ScanOptions configures [Scan].
type ScanOptions struct {
	// Base is where numbers count from. If empty it is told from each board: one
	// with a 0 is 0-based, and one with an n but no 0 is 1-based.
	Base Base
	// Layout, unless empty, is the only one that is read, and no other reading is weighed against it.
	Layout Layout
	// Queens has signs that stand for a queen in a grid, besides the usual ones.
	Queens string
	// Pawns takes a grid with P among its queens for a [Position]. Otherwise that is an error.
	Pawns bool
	// Ignore, unless nil, matches lines to pass over whatever they hold.
	Ignore *regexp.Regexp
	// VerdictsOnly lets a right board of over 65,536 queens come without its Board. If it is written as columns, or as
	// pairs in the order of their rows, it then takes two bits of memory a queen, and may have up to [MaxVerdictN].
	// Unless it follows a formula, it also takes four bytes a number in [os.TempDir], or in memory if that has no room.
	VerdictsOnly bool
	// Summary, unless nil, is filled in when the sequence ends.
	Summary *ScanSummary
}

// A ScanSummary says how text was read.
type ScanSummary struct {
	// Layouts has those of the boards, in the order in which they first came.
	Layouts []Layout
	// PassedOver is the number of lines, other than blank ones, that were no part of a board.
	PassedOver int
}

// A DoubtError reports text that can be read in more than one way, or that may hold a board
// which cannot be read. A [ScanOptions] settles it: one of the Layouts if there are any, Queens
// if Signs is true, and otherwise Ignore.
type DoubtError struct {
	Line    int
	Cause   string
	Layouts []Layout
	Signs   bool
	// Size, unless 0, is that of the other boards, where one is shorter or longer and may be meant so.
	// Naming the one layout in Layouts lets the sizes differ.
	Size int
}

func (e *DoubtError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }
