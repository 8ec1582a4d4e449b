// Package drawing reads boards that are drawn square by square, for solutions and puzzles alike.
// It finds the rows and the mark on each square, and leaves what most marks mean to its caller.
//
// A mark is one byte that stands for what is drawn on a square. Characters with the same meaning get the
// same mark: ♛ and q are both Queen.
package drawing

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/nqueens/bitsolve/internal/text"
)

// Marks with a meaning of their own.
const (
	Queen   = 'Q'
	Pawn    = 'P'
	Blocked = 'x'
	Blank   = ' ' // a cell with nothing in it
	Missing = '~' // NaN or the like
	None    = '^' // which Python programs also use for an empty square
	unknown = '?'
)

const (
	// Empties never stand for a queen beside another mark.
	Empties = " ._-0"
	// Common marks are all that a row needs to be taken for one.
	Common = Empties + "QPx#*o+@1~^"
)

// Signs holds what the user says some signs mean.
type Signs struct {
	Queens string
	// Blocked, unless empty, also makes every sign that it and Queens lack a free square.
	Blocked string
}

// markOf returns 0 for what cannot be a square.
func (s Signs) markOf(r rune) byte {
	switch {
	case s.Queens != "" && strings.ContainsRune(s.Queens, r):
		return Queen
	case s.Blocked != "" && strings.ContainsRune(s.Blocked, r):
		return Blocked
	}
	mark := usualMark(r)
	if s.Blocked != "" && mark != Queen && mark != 0 {
		return '.'
	}
	return mark
}

func usualMark(r rune) byte {
	switch r {
	case '.', '_', '-', '0', '1', '#', '*', '+', '@':
		return byte(r)
	case 'Q', 'q', '♛', '♕', '👑', '👸':
		return Queen
	case 'P', 'p', '♟', '♙':
		return Pawn
	case 'x', 'X', '×', '✗', '❌':
		return Blocked
	case '·', '⋅', '∙', '・', '□', '▢', '◻', '☐', '⬜', '⬛', '◼', '░', '▒', '▓', '＿', '口':
		return '.'
	case 'o', 'O', '○', '◯':
		return 'o'
	case '●', '•', '■', '█', '★':
		return '@'
	}
	switch {
	case r < utf8.RuneSelf && (unicode.IsLetter(r) || r == '&' || r == '$'):
		return byte(r)
	case r >= utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsSymbol(r)) && !isBoxDrawing(r):
		return unknown
	}
	return 0
}

func isBoxDrawing(r rune) bool { return '─' <= r && r <= '╿' }

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '"' || r == '\'' || r == '\uFE0F' || r == '\uFE0E'
}

// Cell returns the mark in a cell of a table or an item of a list, or 0 if it holds no square.
func (s Signs) Cell(cell string) byte {
	cell = strings.TrimFunc(cell, isPadding)
	if value, length, whole := text.Number(cell); whole && length == len(cell) && length > 1 && cell[1] == '.' && value <= 1 {
		cell = cell[:1]
	}
	switch r, size := utf8.DecodeRuneInString(cell); {
	case size == 0:
		return Blank
	case size == len(cell):
		return s.markOf(r)
	case strings.EqualFold(cell, "true"):
		return s.markOf('1')
	case strings.EqualFold(cell, "false"):
		return s.markOf('0')
	case cell == "None":
		return None
	case text.MissingLength(cell) == len(cell):
		return Missing
	}
	return 0
}

// Marks returns those of squares that stand side by side, as in ".Q.." or "0 1 0 0", or else "".
func (s Signs) Marks(row string) string {
	if s == (Signs{}) && strings.Trim(row, ".Q") == "" {
		return row
	}
	if strings.Contains(row, "0.") || strings.Contains(row, "alse") || strings.ContainsAny(row, "NnA") {
		if marks := s.cells(strings.Fields(row)); marks != "" {
			return marks
		}
	}
	marks := make([]byte, 0, len(row))
	for _, r := range row {
		if r == ' ' || r == ',' || r == ';' || r == '|' || r != '0' && isPadding(r) {
			continue
		}
		mark := s.markOf(r)
		if mark == 0 {
			return ""
		}
		marks = append(marks, mark)
	}
	return mostlyCommon(marks)
}

func (s Signs) cells(cells []string) string {
	marks := make([]byte, len(cells))
	for i, cell := range cells {
		if marks[i] = s.Cell(cell); marks[i] == 0 {
			return ""
		}
	}
	return mostlyCommon(marks)
}

var isCommon = func() (common [256]bool) {
	for _, mark := range []byte(Common) {
		common[mark] = true
	}
	return common
}()

// mostlyCommon tells a row with an odd sign for its queen, or a slip, from a word.
func mostlyCommon(marks []byte) string {
	odd, filled := 0, 0
	for _, mark := range marks {
		if !isCommon[mark] {
			odd++
		} else if mark != 'o' && mark != Blocked && mark != Queen && mark != Pawn {
			filled++
		}
	}
	if odd > 0 && (4*odd > len(marks)+1 || filled < 2) {
		return ""
	}
	return string(marks)
}
