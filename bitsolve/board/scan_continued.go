package board

import (
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

var (
	listHeading   = text.Pattern(`^\s*(\[\[\d+\]\])+\s*$`)
	columnHeading = text.Pattern(`(?i)^\s*(?:columns? (\d+)(?: (?:through|and) \d+)?:?|\[,(\d+)\](?:\s+\[,\d+\])*)\s*$`)
)

// readContinued takes the output of programs that break long lines, and say where each goes on.
func (s *scanner) readContinued(at start) (bool, error) {
	if listHeading().MatchString(at.Text) { // in R
		if next, _, _ := s.in.PeekFilled(1); strings.HasPrefix(strings.TrimSpace(next.Text), "[") && !listHeading().MatchString(next.Text) {
			s.in.Pass()
			return true, nil
		}
	}
	if at.label == "[1]" {
		return s.readVector(at)
	}
	if heading := columnHeading().FindStringSubmatch(at.Text); heading != nil && heading[1]+heading[2] == "1" {
		return s.readColumnGroups()
	}
	return false, nil
}

// readVector takes a vector in R, whose lines start with the index of their first number.
func (s *scanner) readVector(at start) (bool, error) {
	var numbers []int
	lines := 0
	for next := at; next.label == "["+strconv.Itoa(len(numbers)+1)+"]" && numbersOf(next.body) != nil && !next.Cut; {
		numbers, lines = append(numbers, numbersOf(next.body)...), lines+1
		line, _ := s.in.Peek(lines)
		next = splitLabel(line)
	}
	if lines < 2 {
		return false, nil
	}
	s.in.Skip(lines)
	return true, s.emitColumns(at, LayoutWrapped, numbers)
}

// readColumnGroups takes a matrix in MATLAB or R that is too wide, and comes some columns at a time.
func (s *scanner) readColumnGroups() (bool, error) {
	var rows [][]int
	var starts []start
	var groups, row, end int
	for line, at, found := s.in.PeekFilled(0); found; line, at, found = s.in.PeekFilled(at + 1) {
		next, heading := splitLabel(line), columnHeading().FindStringSubmatch(line.Text)
		if numbers := numbersOf(next.body); heading != nil && (groups == 0 || len(rows) > 0 && heading[1]+heading[2] == strconv.Itoa(len(rows[0])+1)) {
			groups, row = groups+1, 0
		} else if numbers == nil || line.Cut || groups > 1 && row == len(rows) {
			break
		} else if row++; groups == 1 {
			rows, starts = append(rows, numbers), append(starts, next)
		} else {
			rows[row-1] = append(rows[row-1], numbers...)
		}
		end = at + 1
	}
	switch {
	case groups < 2:
		s.in.Pass()
		return true, nil
	case row < len(rows):
		return false, starts[0].Errorf("the matrix that starts here lacks some rows of its last columns")
	}
	s.in.Skip(end)
	if marks := matrixRows(rows); marks != nil {
		return true, s.emitRows(starts[0], LayoutGrid, marks, nil)
	}
	for i, numbers := range rows {
		if err := s.emitColumns(starts[i], LayoutWrapped, numbers); err != nil {
			return true, err
		}
	}
	return true, nil
}

// matrixRows returns those of a square matrix of 0 and 1, or nil.
func matrixRows(rows [][]int) (marks []string) {
	for _, row := range rows {
		if marks = append(marks, bitMarks(row)); len(marks[len(marks)-1]) != len(rows) {
			return nil
		}
	}
	return marks
}
