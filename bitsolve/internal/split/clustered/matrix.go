package clustered

import (
	"math"
	"sync"

	"example.com/nqueens/bitsolve/internal/split/buffer"
)

// A minorMatrix has the counts of the minor colour on one choice of rows. These matrices take most of a
// count's memory, and reading them is most of the time of weighing. Nearly every count fits 16 bits, so a
// matrix has the upper halves of its counts only if one of those is not 0.
type minorMatrix struct {
	lower, upper []uint16
	widening     sync.Once
}

// halfBits is the size of each half of a count.
const halfBits = 16

// entryBytes is the memory that is reserved for an entry of a minor matrix. Up to 14 queens, the counts that
// we have seen are far too small to have upper halves. If one did, a count would still be right.
func (p *plan) entryBytes() int64 {
	if p.colours[minor].Queens() <= 14 {
		return halfBits / 8
	}
	return 2 * halfBits / 8
}

func (m *minorMatrix) bytes() int64 { return halfBits / 8 * int64(cap(m.lower)+cap(m.upper)) }

// set stores some counts, from an entry on. Their number is a multiple of 4. Several workers may set
// different entries at once.
func (m *minorMatrix) set(first int, counts []uint32) {
	var all uint32
	for to, from := m.lower[first:], counts; len(from) >= 4 && len(to) >= 4; to, from = to[4:], from[4:] {
		a, b, c, d := from[0], from[1], from[2], from[3]
		to[0], to[1], to[2], to[3], all = uint16(a), uint16(b), uint16(c), uint16(d), all|a|b|c|d
	}
	if all <= math.MaxUint16 {
		return
	}
	m.widening.Do(func() { m.upper = buffer.New[uint16](len(m.lower)) })
	for i, count := range counts {
		m.upper[first+i] = uint16(count >> halfBits)
	}
}
