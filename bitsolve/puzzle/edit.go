package puzzle

import "maps"

// Clone returns a copy that can be changed apart from the puzzle.
func (p *Puzzle) Clone() *Puzzle {
	if p == nil {
		return nil
	}
	return &Puzzle{p.n, maps.Clone(p.queens), maps.Clone(p.blocked), maps.Clone(p.diagonals), maps.Clone(p.antidiagonals)}
}

// Remove takes away the given queen on a square, if there is one. It fails for a square off the board.
func (p *Puzzle) Remove(row, col int) error {
	if !p.contains(row, col) {
		return p.offBoard(row, col)
	}
	p.queens.remove(p.index(row, col))
	return nil
}

// Unblock allows a queen on one square. The rest of a diagonal that was blocked stays so. It fails for a
// square off the board.
func (p *Puzzle) Unblock(row, col int) error {
	if !p.contains(row, col) {
		return p.offBoard(row, col)
	}
	for _, d := range []struct {
		set         sparseBits
		line, slope int
	}{{p.diagonals, row - col + p.n - 1, 1}, {p.antidiagonals, row + col, -1}} {
		if d.set.has(uint64(d.line)) {
			d.set.remove(uint64(d.line))
			for r := range p.n {
				if c := col + d.slope*(r-row); p.contains(r, c) {
					p.blocked.add(p.index(r, c))
				}
			}
		}
	}
	p.blocked.remove(p.index(row, col))
	return nil
}
