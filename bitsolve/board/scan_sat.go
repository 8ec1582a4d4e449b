package board

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/drawing"
)

// readModel takes the lines on which a SAT solver gives its model.
func (s *scanner) readModel(at start) (bool, error) {
	if !strings.HasPrefix(at.Text, "v ") || numbersOf(at.Text[2:]) == nil {
		return false, nil
	}
	s.numbers.Clear()
	for line, goesOn := at.Line, false; goesOn || strings.HasPrefix(line.Text, "v "); line, _ = s.in.Peek(0) {
		if _, err := addNumbers(&s.numbers, strings.TrimPrefix(line.Text, "v "), false); err != nil {
			return true, line.Errorf("%w", err)
		} else if s.numbers.Len() > MaxScanN {
			return true, errTooLarge(at.Number)
		}
		s.in.Skip(1)
		_, more := s.in.Peek(0)
		if goesOn = line.Cut; !more || s.numbers.At(s.numbers.Len()-1) == 0 {
			break
		}
	}
	literals := s.numbers.Take()
	if !isModel(literals) {
		return true, doubt(at.Number, "this model does not give every variable, in order")
	}
	return true, s.emitModel(at, literals)
}

// isModel reports whether numbers are 1, 2, 3 and so on, mostly negative, and perhaps a last 0.
func isModel(numbers []int) bool {
	negative := 0
	for i, number := range numbers {
		if number == -(i + 1) {
			negative++
		} else if number != i+1 && (number != 0 || i < len(numbers)-1) {
			return false
		}
	}
	return negative > 3
}

// emitModel takes a variable for each square, row by row. An encoding may add others after those, and
// then the model does not say where the board ends.
func (s *scanner) emitModel(at start, literals []int) error {
	marks := make([]byte, 0, len(literals))
	for _, literal := range literals {
		if literal != 0 {
			marks = append(marks, ".Q"[min(max(literal, 0), 1)])
		}
	}
	rowsOf := func(n int) (rows []string) {
		for row := range slices.Chunk(marks[:n*n], n) {
			rows = append(rows, string(row))
		}
		return rows
	}
	n := int(math.Sqrt(float64(len(marks))))
	if n*n != len(marks) {
		return doubt(at.Number, fmt.Sprintf("this model has %d variables, which is not one for each square of a board", len(marks)))
	}
	return s.emitRows(at, LayoutSAT, rowsOf(n), func() error {
		if strings.Count(string(marks), string(drawing.Queen)) > n+2 {
			return doubt(at.Number, "this model may be a wrong board, or a smaller one and other variables", LayoutSAT)
		}
		return nil
	})
}
