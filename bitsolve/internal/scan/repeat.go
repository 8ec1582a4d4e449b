package scan

import (
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A model is the first line of the last board. Most boards differ from the one before only in their digits or in
// where their Q stands. Reading those by the model gives what the readers would, in a fraction of the time.
type model struct {
	text       string
	skip, step int    // how many numbers come before those of the queens, and how many each queen has
	cells      string // for a drawing: the signs for an empty square and for a queen
	lines      int    // that a board has
	values     []int  // of the next board, and room for those of a few more
}

// learn makes a model of the line on which a board started, if the model reads that line as the readers did.
func (m *model) learn(first string, b *Board) {
	if b.N < 4 || b.Columns == nil || b.stated != 0 || b.heading != "" {
		return
	}
	*m = model{text: text.Model(first), step: 1, lines: 1}
	if b.drawn {
		if m.text, m.cells = first, "01"; strings.Contains(first, "Q") {
			m.cells = ".Q"
		}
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

// columns turns the values into those of so many rows of a board like b. It returns nil if they do not fit.
func (m *model) columns(rows int, b *Board) []int {
	values, base := m.values, b.Base
	if uint(m.skip) > 1 || len(values) != m.skip+m.step*rows {
		return nil
	} else if b.drawn {
		base = 0
	}
	for row := 0; row < rows && m.skip+m.step+base > 1; row++ {
		if queen := values[m.skip+m.step*row:]; m.step == 2 && queen[0] != row+base {
			return nil
		}
		values[row] = values[m.skip+m.step*row+m.step-1] - base
	}
	m.values = values[rows:]
	return values[:rows:rows]
}

// readByModel takes the board ahead if it is like the last. Columns that count up may head a table, and those that
// do not add up as a permutation does may be a row of a matrix, or have another base: the sniffer gets those.
func (s *scanner) readByModel(first *text.Line) (took bool, err error) {
	m, b := &s.model, &s.last
	if m.values = m.values[:0]; m.text == "" {
		return false, nil
	} else if cap(m.values) <= 2*b.N {
		m.values = make([]int, 0, 4*b.N+1000)
	}
	alike := first.Tags == 0 && !first.Cut && m.add(first.Text, b.N)
	for i := 1; i < m.lines && alike; i++ {
		next, _ := s.in.PeekAsIs(i)
		alike = next.Tags == 0 && m.add(next.Text, b.N)
	}
	columns, sum := m.columns(b.N, b), 0
	for _, column := range columns {
		sum += column
	}
	if !alike || sum != b.N*(b.N-1)/2 || countsUp(columns) {
		return false, nil
	}
	s.in.Skip(m.lines)
	b.Line, b.Columns, b.Queens, b.Flaw, b.index = first.Number, columns, nil, nil, b.index+1
	return true, s.found(b)
}
