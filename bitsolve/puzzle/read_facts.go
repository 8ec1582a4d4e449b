package puzzle

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A factReader reads an instance for answer set programming.
type factReader struct {
	tokens
	constant        int          // n, from "#const n = 8."
	lines           sparseBits   // the numbers of rows and columns that are declared
	queens, blocked text.Numbers // the line, row and column of each
}

func readFacts(src *source) (*Puzzle, error) {
	r := factReader{tokens: tokens{in: src.Lines}, lines: sparseBits{}}
	for r.advance(); r.token != ""; {
		if err := r.readFact(); err != nil {
			return nil, err
		}
	}
	n := cmp.Or(r.lines.count(), r.constant)
	for line := range r.lines.all {
		if line > uint64(n) {
			return nil, r.line.Errorf("the rows and columns that the facts declare do not run from 1 to n")
		}
	}
	p, err := New(n)
	if err != nil || r.constant != 0 && r.constant != n {
		return nil, r.line.Errorf("the facts give no size, or several: expected one such as num(1..8)")
	}
	for i := 0; i < r.queens.Len() && err == nil; i += 3 {
		err = markSquare(p, (*Puzzle).Place, "facts", 1, r.queens.At(i), r.queens.At(i+1), r.queens.At(i+2))
	}
	for i := 0; i < r.blocked.Len() && err == nil; i += 3 {
		err = markSquare(p, (*Puzzle).Block, "facts", 1, r.blocked.At(i), r.blocked.At(i+1), r.blocked.At(i+2))
	}
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (r *factReader) readFact() (err error) {
	name, line := r.token, r.line.Number
	if r.accept("#") {
		if !r.accept("const") || !r.accept("n") || !r.accept("=") {
			return r.expected(`"#const n = 8."`)
		}
		r.token = strings.TrimSuffix(r.token, ".")
		r.constant, err = r.readNumber()
		return err
	}
	if !r.accept("num", "row", "col", "column", "n", "size", "queen", "q", "block", "blocked") {
		return r.line.Errorf("unknown fact %.20q: the facts are num, block and queen", name)
	}
	if !r.accept("(") {
		return r.expected(`"("`)
	}
	switch name {
	case "n", "size":
		r.constant, err = r.readNumber()
	case "num", "row", "col", "column":
		err = r.readLines()
	default:
		var row, col int
		if row, col, err = r.readPair(); name[0] == 'q' {
			addAll(&r.queens, line, row, col)
		} else {
			addAll(&r.blocked, line, row, col)
		}
	}
	if err != nil {
		return err
	}
	// The full stop joins the name that follows it without a space.
	if !r.accept(")") || !strings.HasPrefix(r.token, ".") {
		return r.expected(`")."`)
	}
	if r.token = r.token[1:]; r.token == "" {
		r.advance()
	}
	return nil
}

// readLines takes 3, 1..8 or 1..n.
func (r *factReader) readLines() error {
	from, to, isRange := strings.Cut(strings.ReplaceAll(r.token, "n", strconv.Itoa(r.constant)), "..")
	first, _ := strconv.Atoi(from)
	last := first
	if isRange {
		last, _ = strconv.Atoi(to)
	}
	if first < 1 || last < first || last > MaxN {
		return r.expected("a row from 1, or a range of them")
	}
	for line := last; line >= first && (!r.lines.has(uint64(line)) || !r.lines.has(uint64(first))); line-- {
		r.lines.add(uint64(line))
	}
	r.advance()
	return nil
}
