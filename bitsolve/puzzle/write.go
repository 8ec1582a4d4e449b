package puzzle

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"example.com/nqueens/bitsolve/board"
)

// Write writes the puzzle as [LayoutGrid], [LayoutParameters] or [LayoutJSON], so that [Read] gives the
// same one back. Where that cannot be, it writes nothing and fails: for text over [MaxFileSize], and for a
// grid with a queen on a blocked square.
func (p *Puzzle) Write(out io.Writer, layout Layout) error {
	var text []byte
	var err error
	switch {
	case p.N() == 0:
		return errors.New("a puzzle must come from New or Read")
	case layout == LayoutGrid:
		text, err = p.grid()
	case layout == LayoutParameters:
		text = append(p.appendLists(fmt.Appendf(nil, "letting n = %d", p.n), "\nletting %s = [", 1), '\n')
	case layout == LayoutJSON:
		text = append(p.appendLists(fmt.Appendf(nil, `{"n": %d`, p.n), ", %q: [", 0), "}\n"...)
	default:
		return fmt.Errorf("a puzzle cannot be written as %q", layout)
	}
	if err == nil && len(text) > MaxFileSize {
		err = errTooLong
	}
	if err == nil {
		_, err = out.Write(text)
	}
	return err
}

var errTooLong = fmt.Errorf("a puzzle file may have at most %d MiB", MaxFileSize>>20)

func (p *Puzzle) grid() ([]byte, error) {
	if int64(p.n)*int64(p.n+1) > MaxFileSize {
		return nil, errTooLong
	}
	text := []byte(strings.Repeat(strings.Repeat(".", p.n)+"\n", p.n))
	for row := range p.n {
		for col := range p.n {
			switch square := &text[row*(p.n+1)+col]; {
			case p.Given(row, col) && p.Blocked(row, col):
				return nil, fmt.Errorf("a grid cannot show that %w", &BlockedError{board.Square{Row: row, Col: col}})
			case p.Given(row, col):
				*square = 'Q'
			case p.Blocked(row, col):
				*square = 'x'
			}
		}
	}
	return text, nil
}

// appendLists leaves out those that are empty. opening has a verb for the key.
func (p *Puzzle) appendLists(text []byte, opening string, blocksBase int) []byte {
	var open string // the key of the list that is being written
	add := func(key string, first, second uint64) {
		switch {
		case open == key:
			text = append(text, ", "...)
		case open != "":
			text = append(text, ']')
			fallthrough
		default:
			open, text = key, fmt.Appendf(text, opening, key)
		}
		text = fmt.Appendf(text, "[%d, %d]", first, second)
	}
	n, base := uint64(p.n), uint64(blocksBase)
	for i := range p.queens.all {
		add("init", i/n, i%n)
	}
	for i := range p.blocked.all {
		add("blocks", i/n+base, i%n+base)
	}
	for kind, set := range []sparseBits{p.diagonals, p.antidiagonals} {
		for k := range set.all {
			add("diags", k, uint64(kind))
		}
	}
	if open != "" {
		text = append(text, ']')
	}
	return text
}
