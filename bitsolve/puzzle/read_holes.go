package puzzle

import "example.com/nqueens/bitsolve/internal/text"

var holesHeading = text.Pattern(`^[1-9]\d*\s+\d+$`)

// readHoles takes n, m, m squares, and perhaps the 0 0 with which contests end their input.
func readHoles(src *source) (*Puzzle, error) {
	t := tokens{in: src.Lines}
	t.advance()
	first := t.line
	n, holes, err := t.readPair()
	if err != nil {
		return nil, err
	}
	if src.opts.Layout != LayoutHoles {
		return nil, first.Errorf("%w", ErrHoles)
	}
	p, err := New(n)
	if err != nil {
		return nil, first.Errorf("%w", err)
	}
	for range holes {
		line := t.line.Number
		row, col, err := t.readPair()
		if err == nil {
			err = markSquare(p, (*Puzzle).Block, "a list of holes", 0, line, row, col)
		}
		if err != nil {
			return nil, err
		}
	}
	if t.accept("0") && !t.accept("0") || t.token != "" {
		return nil, t.line.Errorf("another puzzle starts here; give one at a time")
	}
	return p, nil
}
