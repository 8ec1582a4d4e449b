package board

import (
	"errors"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// A nest makes boards of nested lists. An innermost list is a board, a pair or a row, and
// the list around pairs or rows is a board.
type nest struct {
	*scanner
	at    start // of the item that is being read
	depth int
	json  bool

	// The innermost list has numbers, which are in the scanner, or marks.
	listStart start
	marks     []byte

	// Pairs or rows that are waiting for the rest of their board.
	partStart start
	partDepth int // of the list around them
	pairs     text.Numbers
	rows      []string
}

const maxDepth = 16

var errMixture = errors.New("expected whole numbers, or squares such as Q and ., but found a mixture")

func (n *nest) empty() bool { return n.numbers.Len() == 0 && len(n.marks) == 0 }

func (n *nest) open() error {
	if !n.empty() || n.depth == maxDepth {
		return n.at.Errorf("a list opens where none can")
	}
	n.depth++
	return nil
}

func (n *nest) addNumber(value int32) error {
	switch count := n.numbers.Len(); {
	case len(n.marks) > 0 && value == 0:
		return n.addMark('0')
	case len(n.marks) > 0:
		return n.at.Errorf("%w", errMixture)
	case count == 0:
		n.listStart = n.at
	case count == MaxScanN:
		return errTooLarge(n.at.Number)
	}
	n.numbers.Add(value)
	return nil
}

func (n *nest) addMark(mark byte) error {
	if count := n.numbers.Len(); count > 0 { // as in [0, 0, 'Q', 0]
		if n.marks = []byte(bitMarks(n.numbers.Take())); len(n.marks) != count {
			return n.at.Errorf("%w", errMixture)
		}
	} else if len(n.marks) == 0 {
		n.listStart = n.at
	} else if len(n.marks) == MaxScanN {
		return errTooLarge(n.at.Number)
	}
	n.marks = append(n.marks, mark)
	return nil
}

// addString takes a square, or a whole row.
func (n *nest) addString(item string) (took bool, err error) {
	if mark := n.grids.Cell(item); mark != 0 && (mark > '1' || mark < '0') {
		return true, n.addMark(mark)
	}
	if value, length, whole := text.Number(item); whole && length == len(item) && (length < 3 || item[0] > '1') {
		return true, n.addNumber(value)
	}
	marks := n.grids.Marks(item)
	if marks == "" || !n.empty() {
		return false, nil
	}
	return true, n.addRow(n.at, marks, n.depth)
}

// endList ends the innermost list, or a row of it. around is the depth of the list that holds that.
func (n *nest) endList(around int) error {
	switch count := n.numbers.Len(); {
	case len(n.marks) > 0:
		marks := string(n.marks)
		n.marks = n.marks[:0]
		return n.addRow(n.listStart, marks, around)
	case count == 0:
		return nil
	case count == 2:
		first, second := n.numbers.At(0), n.numbers.At(1)
		n.numbers.Clear()
		return n.addPair(int32(first), int32(second), around)
	}
	numbers := n.numbers.Take()
	if marks := bitMarks(numbers); len(marks) > 2 {
		return n.addRow(n.listStart, marks, around)
	}
	if n.pairs.Len() > 0 {
		return n.at.Errorf("expected a pair such as (0,1)")
	}
	if err := n.endParts(); err != nil {
		return err
	}
	return n.emitColumns(n.listStart, n.layout(), numbers)
}

func (n *nest) addPair(row, column int32, around int) error {
	switch {
	case n.rows != nil:
		return n.at.Errorf("expected a row of squares")
	case n.pairs.Len() == 0:
		n.partStart, n.partDepth = n.at, around
	case n.pairs.Len() == 2*MaxScanN:
		return errTooLarge(n.at.Number)
	}
	n.pairs.Add(row)
	n.pairs.Add(column)
	return nil
}

func (n *nest) addRow(at start, marks string, around int) error {
	switch {
	case n.pairs.Len() > 0:
		return at.Errorf("expected a pair such as (0,1)")
	case n.rows == nil:
		if n.partStart, n.partDepth = at, around; drawing.Flat(marks) != nil {
			return n.emitRows(at, n.layout(), drawing.Flat(marks), nil)
		}
	case len(marks) != len(n.rows[0]):
		return at.Errorf("this row has %d squares, but the grid that starts on line %d has %d", len(marks), n.partStart.Number, len(n.rows[0]))
	}
	if n.rows = append(n.rows, marks); len(n.rows) < len(marks) {
		return nil
	}
	rows := n.rows
	n.rows = nil
	return n.emitRows(n.partStart, n.layout(), rows, nil)
}

func (n *nest) close() error {
	n.depth--
	if err := n.endList(n.depth); err != nil || n.depth >= n.partDepth {
		return err
	}
	return n.endParts()
}

// endParts deals with pairs or rows, if any, that will get no more.
func (n *nest) endParts() error {
	defer n.pairs.Clear()
	rows, count := n.rows, n.pairs.Len()/2
	n.rows = nil
	switch {
	case len(rows) == 1 && digitsOf(rows[0]) != nil: // such as [0, 0, 0, 0], which was no matrix after all
		return n.emitColumns(n.partStart, n.layout(), digitsOf(rows[0]))
	case rows != nil:
		return drawing.TooShort(n.partStart.Line, len(rows[0]), len(rows))
	case count == 0:
		return nil
	case count == 1 && n.partStart.body[0] == '[' && n.partDepth == 0:
		return n.emitColumns(n.partStart, n.layout(), n.pairs.Take())
	case count == 1 && (n.pairs.At(0) != n.pairs.At(1) || n.pairs.At(0) > 1):
		return doubt(n.partStart.Number, "a lone pair is no board, but may be a part of one")
	case n.guessing() && count < 1<<20 && n.streak < 2 && n.rightInOtherBases(n.pairs.At, count):
		return doubt(n.partStart.Number, "these pairs are a wrong board, unless their rows and columns count from different numbers", n.layout())
	}
	return n.emitPairs(n.partStart, n.layout(), n.pairs.At, count)
}

func (n *nest) layout() Layout {
	if n.json {
		return LayoutJSON
	}
	return LayoutList
}
