package drawing

import (
	"bufio"
	"fmt"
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
	// Loose says that it has blanks at an edge, so that only the number of its rows shows its size.
	Loose bool
}

// A Reader finds grids in lines.
type Reader struct {
	Signs
	// Puzzle expects rows with no queen, takes $ for the start of a comment, and allows no grid
	// on one line.
	Puzzle bool

	// End is the number of the line after the last grid.
	End int

	in     *text.Lines
	buffer *bufio.Reader
	last   []string // the lines of the last grid
	width  int      // of that grid
	loose  bool     // whether that grid was Loose
	next   struct { // what Starts has found, so that Read need not look again
		start text.Line
		grid  Grid
		lines int
		err   error
	}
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
	lopsided bool // a blank column has been dropped at one edge only
	ragged   int  // the width of the row at stop, if that is why the run ends
}

// gather takes the first line's text, which may have lost a label, and looks at most one row past a square.
func (r *Reader) gather(from int, first string, labelled, sheet bool) (found run) {
	var head row
	var label, gap, usualGap int
	for at, line := from, (text.Line{Text: first}); len(found.rows) <= len(head.marks); at++ {
		if at > from && len(found.rows) == len(head.marks) && (head.style == plain && !head.uniform() || gap > usualGap) {
			break // only edges and rules are judged by the row after
		}
		if at > from {
			var more bool
			if line, more = r.in.Peek(at); !more || line.Cut || gap > 200 {
				break
			}
		}
		body, place, hasLabel := line.Text, 0, false
		if labelled {
			place, body, hasLabel = cutLabel(body)
		}
		next := r.split(body, sheet)
		if at == from {
			head, found.style = next, next.style
		}
		if head.style == separated && (sheet || blanksInside(head.marks)) && (next.style == separated && (sheet || blanksInside(next.marks)) || len(next.marks) == 1 && next.marks != "0") {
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
			if gap++; line.Blank() { // parts more than a rule does
				gap++
			}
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
	if found.style == separated && found.hasInnerBlank() {
		return found // blank cells are squares here, so one at the edge is too
	}
	left, right := blank(func(row string) string { return row[:1] }), blank(func(row string) string { return row[len(row)-1:] })
	found.lopsided = left != right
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

func (found run) hasInnerBlank() bool {
	return slices.ContainsFunc(found.rows, func(row string) bool { return len(row) < 3 || strings.Contains(row[1:len(row)-1], " ") })
}

func (found run) width() int {
	if len(found.rows) == 0 {
		return 0
	}
	return len(found.rows[0])
}

// best takes the rows with labels if that is the only way to make a square.
func (r *Reader) best(from int, first string) run {
	// A puzzle may have any number of empty cells in a row, so no one row shows whether they are squares.
	if r.Puzzle && strings.ContainsAny(first, ",;\t") {
		for _, labelled := range []bool{false, true} {
			sheet := r.gather(from, first, labelled, true)
			drawsFree := slices.ContainsFunc(sheet.rows, func(row string) bool { return strings.ContainsAny(row, "._") }) && r.Blocked == ""
			if sheet.width() == len(sheet.rows) && sheet.style == separated && !drawsFree {
				return sheet
			}
		}
	}
	bare := r.gather(from, first, false, false)
	if bare.width() > 0 && bare.together >= bare.width() {
		return bare
	}
	line, _ := r.in.Peek(from)
	if labelled := r.gather(from, line.Text, true, false); labelled.width() > 2 && len(labelled.rows) >= labelled.width() {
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

// Starts reports whether a grid, whole or not, starts on the line ahead, and gives the size of a whole one.
// first is that line without any label.
func (r *Reader) Starts(first string) (n int, starts bool) {
	start, _ := r.in.Peek(0)
	r.next.start = start
	r.next.grid, r.next.lines, r.next.err = r.look(start, first)
	return len(r.next.grid.Rows), r.next.lines > 0 || r.next.err != nil
}

// Read takes the grid that starts on the line ahead, if one does. first is that line without any label.
func (r *Reader) Read(first string) (grid Grid, found bool, err error) {
	if start, _ := r.in.Peek(0); start != r.next.start {
		r.Starts(first)
	}
	if r.next.lines == 0 {
		return Grid{}, false, r.next.err
	}
	r.last, r.width, r.loose = r.last[:0], len(r.next.grid.Rows), r.next.grid.Loose
	for i := range min(r.next.lines, 1000) {
		line, _ := r.in.Peek(i)
		r.last, r.End = append(r.last, line.Text), line.Number+1
	}
	r.in.Skip(r.next.lines)
	return r.next.grid, true, nil
}

// look returns the grid that starts on the line ahead and the lines that it takes, which are 0 if there is none.
func (r *Reader) look(start text.Line, first string) (grid Grid, lines int, err error) {
	if grid.Start = start; start.Cut {
		return grid, 0, nil
	}
	if len(first) >= 16 && !r.Puzzle && strings.Count(first, "Q")+strings.Count(first, "1") > 1 {
		if grid.Rows = Flat(r.split(first, false).marks); grid.Rows != nil {
			return grid, 1, nil
		}
	}
	ahead := r.best(0, first)
	n := ahead.width()
	if (n <= 2 || len(ahead.rows) < n) && !r.Puzzle {
		if grid.Rows, err = r.loneQueens(start, first); grid.Rows != nil || err != nil {
			grid.Loose = true
			return grid, len(grid.Rows), err
		}
	}
	lostEdges := ahead.style == barred && n < r.width // blank squares may have been taken for what lies outside a frame
	switch {
	case (n == 0 || len(ahead.rows) < n || lostEdges) && r.last != nil && r.likeLast(first, len(ahead.rows)):
		return grid, 0, TooShort(start, r.width, ahead.together)
	case n == 0 || n == 1 && !r.Puzzle || r.startsWithRule(ahead, first):
		return grid, 0, nil
	case onlyBits(ahead.rows[0]) && (n < 3 || len(ahead.rows) == 1 && (ahead.ragged < 3 || !onlyBits(r.Marks(ahead.stop.Text)) || first != start.Text)):
		return grid, 0, nil // a number, or a list of them
	case !r.Puzzle && !strings.Contains(ahead.rows[0], "Q") && (len(ahead.rows) == 1 && (n < 4 || first != start.Text) || n < 4 && first != start.Text):
		return grid, 0, nil // such as "Models: 1+"
	case len(ahead.rows) < n && ahead.ragged > 0 && ahead.ragged != n:
		return grid, 0, &ShapeError{ahead.stop.Number, n, fmt.Sprintf("this row has %d squares, but the grid that starts on line %d has %d", ahead.ragged, start.Number, n)}
	case len(ahead.rows) < n:
		return grid, 0, TooShort(start, n, ahead.together)
	}
	if grid.Rows, grid.Loose = ahead.rows[:n], ahead.lopsided; ahead.together < n {
		grid.Doubt = TooShort(start, n, ahead.together)
	}
	return grid, ahead.places[n-1] + 1, nil
}

// likeLast reports whether the first of so many rows is as wide as the last grid's first line, of its style, and no rule.
func (r *Reader) likeLast(line string, rows int) bool {
	this, last := r.split(line, false), r.split(r.last[0], false)
	if _, rest, labelled := cutLabel(r.last[0]); labelled && len(last.marks) != r.width {
		_, body, _ := cutLabel(line)
		this, last = r.split(body, false), r.split(rest, false)
	}
	return this.style == last.style && len(this.marks) == len(last.marks) && len(this.marks) > 3 && (!this.uniform() || this.marks[0] == '.' || rows > 1 && this.style == plain)
}

// MayBeRow reports whether a line is drawn like the rows of the last grid.
func (r *Reader) MayBeRow(line string) bool {
	if r.last == nil {
		return false
	}
	lone := loneSign().FindStringSubmatch(line)
	return r.likeLast(line, 1) || lone != nil && r.lastWasLoose(lone[3])
}

// BeginsRow reports whether a line is the start of one of the last grid's rows, but for its label.
func (r *Reader) BeginsRow(line string) bool {
	unlabelled := func(line string) string { return strings.TrimLeft(line, " 0123456789") }
	return slices.ContainsFunc(r.last, func(row string) bool {
		return strings.HasPrefix(unlabelled(row), unlabelled(line)) && (!IsRule(row) || strings.ContainsAny(row, "*#") || row == r.last[0])
	})
}

func onlyBits(marks string) bool { return strings.Trim(marks, "01") == "" }

// A ShapeError reports rows that do not make a square.
type ShapeError struct {
	Line  int
	Width int // of the first row
	Cause string
}

func (e *ShapeError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

// TooShort is the error for a grid that lacks rows.
func TooShort(start text.Line, columns, rows int) error {
	return &ShapeError{start.Number, columns, fmt.Sprintf("the grid that starts here has %d columns, but ends after %d of its rows", columns, rows)}
}

// startsWithRule tells a rule from a first row without a queen: that is needed to make a square.
func (r *Reader) startsWithRule(ahead run, first string) bool {
	head, n := row{marks: ahead.rows[0]}, ahead.width()
	switch {
	case !IsRule(first) || !head.uniform():
		return false
	case r.Puzzle:
		return strings.ContainsAny(head.marks, "-+*") && len(ahead.rows) != n
	case head.marks[0] == '.' && len(ahead.rows) >= n:
		return false
	case n > 3 && ahead.together >= n && !slices.ContainsFunc(ahead.rows[:n], func(marks string) bool { return marks != head.marks }):
		// An empty grid. But a spreadsheet may have any number of empty rows, and only a square of them counts.
		return ahead.style == separated && ahead.together > n
	}
	return ahead.together != n || !slices.ContainsFunc(ahead.rows, func(marks string) bool {
		return strings.Contains(marks, head.marks[:1]) && !row{marks: marks}.uniform()
	})
}

// MayBeMisplaced reports whether the grid that was just read may have a heading or a frame for a row: the rows
// after it are too few to be another, its edge is all of one mark, or its cells seem several lines high.
func (r *Reader) MayBeMisplaced(grid Grid) bool {
	rows, n, empty := grid.Rows, len(grid.Rows), 0
	for _, marks := range rows {
		if (row{marks: marks}).uniform() {
			empty++
		}
	}
	framed := n > 5 && rows[0] == rows[n-1] && empty == 2 && row{marks: rows[0]}.uniform() &&
		!slices.ContainsFunc(rows, func(row string) bool { return row[0] != rows[0][0] || row[n-1] != rows[0][0] })
	next, _ := r.in.Peek(0)
	ahead := r.best(0, next.Text)
	return framed || !next.Blank() && 2*empty >= n && empty < n && n > 3 || ahead.width() == n && ahead.together < n && !IsRule(next.Text)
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
