package localsearch

import (
	"math/bits"

	"example.com/nqueens/bitsolve/board"
)

// Sosič and Gu, "Efficient local search with conflict minimization: a case
// study of the n-queens problem" (1994), keep the columns a permutation, so
// that only diagonals can clash. The greedy start gives each row in turn a
// random unused column that is safe; about 3.08n draws seat all but a few dozen
// queens, whatever n is. The repair then swaps each of those with random seated
// queens until both land on safe squares.
//
// On a large board the plain form waits for memory at every draw. Two things
// cure that here. A queen is entered on her diagonals only once she is safe, so
// a diagonal needs a bit rather than a counter, and they all stay in cache. And
// draws are made a batch at a time, so that their misses overlap.

const (
	drawBatch = 64

	// A queen that this many swaps cannot seat calls for a fresh start. On a
	// large board a few dozen are enough, as a rule.
	maxSwapsPerQueen = 7000
)

func swap(s *search) (solution board.Board, steps int) {
	if s.columns == nil {
		s.columns = make(board.Board, s.n)
	}
	p := permutation{columns: s.columns, diagonals: newBitSet(2 * s.n), antidiagonals: newBitSet(2 * s.n)}
	for row := range p.columns {
		if row%(1<<16) == 0 && !s.spend(0) { // touching fresh memory can take over a second
			return nil, 0
		}
		p.columns[row] = row
	}
	for row := p.startGreedily(s); row < s.n; row++ {
		for swaps := 0; !p.seat(row, p.columns[row]); swaps++ {
			if swaps == min(maxSwapsPerQueen, 4*s.n) || !s.spend(1) {
				return nil, steps
			}
			s.show(p.columns, steps)
			steps++
			if p.trySwap(row, s.random.IntN(row)) { // row > 0: the first queen is always safe
				break
			}
		}
	}
	return p.columns, steps
}

// A permutation is a board whose first rows are seated: their queens attack no
// other seated queen, and are entered on their diagonals.
type permutation struct {
	columns                  board.Board
	diagonals, antidiagonals bitSet
	fetched                  uint64 // keeps the compiler from dropping the early loads
}

// startGreedily returns the number of rows that it seats.
func (p *permutation) startGreedily(s *search) (row int) {
	columns, n := p.columns, s.n
	var batch [drawBatch]int
	// A row that resists this many batches probably has no safe column left.
	const patience = 8
	for idle := 0; row < n && idle < patience && s.spend(0); idle++ {
		draws := batch[:min(drawBatch, n-row)]
		for i := range draws {
			offset, _ := bits.Mul64(s.source.Uint64(), uint64(n-row))
			draws[i] = row + int(offset)
		}
		// Go has no prefetch. These loads wait for no branch, so they run side
		// by side, and the next loop finds its data in cache.
		var fetched uint64
		for _, from := range draws {
			fetched += uint64(columns[from])
		}
		for _, from := range draws {
			fetched += p.attacks(row, columns[from])
		}
		p.fetched += fetched
		for _, from := range draws {
			// A draw is void if its row has been seated since.
			if col := columns[from]; from >= row && p.attacks(row, col) == 0 {
				p.toggle(row, col)
				columns[row], columns[from] = col, columns[row]
				row, idle = row+1, 0
			}
		}
	}
	return row
}

// trySwap exchanges the columns of an unseated row and a seated one if that
// leaves both queens safe.
func (p *permutation) trySwap(row, other int) bool {
	col, otherCol := p.columns[row], p.columns[other]
	p.toggle(other, otherCol)
	if p.seat(row, otherCol) {
		if p.seat(other, col) {
			p.columns[row], p.columns[other] = otherCol, col
			return true
		}
		p.toggle(row, otherCol)
	}
	p.toggle(other, otherCol)
	return false
}

// seat enters a queen on her diagonals if both are empty.
func (p *permutation) seat(row, col int) bool {
	if p.attacks(row, col) != 0 {
		return false
	}
	p.toggle(row, col)
	return true
}

// attacks is 1 if a seated queen shares a diagonal with the square, or else 0.
func (p *permutation) attacks(row, col int) uint64 {
	return p.diagonals.bit(row-col+len(p.columns)) | p.antidiagonals.bit(row+col)
}

func (p *permutation) toggle(row, col int) {
	p.diagonals.toggle(row - col + len(p.columns))
	p.antidiagonals.toggle(row + col)
}

type bitSet []uint64

func newBitSet(size int) bitSet { return make(bitSet, size/64+1) }

func (b bitSet) bit(i int) uint64 { return b[uint(i)/64] >> (uint(i) % 64) & 1 }
func (b bitSet) toggle(i int)     { b[uint(i)/64] ^= 1 << (uint(i) % 64) }
