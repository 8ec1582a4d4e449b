package scan

import (
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A number such as 2413 may be a board with a digit for each queen, one queen of a large board, an index or a
// total. This file has the part of the sniffer that tells them apart.

// strayDigits counts the digits that keep a number from being a permutation: those that are too large for
// a board with a queen for each, and those that come again. Under 4 or over 10 digits, all of them do.
func strayDigits(digits []int) (large, repeated int) {
	if len(digits) < 4 || len(digits) > 10 {
		return 10, 10
	}
	for i, digit := range digits {
		if digit > len(digits) {
			large++
		} else if slices.Contains(digits[:i], digit) {
			repeated++
		}
	}
	return large, repeated
}

// nearlyPermutation is true of 15863725, which may be a wrong board, and false of most totals.
func nearlyPermutation(digits []int) bool {
	large, repeated := strayDigits(digits)
	return large+repeated <= 1 && (large == 0 || len(digits) > 5)
}

// digitBoardsAhead counts the lines from here, with one label and one number each, that look like boards. It is 0
// if they are so few that the numbers are more likely the columns of one large board.
func (s *scanner) digitBoardsAhead(at *line) (boards int) {
	width := len(text.Digits(at.body))
	lines := s.alike(24, func(_ int, next *line) bool {
		digits := text.Digits(next.body)
		if digits == nil || next.family != at.family {
			return false
		} else if large, _ := strayDigits(digits); nearlyPermutation(digits) || large == 0 && len(digits) == width {
			boards++
		}
		return true
	})
	if s.Layout == "vertical" || lines >= 8 && 3*boards < 2*lines {
		return 0
	}
	return boards
}

func (s *scanner) isDigitBoard(at *line) bool {
	digits, next := text.Digits(at.body), s.peek(1)
	large, repeated := strayDigits(digits)
	isLast, named := next.Text == "", oneSolution().MatchString(at.Label)
	alone, known := isLast && s.count == 0, s.labels["digits"+at.family]
	switch {
	case len(digits) == 1:
		return digits[0] <= 1 && at.Tags == 0 && s.isOneSquare(at, digits[0])
	case len(digits) < 4:
		return digits != nil && alone && at.Label == ""
	case isLast && s.count > 0 && slices.Equal(at.numbers, []int{s.count}):
		return false
	case known || named && !s.guessing():
		return true
	case !named:
		return (large+repeated == 0 && (alone || next.family == at.family) || s.digitBoardsAhead(at) > 1) && !statisticWords().MatchString(at.Label)
	case large+repeated == 0, nearlyPermutation(digits) && len(digits) != 5: // 14200 is the total for n = 12
		return true
	}
	return large == 0 && (alone || at.Label != "" || digits[0] == 0) || len(text.Digits(next.body)) == len(digits) && s.digitBoardsAhead(at) > 0
}

// isOneSquare tells the solution for n = 1 from a 0 or 1 that is an index or a total.
func (s *scanner) isOneSquare(at *line, value int) bool {
	if size, _ := text.StatedSize(at.Label); size == 1 {
		return true
	}
	goesDown := s.latest.n == 4 && s.previous.n > 4 && value == 0
	numbered := oneSolution().MatchString(at.Label) && strings.ContainsAny(at.Label, "123456789") && at.Label[0] != '['
	beforeNext := s.alike(40, func(i int, next *line) bool {
		return i < 2 || !slices.Equal(next.numbers, []int{value + 1}) || !next.isBare()
	})
	if next := s.peek(1); len(next.values) == 1 && next.form[0] == '0' && next.values[0] > 1 && next.values[0] < 100 {
		return false // it is a queen of a column, or the label of a row
	}
	return (s.last.N <= 1 || s.stated.n == 1 || goesDown) && (at.Label == "" || numbered) && beforeNext == 40
}
