package pairs

import (
	"context"
	"fmt"
	"math"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A lister lists the placements on one set of rows, for one set of columns at a
// time. It keeps all those on the upper and on the lower half of the rows, and joins
// them, which is faster than a search.
type lister struct{ upper, lower halfList }

// A halfList is the placements on some rows, in the order of their columns.
type halfList struct {
	rows       []boardRow
	codes      []rowCodes
	placements []halfPlacement
	ends       []uint32 // ends[s] and ends[s+1] bound those with the columns s
}

// A placement is listed as the sum of the codes of its squares.
type rowCodes [grid.MaxN / 2]uint64

type halfPlacement struct{ diagonals, code uint64 }

// prepare takes the codes of each row.
func (l *lister) prepare(b *SubBoard, rows []boardRow, codes []rowCodes) {
	middle := len(rows) / 2
	l.upper.fill(b, rows[:middle], codes[:middle])
	l.lower.fill(b, rows[middle:], codes[middle:])
}

// fill searches twice: to size each group, and then to fill it.
func (h *halfList) fill(b *SubBoard, rows []boardRow, codes []rowCodes) {
	h.rows, h.codes = rows, codes
	h.placements, h.ends = h.placements[:0], zeroed(h.ends, 1<<b.width()+1)
	h.search(0, 0, halfPlacement{})
	total := uint32(0)
	for i, size := range h.ends {
		h.ends[i], total = total, total+size
	}
	h.placements = resized(h.placements, int(total))
	h.search(0, 0, halfPlacement{})
}

func (h *halfList) search(depth int, columns grid.Set, p halfPlacement) {
	if depth == len(h.rows) {
		h.add(columns, p)
		return
	}
	row, codes := &h.rows[depth], &h.codes[depth]
	for free := row.free(columns, p.diagonals); free != 0; free &= free - 1 {
		j := uint(bits.TrailingZeros16(uint16(free))) & 15
		next := halfPlacement{p.diagonals | row.diagonals(j), p.code + codes[j]}
		if depth+1 == len(h.rows) {
			h.add(columns|1<<j, next)
		} else {
			h.search(depth+1, columns|1<<j, next)
		}
	}
}

func (h *halfList) add(columns grid.Set, p halfPlacement) {
	end := &h.ends[int(columns)+1]
	if len(h.placements) > 0 {
		h.placements[*end] = p
	}
	*end++
}

func (h *halfList) on(columns grid.Set) []halfPlacement {
	return h.placements[h.ends[columns]:h.ends[int(columns)+1]]
}

// list appends the codes of the placements on exactly these columns.
func list[Code ~uint64](l *lister, found []Code, columns grid.Set) []Code {
	for part := columns; ; part = (part - 1) & columns {
		if part.Len() == len(l.upper.rows) {
			uppers, lowers := l.upper.on(part), l.lower.on(columns&^part)
			length := len(found)
			found = resized(found, length+len(uppers)*len(lowers))
			found = found[:length+join(found[length:], uppers, lowers)]
		}
		if part == 0 {
			return found
		}
	}
}

// checkList ends a listing that was cancelled, or that has outgrown the 32 bits of its
// positions. Lists on boards up to grid.MaxN are expected to stay far shorter.
func checkList(ctx context.Context, length int) error {
	if uint64(length) > math.MaxUint32 {
		return fmt.Errorf("a list of %d placements is too long", length)
	}
	return ctx.Err()
}

func join[Code ~uint64](found []Code, uppers, lowers []halfPlacement) (length int) {
	for _, upper := range uppers {
		for _, lower := range lowers {
			found[length] = Code(upper.code + lower.code)
			if upper.diagonals&lower.diagonals == 0 { // compiled without a branch
				length++
			}
		}
	}
	return length
}
