package puzzle

import (
	"cmp"
	"fmt"

	"example.com/nqueens/bitsolve/internal/text"
)

// A field is the value of a key: a number, or a list of numbers or of pairs.
type field struct {
	line   int
	number int
	items  text.Numbers // the line and the numbers of each, unless they are on the board already
}

// A keyedReader reads parameter files and JSON, which differ only in
// punctuation and in where blocked squares count from. Published files have a
// comma before the last bracket, and a fault needs its line, so encoding/json
// would not serve.
type keyedReader struct {
	tokens
	fields     map[string]*field
	blocksBase int
	puzzle     *Puzzle // once n is known
}

func readKeyed(src *source) (*Puzzle, error) {
	r := keyedReader{tokens: tokens{in: src.Lines}, fields: map[string]*field{}, blocksBase: 1}
	r.advance()
	isJSON := r.accept("{")
	if isJSON {
		r.blocksBase = 0
	}
	for r.token != "" && r.token != "}" {
		if err := r.readField(); err != nil {
			return nil, err
		}
	}
	if isJSON && !r.accept("}") {
		return nil, r.expected(`"}"`)
	}
	if r.token != "" {
		return nil, r.expected("the end of the file")
	}
	if r.puzzle == nil {
		return nil, r.line.Errorf("the file ends without giving n")
	}
	if err := cmp.Or(r.markWaiting("init"), r.markWaiting("blocks"), r.blockRowsAndColumns(), r.blockDiagonals(src.opts.Diagonals)); err != nil {
		return nil, err
	}
	return r.puzzle, nil
}

func (r *keyedReader) readField() (err error) {
	r.accept("letting")
	key, f := r.token, &field{line: r.line.Number}
	switch {
	case key == "" || !inWord(key[0]):
		return r.expected("a key")
	case !r.accept("n", "numdiags", "init", "blocks", "diags", "m", "row", "col"):
		return r.line.Errorf("unknown key %.20q: the keys are n, init, blocks, diags and numdiags, and m, row and col", key)
	case r.fields[key] != nil:
		return lineErrorf(f.line, "%s was already given on line %d", key, r.fields[key].line)
	case !r.accept("=", ":", "be"):
		return r.expected(`"=" or ":"`)
	}
	switch r.fields[key] = f; key {
	case "n":
		if f.number, err = r.readNumber(); err == nil {
			if r.puzzle, err = New(f.number); err != nil {
				return lineErrorf(f.line, "%w", err)
			}
		}
	case "numdiags", "m":
		f.number, err = r.readNumber()
	case "row", "col":
		err = r.readNumbers(f)
	default:
		err = r.readPairs(key, f)
	}
	r.accept(",", ";")
	return err
}

func (r *keyedReader) readNumbers(f *field) error {
	if !r.accept("[") {
		return r.expected("a list such as [1, 2, 3]")
	}
	for ; !r.accept("]"); r.accept(",") {
		number, err := r.readNumber()
		if err != nil {
			return err
		}
		f.items.Add(int32(number))
	}
	return nil
}

func (r *keyedReader) readPairs(key string, f *field) error {
	if !r.accept("[") {
		return r.expected("a list such as [[1, 2], [3, 4]]")
	}
	for ; !r.accept("]"); r.accept(",") {
		line := r.line.Number
		if !r.accept("[", "(") {
			return r.expected(`a pair such as [1, 2], or "]"`)
		}
		first, second, err := r.readPair()
		if err == nil && !r.accept("]", ")") {
			err = r.expected(`"]" after the two numbers of a pair`)
		}
		if err == nil && key != "diags" && r.puzzle != nil {
			err = r.mark(key, line, first, second)
		} else {
			addAll(&f.items, line, first, second)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *keyedReader) mark(key string, line, row, col int) error {
	switch key {
	case "init":
		return markSquare(r.puzzle, (*Puzzle).Place, key, 0, line, row, col)
	case "blocks":
		return markSquare(r.puzzle, (*Puzzle).Block, key, r.blocksBase, line, row, col)
	}
	return markSquare(r.puzzle, (*Puzzle).Block, key, 1, line, row, col)
}

// markWaiting takes the squares that came before n.
func (r *keyedReader) markWaiting(key string) error {
	for f, i := r.fields[key], 0; f != nil && i < f.items.Len(); i += 3 {
		if err := r.mark(key, f.items.At(i), f.items.At(i+1), f.items.At(i+2)); err != nil {
			return err
		}
	}
	return nil
}

// blockRowsAndColumns takes MiniZinc's data for blocked queens: m squares, in two lists.
func (r *keyedReader) blockRowsAndColumns() error {
	stated, rows, cols := r.fields["m"], r.fields["row"], r.fields["col"]
	switch some := cmp.Or(stated, rows, cols); {
	case some == nil:
		return nil
	case rows == nil || cols == nil || rows.items.Len() != cols.items.Len() || stated != nil && stated.number != rows.items.Len():
		return lineErrorf(some.line, "row and col must both be given, each with m numbers")
	}
	for i := range rows.items.Len() {
		if err := r.mark("row and col", rows.line, rows.items.At(i), cols.items.At(i)); err != nil {
			return err
		}
	}
	return nil
}

// blockDiagonals checks the whole list, and applies its start.
func (r *keyedReader) blockDiagonals(take int) error {
	list := r.fields["diags"]
	if list == nil && take != 0 {
		return errNoDiagonals
	}
	items, p := &cmp.Or(list, new(field)).items, r.puzzle
	count := items.Len() / 3
	if stated := r.fields["numdiags"]; stated != nil && stated.number != count {
		return lineErrorf(stated.line, "numdiags is %d, but diags lists %d", stated.number, count)
	}
	if take > count {
		return fmt.Errorf("%d diagonals were asked for, but the puzzle lists only %d", take, count)
	}
	for i := range count {
		k, kind := items.At(3*i+1), items.At(3*i+2)
		var err error
		switch {
		case k < 0 || k > 2*(p.n-1) || kind < 0 || kind > 1:
			err = fmt.Errorf("diagonal [%d, %d] is off the board: expected [k, 0] or [k, 1] with k from 0 to %d", k, kind, 2*(p.n-1))
		case take != 0 && i >= take:
		case kind == 1:
			err = p.BlockAntidiagonal(k)
		default:
			err = p.BlockDiagonal(k - (p.n - 1))
		}
		if err != nil {
			return lineErrorf(items.At(3*i), "%w", err)
		}
	}
	return nil
}
