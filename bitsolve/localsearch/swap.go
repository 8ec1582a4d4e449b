package localsearch

import (
	"encoding/binary"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/internal/buffer"
)

// Sosič and Gu, "Efficient local search with conflict minimization: a case
// study of the n-queens problem" (1994), keep the columns a permutation, so
// that only diagonals can clash. The greedy start gives each row in turn a
// random unused column that is safe; about 3.08n draws seat all but a few dozen
// queens, whatever n is. The repair then swaps each of those with random seated
// queens until both land on safe squares.
//
// On a large board the plain form waits for memory at every draw. Here a queen
// is entered on her diagonals only once she is safe, so a diagonal needs a bit
// rather than a counter, and far more of them stay in the cache. And the greedy
// start, in swap_pipeline.go, fetches the memory for many draws at a time.

// A queen that this many swaps cannot seat calls for a fresh start. On a
// large board a few dozen are enough, as a rule.
const maxSwapsPerQueen = 7000

func swap(s *search) (solution board.Board, steps int) {
	p := newPermutation(s)
	if p == nil {
		return nil, 0
	}
	for row := p.startGreedily(s); row < s.n; row++ {
		for swaps := 0; !p.seat(row, p.columns[row]); swaps++ {
			if swaps == min(maxSwapsPerQueen, 4*s.n) || !s.spend(1) {
				return nil, steps
			}
			s.show(p.columns, steps)
			steps++
			other := s.random.IntN(row) // row > 0: the first queen is always safe
			s.tried = board.Square{Row: row, Col: p.columns[other]}
			if p.trySwap(row, other) {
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
}

// newPermutation returns one with no row seated, or nil if the search has to stop.
func newPermutation(s *search) *permutation {
	if s.columns == nil {
		s.columns = buffer.New[int](s.n)
	}
	for row := range s.columns {
		if row%(1<<16) == 0 && !s.spend(0) { // touching fresh memory can take over a second
			return nil
		}
		s.columns[row] = row
	}
	return &permutation{columns: s.columns, diagonals: newBitSet(2 * s.n), antidiagonals: newBitSet(2 * s.n)}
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
func (p *permutation) attacks(row, col int) byte {
	return p.diagonals.bit(row-col+len(p.columns)) | p.antidiagonals.bit(row+col)
}

func (p *permutation) toggle(row, col int) {
	p.diagonals.toggle(row - col + len(p.columns))
	p.antidiagonals.toggle(row + col)
}

type bitSet []byte

func newBitSet(size int) bitSet { return buffer.New[byte](size/8 + 8) }

func (b bitSet) bit(i int) byte { return b[uint(i)/8] >> (uint(i) % 8) & 1 }
func (b bitSet) toggle(i int)   { b[uint(i)/8] ^= 1 << (uint(i) % 8) }

// windowBits is how many bits one load gives, wherever in a byte they start.
const windowBits = 57

// window returns at least windowBits bits, from i on.
func (b bitSet) window(i int) uint64 {
	first := uint(i) / 8
	return binary.LittleEndian.Uint64(b[first:first+8:first+8]) >> (uint(i) % 8)
}
