package matrices

import (
	"math"
	"sync"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A minorMatrix has the counts of the minor colour on one choice of rows. These matrices take most of a
// count's memory, and reading them is most of the time of weighing. Nearly every count fits 16 bits, so a
// matrix has the upper halves of its counts only if one of those is not 0.
type minorMatrix struct {
	halves   [halves][]uint16
	widening sync.Once
}

// A half is the lower or the upper bits of a count.
type half int

const (
	lower half = iota
	upper
	halves
)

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

func (m *minorMatrix) bytes() int64 {
	return halfBits / 8 * int64(cap(m.halves[lower])+cap(m.halves[upper]))
}

// set stores the counts of a band, from an entry on. Several workers may set different bands at once.
func (m *minorMatrix) set(w *pairs.Workspace, first int, counts []uint32) {
	if w.Narrow(m.halves[lower][first:][:len(counts)], counts) <= math.MaxUint16 {
		return
	}
	m.widening.Do(func() { m.halves[upper] = buffer.New[uint16](len(m.halves[lower])) })
	for i, count := range counts {
		m.halves[upper][first+i] = uint16(count >> halfBits)
	}
}
