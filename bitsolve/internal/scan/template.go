package scan

import (
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A template is the first line of the last board. Most boards differ from the one before only in their digits or in
// where their Q stands. Reading those by the template gives what the readers would, in a fraction of the time.
type template struct {
	text       string
	skip, step int    // how many numbers come before those of the queens, and how many each queen has
	cells      string // for a drawing: the signs for an empty square and for a queen
	lines      int    // that a board has
	values     []int  // of the next board, and room for those of a few more
}

// learn makes a template of the line on which a board started, if the template reads that line as the readers did.
func (t *template) learn(first string, b *Board) {
	if b.N < 4 || b.Columns == nil || b.stated != 0 || b.heading != "" {
		return
	}
	*t = template{text: text.Template(first), step: 1, lines: 1}
	if b.drawn {
		if t.text, t.cells = first, "01"; strings.Contains(first, "Q") {
			t.cells = ".Q"
		}
		if strings.Count(first, t.cells[1:]) == 1 {
			t.lines = b.N
		}
	}
	if t.add(first, b.N) && !b.drawn {
		t.step = max(1, min(2, len(t.values)/b.N))
		t.skip = len(t.values) - t.step*b.N
	}
	if rows := b.N / t.lines; !slices.Equal(t.columns(rows, b), b.Columns[:rows]) {
		t.text = ""
	}
}

// add takes the values of a line, if it is like the template.
func (t *template) add(line string, n int) (alike bool) {
	if t.cells != "" {
		t.values, alike = text.AppendMarked(t.values, line, t.text, t.cells, n)
	} else {
		t.values, alike = text.AppendLike(t.values, line, t.text)
	}
	return alike
}

// columns turns the values into those of so many rows of a board like b. It returns nil if they do not fit.
func (t *template) columns(rows int, b *Board) []int {
	values, base := t.values, b.Base
	if uint(t.skip) > 1 || len(values) != t.skip+t.step*rows {
		return nil
	} else if b.drawn {
		base = 0
	}
	for row := 0; row < rows && t.skip+t.step+base > 1; row++ {
		if queen := values[t.skip+t.step*row:]; t.step == 2 && queen[0] != row+base {
			return nil
		}
		values[row] = values[t.skip+t.step*row+t.step-1] - base
	}
	t.values = values[rows:]
	return values[:rows:rows]
}

// readByTemplate takes the board ahead if it is like the last. Columns that count up may head a table, and those that
// do not add up as a permutation does may be a row of a matrix, or have another base: the sniffer gets those.
func (s *scanner) readByTemplate(first *text.Line) (took bool, err error) {
	t, b := &s.template, &s.last
	if t.values = t.values[:0]; t.text == "" {
		return false, nil
	} else if cap(t.values) <= 2*b.N {
		t.values = make([]int, 0, 4*b.N+1000)
	}
	alike := first.Tags == 0 && !first.Cut && t.add(first.Text, b.N)
	for i := 1; i < t.lines && alike; i++ {
		next, _ := s.in.PeekAsIs(i)
		alike = next.Tags == 0 && t.add(next.Text, b.N)
	}
	columns, sum := t.columns(b.N, b), 0
	for _, column := range columns {
		sum += column
	}
	if !alike || sum != b.N*(b.N-1)/2 || countsUp(columns) {
		return false, nil
	}
	s.in.Skip(t.lines)
	b.Line, b.Columns, b.Queens, b.Flaw, b.index, b.repeats = first.Number, columns, nil, nil, b.index+1, true
	return true, s.found(b)
}
