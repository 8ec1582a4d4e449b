package puzzle

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A factReader reads an instance for answer set programming.
type factReader struct {
	tokens
	constant int // n, from "#const n = 8."
	// declared has the numbers that each name gives: one for board(8), and all of them for num(1..8).
	declared        map[string]sparseBits
	queens, blocked text.Numbers // the line, row and column of each
}

func readFacts(src *source) (*Puzzle, error) {
	r := factReader{tokens: tokens{in: src.Lines}, declared: map[string]sparseBits{}}
	for r.advance(); r.token != ""; {
		if err := r.readFact(); err != nil {
			return nil, err
		}
	}
	n, err := r.size()
	if err != nil {
		return nil, err
	}
	p, err := New(n)
	if err != nil {
		return nil, r.line.Errorf("the facts give no size: expected one such as num(1..8) or board(8)")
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

var (
	lineFacts = []string{"num", "number", "row", "col", "column"} // name every row or column
	sizeFacts = []string{"n", "size", "board", "dim", "#const n"} // may give only the last
)

// size returns the one on which all the facts agree, or 0 if they give none.
func (r *factReader) size() (n int, err error) {
	var by string
	for _, name := range slices.Sorted(maps.Keys(r.declared)) {
		last, count := 0, r.declared[name].count()
		for line := range r.declared[name].all {
			last = max(last, int(line))
		}
		switch {
		case count != last && slices.Contains(lineFacts, name):
			return 0, r.line.Errorf("the rows and columns that the facts declare do not run from 1 to n")
		case count != last && count > 1:
			return 0, r.line.Errorf("the facts give several sizes with %s", name)
		case n != 0 && last != n:
			return 0, r.line.Errorf("the facts give several sizes: %d with %s, and %d with %s; a board must be square", n, by, last, name)
		}
		n, by = last, name
	}
	return n, nil
}

func (r *factReader) readFact() (err error) {
	name, line := r.token, r.line.Number
	if r.accept("#") {
		if !r.accept("const") || !r.accept("n") || !r.accept("=") {
			return r.expected(`"#const n = 8."`)
		}
		r.token = strings.TrimSuffix(r.token, ".")
		r.constant, _ = strconv.Atoi(r.token)
		err = r.declare("#const n")
		r.accept(".")
		return err
	}
	declares := r.accept(lineFacts...) || r.accept(sizeFacts...)
	if !declares && !r.accept("queen", "q", "block", "blocked") {
		return r.line.Errorf("unknown fact %.20q: the facts are num, board, block and queen", name)
	}
	if !r.accept("(") {
		return r.expected(`"("`)
	}
	if declares {
		if err = r.declare(name); err == nil && slices.Contains(sizeFacts, name) && r.accept(",") { // as in board(8,8)
			err = r.declare("the second number of " + name)
		}
	} else {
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

// declare takes 3, n, 1..8 or 1..n.
func (r *factReader) declare(name string) error {
	from, to, isRange := strings.Cut(strings.ReplaceAll(r.token, "n", strconv.Itoa(r.constant)), "..")
	first, _ := strconv.Atoi(from)
	last := first
	if isRange {
		last, _ = strconv.Atoi(to)
	}
	if first < 1 || last < first || last > MaxN {
		return r.expected("a number from 1 to " + strconv.Itoa(MaxN) + ", or a range of them")
	}
	if r.declared[name] == nil {
		r.declared[name] = sparseBits{}
	}
	lines := r.declared[name]
	// Stopping at what is there already keeps a file of many long ranges quick.
	for line := last; line >= first && (!lines.has(uint64(line)) || !lines.has(uint64(first))); line-- {
		lines.add(uint64(line))
	}
	r.advance()
	return nil
}
