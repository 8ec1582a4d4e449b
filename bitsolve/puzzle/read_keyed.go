package puzzle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A field is the value of a key: a number or a list of pairs.
type field struct {
	line   int
	number int
	pairs  []pair
}

// A pair is narrow because a file may hold ten million.
type pair struct{ line, first, second int32 }

// A keyedReader reads parameter files and JSON, which differ only in
// punctuation and in where blocked squares count from. Published files have a
// comma before the last bracket, and a fault needs its line, so encoding/json
// would not serve.
type keyedReader struct {
	*source
	token  string // the next one, empty at the end
	fields map[string]*field
}

func readKeyed(src *source, opts ReadOptions) (*Puzzle, error) {
	r := keyedReader{source: src, fields: map[string]*field{}}
	r.advance()
	isJSON := r.accept("{")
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
	blocksBase := 1
	if isJSON {
		blocksBase = 0
	}
	return r.build(blocksBase, opts.Diagonals)
}

// advance moves to the next word, number or punctuation mark.
func (r *keyedReader) advance() {
	line := r.line
	for len(r.text) > 0 {
		first, length := utf8.DecodeRune(r.text)
		switch {
		case strings.ContainsRune(commentMarks+"\r\n", first):
			r.nextLine()
		case unicode.IsSpace(first) || first == '"':
			r.text = r.text[length:]
		default:
			for inWord(r.text[0]) && length < len(r.text) && inWord(r.text[length]) {
				length++
			}
			r.token, r.text = strings.ToLower(string(r.text[:length])), r.text[length:]
			return
		}
	}
	r.token, r.line = "", line
}

func inWord(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' || c == '_' || c == '-' || c == '.'
}

func (r *keyedReader) accept(tokens ...string) bool {
	found := slices.Contains(tokens, r.token)
	if found {
		r.advance()
	}
	return found
}

func (r *keyedReader) expected(what string) error {
	if r.token == "" {
		return r.errorf("expected %s, but the file ends", what)
	}
	return r.errorf("expected %s, not %.20q", what, r.token)
}

func (r *keyedReader) readField() (err error) {
	r.accept("letting")
	key, f := r.token, &field{line: r.line}
	switch {
	case key == "" || !inWord(key[0]):
		return r.expected("a key")
	case !r.accept("n", "numdiags", "init", "blocks", "diags"):
		return r.errorf("unknown key %.20q: the keys are n, init, blocks, diags and numdiags", key)
	case r.fields[key] != nil:
		return lineError(f.line, fmt.Errorf("%s was already given on line %d", key, r.fields[key].line))
	case !r.accept("=", ":", "be"):
		return r.expected(`"=" or ":"`)
	}
	r.fields[key] = f
	if key == "n" || key == "numdiags" {
		var number int32
		number, err = r.readNumber()
		f.number = int(number)
	} else {
		f.pairs, err = r.readPairs()
	}
	r.accept(",", ";")
	return err
}

func (r *keyedReader) readNumber() (int32, error) {
	number, err := strconv.ParseInt(r.token, 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, r.errorf("%.20s is out of range: n may be at most %d", r.token, MaxN)
	} else if err != nil {
		return 0, r.expected("a whole number")
	}
	r.advance()
	return int32(number), nil
}

func (r *keyedReader) readPairs() (pairs []pair, err error) {
	if !r.accept("[") {
		return nil, r.expected("a list such as [[1, 2], [3, 4]]")
	}
	for !r.accept("]") {
		p := pair{line: int32(r.line)}
		if !r.accept("[", "(") {
			return nil, r.expected(`a pair such as [1, 2], or "]"`)
		}
		for _, number := range [...]*int32{&p.first, &p.second} {
			if *number, err = r.readNumber(); err != nil {
				return nil, err
			}
			r.accept(",")
		}
		if !r.accept("]", ")") {
			return nil, r.expected(`"]" after the two numbers of a pair`)
		}
		r.accept(",")
		pairs = append(pairs, p)
	}
	return pairs, nil
}

func (r *keyedReader) build(blocksBase, diagonals int) (*Puzzle, error) {
	size := r.fields["n"]
	if size == nil {
		return nil, r.errorf("the file ends without giving n")
	}
	p, err := New(size.number)
	if err != nil {
		return nil, lineError(size.line, err)
	}
	if err := r.markSquares(p, "init", 0, p.Place); err != nil {
		return nil, err
	}
	if err := r.markSquares(p, "blocks", blocksBase, p.Block); err != nil {
		return nil, err
	}
	if err := r.blockDiagonals(p, diagonals); err != nil {
		return nil, err
	}
	return p, nil
}

func (r *keyedReader) markSquares(p *Puzzle, key string, base int, mark func(row, col int) error) error {
	if r.fields[key] == nil {
		return nil
	}
	for _, square := range r.fields[key].pairs {
		if mark(int(square.first)-base, int(square.second)-base) != nil {
			return lineError(int(square.line), fmt.Errorf("square [%d, %d] is off the board: in %s, rows and columns run from %d to %d",
				square.first, square.second, key, base, p.n-1+base))
		}
	}
	return nil
}

// blockDiagonals checks the whole list, and applies its start.
func (r *keyedReader) blockDiagonals(p *Puzzle, take int) error {
	var diagonals []pair
	if list := r.fields["diags"]; list != nil {
		diagonals = list.pairs
	} else if take != 0 {
		return errNoDiagonals
	}
	if stated := r.fields["numdiags"]; stated != nil && stated.number != len(diagonals) {
		return lineError(stated.line, fmt.Errorf("numdiags is %d, but diags lists %d", stated.number, len(diagonals)))
	}
	if take > len(diagonals) {
		return fmt.Errorf("%d diagonals were asked for, but the puzzle lists only %d", take, len(diagonals))
	}
	for i, d := range diagonals {
		k, kind := int(d.first), d.second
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
			return lineError(int(d.line), err)
		}
	}
	return nil
}
