package drawing

import (
	"bufio"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A Grid is square, and has a mark for each square.
type Grid struct {
	Start text.Line
	Rows  []string
	// Doubt, unless nil, says why these rows may not be one whole board. It matters only if they
	// are no solution: that they make one by chance is too unlikely.
	Doubt error
}

// A Reader finds grids in lines.
type Reader struct {
	Signs
	// Puzzle expects rows with no queen, takes $ for the start of a comment, and allows no grid
	// on one line.
	Puzzle bool

	in     *text.Lines
	buffer *bufio.Reader
}

// NewReader returns one for solutions.
func NewReader(in *text.Lines, signs Signs) *Reader {
	return &Reader{Signs: signs, in: in, buffer: bufio.NewReader(nil)}
}

// A run is the rows of one width and style that lie ahead.
type run struct {
	style    style
	rows     []string
	places   []int // among the lines ahead
	together int   // rows before the first gap that is wider than the one between the first two
	stop     text.Line
	ragged   int // the width of the row at stop, if that is why the run ends
}

// gather takes the first line's text, which may have lost a label, and looks at most one row past a square.
func (r *Reader) gather(from int, first string, labelled bool) (found run) {
	var head row
	var label, gap, usualGap int
	for at, line := from, (text.Line{Text: first}); len(found.rows) <= len(head.marks); at++ {
		if at > from && len(found.rows) == len(head.marks) && head.style == plain && !head.uniform() {
			break // only edges and rules are judged by the row after
		}
		if at > from {
			var more bool
			if line, more = r.in.Peek(at); !more || line.Cut || gap > 100 {
				break
			}
		}
		body, place, hasLabel := line.Text, 0, false
		if labelled {
			place, body, hasLabel = cutLabel(body)
		}
		next := r.split(body)
		if at == from {
			head, found.style = next, next.style
		}
		if head.style == separated && blanksInside(head.marks) && (next.style == separated && blanksInside(next.marks) || len(next.marks) == 1 && next.marks != "0") {
			// Spreadsheets may leave out the empty cells at the end of a row.
			width := max(len(head.marks), len(next.marks))
			head, next = head.padded(width), next.padded(width)
		}
		fits := len(next.marks) == len(head.marks) && next.style == head.style && (!labelled || hasLabel && (at == from || place == label+1 || place == label-1))
		// A rule may be as long as a row, but is not made of the grid's own marks.
		if fits && next.marks != "" && (at == from || !next.uniform() || r.Puzzle || head.uniform() || strings.Contains(head.marks, next.marks[len(next.marks)/2:][:1]) || !IsRule(body)) {
			if len(found.rows) == 1 {
				usualGap = gap
			}
			if found.together == len(found.rows) && gap <= usualGap {
				found.together++
			}
			if found.rows == nil {
				room := min(len(head.marks)+1, 64)
				found.rows, found.places = make([]string, 0, room), make([]int, 0, room)
			}
			found.rows, found.places, label, gap = append(found.rows, next.marks), append(found.places, at), place, 0
			continue
		}
		switch {
		case at == from:
			return found
		case line.Blank() || IsRule(line.Text) && (!r.Puzzle || next.marks == "" || strings.ContainsAny(next.marks, "-+")) || r.isComment(line.Text):
			gap++
			continue
		case gap == 0 && next.marks != "":
			found.ragged = len(next.marks)
		}
		found.stop = line
		break
	}
	for i, marks := range found.rows {
		found.rows[i] = row{marks: marks}.padded(len(head.marks)).marks
	}
	return found.withoutEdges()
}

func (r *Reader) isComment(line string) bool {
	return text.IsComment(line) || r.Puzzle && strings.HasPrefix(strings.TrimSpace(line), "$")
}

// withoutEdges drops a first or last column that is only what lies outside the bars, or
// after a last comma.
func (found run) withoutEdges() run {
	if found.style == plain || found.together == len(found.rows[0]) {
		return found
	}
	blank := func(column func(row string) string) bool {
		return !slices.ContainsFunc(found.rows, func(row string) bool { return column(row) != " " })
	}
	if found.style == separated && slices.ContainsFunc(found.rows, func(row string) bool { return len(row) < 3 || strings.Contains(row[1:len(row)-1], " ") }) {
		return found // blank cells are squares here, so one at the edge is too
	}
	left, right := blank(func(row string) string { return row[:1] }), blank(func(row string) string { return row[len(row)-1:] })
	for i, row := range found.rows {
		if right {
			row = row[:len(row)-1]
		}
		if left {
			row = row[1:]
		}
		found.rows[i] = row
	}
	return found
}

func (found run) width() int {
	if len(found.rows) == 0 {
		return 0
	}
	return len(found.rows[0])
}

// best takes the rows with labels if that is the only way to make a square.
func (r *Reader) best(from int, first string) run {
	bare := r.gather(from, first, false)
	if bare.width() > 0 && bare.together >= bare.width() {
		return bare
	}
	line, _ := r.in.Peek(from)
	if labelled := r.gather(from, line.Text, true); labelled.width() > 2 && len(labelled.rows) >= labelled.width() {
		return labelled
	}
	return bare
}

// WidthAfter returns that of the grid which follows the line ahead, or 0.
func (r *Reader) WidthAfter() int {
	for at := 1; at < 4; at++ {
		line, _ := r.in.Peek(at)
		if found := r.best(at, line.Text); found.width() > 1 && len(found.rows) >= found.width() {
			return found.width()
		} else if !IsRule(line.Text) {
			break
		}
	}
	return 0
}

// Read takes the grid that starts on the line ahead, if one does. first is that line without any label.
func (r *Reader) Read(first string) (grid Grid, found bool, err error) {
	grid.Start, _ = r.in.Peek(0)
	if len(first) >= 16 && !r.Puzzle && !grid.Start.Cut && strings.Count(first, "Q")+strings.Count(first, "1") > 1 {
		if grid.Rows = Flat(r.split(first).marks); grid.Rows != nil {
			r.in.Skip(1)
			return grid, true, nil
		}
	}
	ahead := r.best(0, first)
	n := ahead.width()
	switch {
	case n == 0 || grid.Start.Cut || r.startsWithRule(ahead, first):
		return grid, false, nil
	case n == 1 && !r.Puzzle:
		return r.readLoneQueens(first)
	case onlyBits(ahead.rows[0]) && (n < 3 || len(ahead.rows) == 1 && (ahead.ragged < 3 || !onlyBits(r.Marks(ahead.stop.Text)) || first != grid.Start.Text)):
		return grid, false, nil // a number, or a list of them
	case len(ahead.rows) == 1 && n > 1 && !r.Puzzle && !strings.Contains(ahead.rows[0], "Q") && (n < 4 || first != grid.Start.Text):
		return grid, false, nil // such as "Models: 1+"
	case len(ahead.rows) < n && ahead.ragged > 0:
		return grid, false, ahead.stop.Errorf("this row has %d squares, but the grid that starts on line %d has %d", ahead.ragged, grid.Start.Number, n)
	case len(ahead.rows) < n:
		return grid, false, TooShort(grid.Start, n, ahead.together)
	}
	grid.Rows = ahead.rows[:n]
	if ahead.together < n {
		grid.Doubt = TooShort(grid.Start, n, ahead.together)
	}
	r.in.Skip(ahead.places[n-1] + 1)
	return grid, true, nil
}

func onlyBits(marks string) bool { return strings.Trim(marks, "01") == "" }

// TooShort is the error for a grid that lacks rows.
func TooShort(start text.Line, columns, rows int) error {
	return start.Errorf("the grid that starts here has %d columns, but ends after %d of its rows", columns, rows)
}

// startsWithRule tells a rule from a first row without a queen: that is needed to make a square.
func (r *Reader) startsWithRule(ahead run, first string) bool {
	head := row{marks: ahead.rows[0]}
	switch {
	case !IsRule(first) || !head.uniform():
		return false
	case r.Puzzle:
		return strings.ContainsAny(head.marks, "-+*") && len(ahead.rows) != ahead.width()
	case head.marks[0] == '.' && len(ahead.rows) >= ahead.width():
		return false
	}
	return ahead.together != ahead.width() || !slices.ContainsFunc(ahead.rows, func(marks string) bool {
		return strings.Contains(marks, head.marks[:1]) && !row{marks: marks}.uniform()
	})
}

// Leftover reports whether the rows right after a grid are too few to be another. Then it may have
// been read with a heading or a frame for a row.
func (r *Reader) Leftover(n int) bool {
	line, _ := r.in.Peek(0)
	ahead := r.best(0, line.Text)
	return ahead.width() == n && ahead.together < n && !IsRule(line.Text)
}

// Flat returns the rows of a whole board on one line: n² marks, with nearer n queens than one.
func Flat(marks string) (rows []string) {
	n := 4
	for n*n < len(marks) {
		n++
	}
	if n*n != len(marks) || 2*(strings.Count(marks, "Q")+strings.Count(marks, "1")) <= n || strings.Count(marks, "0") == 1 || strings.Contains(marks, "P") {
		return nil
	}
	for ; marks != ""; marks = marks[n:] {
		rows = append(rows, marks[:n])
	}
	return rows
}
