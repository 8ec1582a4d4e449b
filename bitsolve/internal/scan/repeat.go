package scan

import (
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A model is the first line of the last board. Most boards differ from the one before only in their digits or in
// where their Q stands. Reading those by the model gives what the readers would, in a tenth of the time.
type model struct {
	text        string
	skip, step  int    // the numbers before those of the queens, and those of each queen
	cells       string // for a drawing: the signs for an empty square and for a queen
	lines       int
	values, all []int // room for a board's, and for the columns of the next few
}

// learn makes a model of the line on which a board started, if the model reads that line as the readers did.
func (m *model) learn(first string, b *Board) {
	if b.N < 4 || b.N > mostKept || b.Columns == nil || b.stated != 0 || b.heading != "" {
		return
	}
	*m = model{text: first, step: 1, lines: 1, values: m.values[:0], all: m.all}
	if b.drawn {
		m.cells = map[bool]string{true: ".Q", false: "01"}[strings.Contains(first, "Q")]
		if strings.Count(first, m.cells[1:]) == 1 {
			m.lines = b.N
		}
	}
	if m.add(first, b.N) && !b.drawn {
		m.step = max(1, min(2, len(m.values)/b.N))
		m.skip = len(m.values) - m.step*b.N
	}
	if rows := b.N / m.lines; !slices.Equal(m.columns(rows, b), b.Columns[:rows]) {
		m.text = ""
	}
}

// add takes the values of a line, if it is like the model.
func (m *model) add(line string, n int) (alike bool) {
	if m.cells != "" {
		m.values, alike = text.AppendMarked(m.values, line, m.text, m.cells, n)
	} else {
		m.values, alike = text.AppendLike(m.values, line, m.text)
	}
	return alike
}

// columns returns those of so many rows of a board like b, or nil if the values do not fit it.
func (m *model) columns(rows int, b *Board) []int {
	if uint(m.skip) > 1 || len(m.values) != m.skip+m.step*rows {
		return nil
	} else if len(m.all) < rows {
		m.all = make([]int, max(rows, 256))
	}
	columns, base := m.all[:rows:rows], b.Base
	if m.all = m.all[rows:]; b.drawn {
		base = 0
	}
	for row := range columns {
		queen := m.values[m.skip+m.step*row:]
		if columns[row] = queen[m.step-1] - base; uint(columns[row]) >= uint(b.N) || m.step == 2 && queen[0] != row+base {
			return nil
		}
	}
	return columns
}

// readByModel takes the board ahead if it is like the last. Columns that count up may head a table, and
// those that do not reach both edges may be a matrix or have another base.
func (s *scanner) readByModel(first text.Line) (took bool, err error) {
	m := &s.model
	if m.values = m.values[:0]; m.text == "" {
		return false, nil
	}
	for i, next := 0, first; i < m.lines; i++ {
		if i > 0 {
			next, _ = s.in.PeekAsIs(i)
		}
		if next.Tags != 0 || next.Cut || !m.add(next.Text, s.last.N) {
			return false, nil
		}
	}
	b := &s.last
	columns := m.columns(b.N, b)
	if columns == nil || countsUp(columns) || slices.Min(columns) > 0 || slices.Max(columns) < b.N-1 {
		return false, nil
	}
	s.in.Skip(m.lines)
	b.Line, b.Columns, b.Queens, b.Flaw = first.Number, columns, nil, nil
	return true, s.found(b)
}
