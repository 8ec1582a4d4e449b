package subboard

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"unsafe"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A Lister lists the placements on one set of rows, for one set of columns at a time. It keeps all those
// on the upper and on the lower half of the rows, and merges them, which is faster than a search.
type Lister struct {
	merge        kernel.Merge
	upper, lower halfList
	choices      []grid.Set     // each way to choose the upper half's columns among as many as there are rows
	matches      []kernel.Match // that wait to be merged
	all          []uint64       // the placements on their way to a shelf
}

// NewLister returns one that runs the loop of an instruction set.
func NewLister(set kernel.InstructionSet) *Lister { return &Lister{merge: set.Merge} }

// A halfList is the placements on some rows, in the order of their columns.
type halfList struct {
	rows  []Row
	codes []RowCodes
	all   kernel.Halves
	ends  []uint32 // ends[s] and ends[s+1] bound those with the columns s
	sized bool     // the first search is done, and the second stores what it finds
}

// RowCodes has a code for each square of a row. A placement is listed as the sum of the codes of its squares.
type RowCodes [grid.MaxN / 2]uint64

// DiagonalCodes gives each square the sum of the codes of its two diagonals.
func (b *Board) DiagonalCodes(rows []Row, code func(diagonal uint) uint64) []RowCodes {
	codes := make([]RowCodes, len(rows))
	for i, row := range rows {
		for j := range uint(b.Width()) {
			codes[i][j] = code(row.Sum+j) + code(row.Difference-j)
		}
	}
	return codes
}

type halfPlacement struct{ diagonals, code uint64 }

// ListerBytes bounds the memory of a Lister for so many queens.
func (b *Board) ListerBytes(queens int) float64 {
	half := 1.0 // bounds the placements on half of the rows
	for i := range (queens + 1) / 2 {
		half *= float64(max(b.Width()-2*i, 1))
	}
	return 2 * (16*(half+kernel.MergeStep*float64(len(grid.Subsets(b.Width(), (queens+1)/2)))) + math.Ldexp(4, b.Width()+1))
}

// Prepare takes the codes of each row.
func (l *Lister) Prepare(b *Board, rows []Row, codes []RowCodes) {
	middle := len(rows) / 2
	// Groups of lower halves are filled up with ones that use every diagonal. Each upper half is given the
	// unused diagonal, so that even an empty one does not fit those.
	l.upper.fill(b, rows[:middle], codes[:middle], 1<<b.UnusedDiagonal(), 1)
	l.lower.fill(b, rows[middle:], codes[middle:], 0, kernel.MergeStep)
	if len(l.choices) == 0 || l.choices[len(l.choices)-1] != grid.Set(0).Complement(middle)<<(len(rows)-middle) {
		l.choices = grid.Subsets(len(rows), middle)
	}
}

// fill searches twice: to size each group, and then to fill it. Each gets a multiple of step places.
func (h *halfList) fill(b *Board, rows []Row, codes []RowCodes, diagonals uint64, step uint32) {
	h.rows, h.codes, h.sized = rows, codes, false
	h.ends = buffer.Zeroed(h.ends, 1<<b.Width()+1)
	h.search(0, 0, halfPlacement{diagonals: diagonals})
	total := uint32(0)
	for i, size := range h.ends {
		h.ends[i], total = total, total+(size+step-1)&-step
	}
	h.all = kernel.Halves{Diagonals: buffer.Resized(h.all.Diagonals[:0], int(total)), Codes: buffer.Resized(h.all.Codes[:0], int(total))}
	h.sized = true
	h.search(0, 0, halfPlacement{diagonals: diagonals})
	for i := 0; i < len(h.ends) && step > 1; i++ {
		end := h.ends[i]
		for ; end&(step-1) != 0; end++ {
			h.all.Diagonals[end] = math.MaxUint64
		}
		h.ends[i] = end
	}
}

func (h *halfList) search(depth int, columns grid.Set, p halfPlacement) {
	if depth == len(h.rows) {
		h.add(columns, p)
		return
	}
	row, codes := &h.rows[depth], &h.codes[depth]
	for free := row.Free(columns, p.diagonals); free != 0; free &= free - 1 {
		j := uint(bits.TrailingZeros16(uint16(free))) & 15
		next := halfPlacement{p.diagonals | row.Diagonals(j), p.code + codes[j]}
		if depth+1 == len(h.rows) {
			h.add(columns|1<<j, next)
		} else {
			h.search(depth+1, columns|1<<j, next)
		}
	}
}

func (h *halfList) add(columns grid.Set, p halfPlacement) {
	end := &h.ends[int(columns)+1]
	if h.sized {
		h.all.Diagonals[*end], h.all.Codes[*end] = p.diagonals, p.code
	}
	*end++
}

// List appends the codes of the placements on exactly these columns.
func List[Code ~uint64](l *Lister, found []Code, columns grid.Set) []Code {
	// Bit i of a choice stands for the i-th of the columns. Each of these tables looks up four of its bits.
	var chosen [grid.MaxN / 8][16]grid.Set
	for i, rest := 0, columns; rest != 0; i, rest = i+1, rest&(rest-1) {
		table, bit := &chosen[i/4], 1<<(i%4)
		for lower := range bit {
			table[bit+lower] = table[lower] | rest&-rest
		}
	}
	uppers, lowers, matches, pairs := l.upper.ends, l.lower.ends, l.matches[:0], 0
	for i, choice := range l.choices {
		part := chosen[0][choice&15] | chosen[1][choice>>4&15] | chosen[2][choice>>8&15] | chosen[3][choice>>12]
		upper, lower := int(part), int(columns&^part)
		m := kernel.Match{UpperFrom: uppers[upper], UpperTo: uppers[upper+1], LowerFrom: lowers[lower], LowerTo: lowers[lower+1]}
		if more := int(m.UpperTo-m.UpperFrom) * int(m.LowerTo-m.LowerFrom); more > 0 {
			matches, pairs = append(matches, m), pairs+more
		}
		if pairs >= pairsInCall || pairs > 0 && i == len(l.choices)-1 {
			length := len(found)
			found = buffer.Resized(found, length+pairs)
			room := plainCodes(found[length:])
			found, matches, pairs = found[:length+l.merge(room, &l.upper.all, &l.lower.all, matches)], matches[:0], 0
		}
	}
	l.matches = matches
	return found
}

// plainCodes returns the same memory as plain numbers.
func plainCodes[Code ~uint64](codes []Code) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(codes))), len(codes))
}

// pairsInCall is enough to repay a call of the kernel, and takes little room.
const pairsInCall = 1024

// CheckList ends a listing that was cancelled, or that has outgrown the 32 bits of its
// positions. Lists on boards up to grid.MaxN are expected to stay far shorter.
func CheckList(ctx context.Context, length int) error {
	if uint64(length) > math.MaxUint32 {
		return fmt.Errorf("a list of %d placements is too long", length)
	}
	return ctx.Err()
}
