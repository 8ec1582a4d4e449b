package board

import (
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// digitsOf returns those of a text that has nothing else, or nil.
func digitsOf(body string) (digits []int) {
	for _, c := range []byte(strings.Trim(withoutComment(body), " \t\"',;")) {
		if c-'0' > 9 {
			return nil
		}
		digits = append(digits, int(c-'0'))
	}
	return digits
}

// onBoard reports whether all but one of some digits could be columns.
func onBoard(digits []int) bool {
	off := 0
	for _, digit := range digits {
		if digit > len(digits) {
			off++
		}
	}
	return len(digits) > 3 && len(digits) <= 10 && (off == 0 || off == 1 && len(digits) > 5)
}

// startsDigitBoards tells 2413 and 0100 from the column of one queen on a large board.
func startsDigitBoards(in *text.Lines, at start) bool {
	digits := digitsOf(at.body)
	for ahead, place := 0, 0; ahead < 3 && len(digits) > 2; ahead++ {
		var line text.Line
		var found bool
		if line, place, found = in.PeekFilled(place + 1); found && digitsOf(splitLabel(line).body) != nil && len(digitsOf(splitLabel(line).body)) != len(digits) {
			return onBoard(digits) && len(digits) > 5
		}
	}
	return onBoard(digits) || len(digits) > 2 && strings.Trim(at.body, "01 ") == ""
}

var oneSolutionLabel = text.Pattern(`(?i)^(solution|board|answer|queens|q|x)?\W*\d*\W*$`)

// readLoneNumber takes a line with one number. That is a board with a digit for each queen,
// or else a size, an index or a total.
func (s *scanner) readLoneNumber(at start) (bool, error) {
	digits := digitsOf(at.body)
	if digits == nil || at.Cut {
		return false, nil
	}
	value, _ := strconv.Atoi(strings.Trim(withoutComment(at.body), " \t\"',;"))
	if !s.isDigitBoard(at, digits, value) {
		if at.label == "" && len(digits) > 10 {
			return false, nil
		}
		s.loneNumber, s.loneLine = value, at.Number
		return s.readProse(at)
	}
	s.in.Skip(1)
	return true, s.emitColumns(at, LayoutDigits, digits)
}

func (s *scanner) isDigitBoard(at start, digits []int, value int) bool {
	next, _, more := s.in.PeekFilled(1)
	amongLike := s.last.layout == LayoutDigits && s.last.n == len(digits) && skeleton(s.last.label) == skeleton(at.label)
	named := oneSolutionLabel().MatchString(at.label)
	switch {
	case !s.guessing() && s.opts.Layout != LayoutDigits && len(digits) > 1:
		return false
	case len(digits) == 1:
		return value <= 1 && (at.label == "" || named && strings.ContainsAny(at.label, "123456789") && at.label[0] != '[') && (value == 0 || s.boards != 1 || s.last.n == 1) && !s.countsOn(value)
	case s.solves(digits):
		return named || amongLike || s.boards == 0 && !more || skeleton(splitLabel(next).label) == skeleton(at.label)
	case value == s.boards && s.boards > 0 && (!more || !amongLike):
		return false
	case len(digits) < 4:
		return at.label == "" && (amongLike || s.boards == 0 && (!more || digits[0] == 0))
	case amongLike || !s.guessing():
		return named || amongLike
	}
	// A bare number before boards of another layout may be their total.
	return named && onBoard(digits) && (at.label != "" || !more || digits[0] == 0 || len(digitsOf(next.Text)) == len(digits) || isNearlyPermutation(digits) && len(digits) != 5)
}

// countsOn reports whether the next number stands alone on a line not far ahead: then both are indices.
func (s *scanner) countsOn(value int) bool {
	for at := 2; at < 80; at++ {
		if line, _ := s.in.Peek(at); strings.TrimSpace(line.Text) == strconv.Itoa(value+1) {
			return true
		}
	}
	return false
}

func isNearlyPermutation(digits []int) bool {
	distinct := map[int]bool{}
	for _, digit := range digits {
		distinct[digit] = true
	}
	return onBoard(digits) && len(distinct) >= len(digits)-1
}
