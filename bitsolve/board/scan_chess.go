package board

import (
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

var chessSquare = text.Pattern(`^(?:[QD♛♕]|q)?([a-zA-Z])([1-9]\d?)$`)

// chessSquares returns a rank and a file, from 1, for each square of a line that has nothing else.
func chessSquares(body string) (numbers []int) {
	for _, name := range strings.FieldsFunc(withoutComment(body), func(r rune) bool { return strings.ContainsRune(" \t\u00a0,;.-|[](){}\"'", r) }) {
		match := chessSquare().FindStringSubmatch(name)
		if match == nil {
			return nil
		}
		rank, _ := strconv.Atoi(match[2])
		numbers = append(numbers, rank, int(match[1][0]|' '-'a')+1)
	}
	return numbers
}

// readChess takes a board on one line, or a square on each. Rank 1 is the bottom row.
func (s *scanner) readChess(at start) (bool, error) {
	const mostQueens = 100
	numbers, lines := chessSquares(at.body), 1
	for oneEach := len(numbers) == 2; oneEach && lines <= mostQueens; lines++ {
		line, _ := s.in.Peek(lines)
		next := chessSquares(splitLabel(line).body)
		if len(next) != 2 {
			break
		}
		numbers, at.label = append(numbers, next...), ""
	}
	n := len(numbers) / 2
	heading := text.Ruler(at.body) > 0
	next, _, _ := s.in.PeekFilled(1)
	if at.Cut || heading && numbersOf(next.Text) != nil || n < 4 && (s.guessing() || n == 0) || heading && numbers[1] > n { // such as q1 q2 q3 q4
		return false, nil
	}
	s.in.Skip(lines)
	for i := 0; i < len(numbers); i += 2 {
		numbers[i] = n + 1 - numbers[i]
	}
	f := s.pairs(at, LayoutChess, func(i int) int { return numbers[i] }, n, OneBased)
	if f.ruler = heading; f.Fault != nil && s.guessing() && spansSeveral(numbers) {
		return true, doubt(at.Number, "these squares may be a wrong board, or several boards", LayoutChess)
	}
	return true, s.emit(f)
}

// spansSeveral is true if the files are at most half as many as the queens.
func spansSeveral(numbers []int) bool {
	files := 0
	for i := 1; i < len(numbers); i += 2 {
		files = max(files, numbers[i])
	}
	return files > 3 && 4*files <= len(numbers)
}
