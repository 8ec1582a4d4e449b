package split

import (
	"cmp"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Shifting a colour's rows by two, or reflecting them so that even rows stay
// even, moves its queens to squares of the same colour and keeps every attack.
// So does doing either to its columns alone. Sets of lines that these moves join
// have the same shape, and one representative is counted for all of them.
//
// The kernels count whole products, some sets of even lines by some sets of odd
// lines, so the representatives are chosen to fill two products. Call a set of
// even lines upright if, slid down to line 0, it is no greater than its reversal.
// Reflect the lines to make it so. Then either
//
//   - the lowest line is even: slide it to line 0, or
//   - it is odd: reflect once more, and slide it to the last odd line.
//
// Both stay on the board, since neither widens the span of the lines.

// The tier of a set of lines says which sets of the other parity it meets in
// representatives.
type tier int

const (
	meetsNone tier = iota
	meetsSome      // only those of tier meetsAll
	meetsAll
)

// shapes picks representatives on a board. Forbidden squares tie a colour to its
// place: then it is fixed, and every set of lines represents itself.
type shapes struct {
	grid.Side
	fixed bool
	// upended calls the reversal of each upright set upright, which is as good a rule.
	upended bool
}

// lean is negative for an upright set, positive for its reversal, and zero for
// a set that is its own reversal.
func (b shapes) lean(s grid.Set) int {
	s >>= bits.TrailingZeros16(uint16(s))
	leaning := int(s) - int(s.Reversed(bits.Len16(uint16(s))))
	if b.upended {
		return -leaning
	}
	return leaning
}

func (b shapes) tier(p grid.Parity, s grid.Set) tier {
	oddLines := b.Width(odd)
	switch {
	case b.fixed || s == 0:
		return meetsAll
	case p == odd && s>>(oddLines-1) != 0:
		return meetsAll
	case p == odd:
		return meetsSome
	case s&1 != 0 && b.lean(s) <= 0:
		return meetsAll
	case s>>oddLines == 0 && b.lean(s) >= 0:
		return meetsSome
	}
	return meetsNone
}

// representative returns the lines that are counted in place of l.
func (b shapes) representative(l Lines) Lines {
	if b.fixed || l[even] == 0 {
		return l
	}
	// Reflect about line 30, in 32 bits so that no line falls off either end.
	given := wideLines{uint32(l[even]), uint32(l[odd])}
	mirrored := wideLines{bits.Reverse32(given[even] << 1), bits.Reverse32(given[odd] << 2)}
	switch leaning := b.lean(l[even]); {
	case leaning < 0:
		return b.slide(given, mirrored)
	case leaning > 0:
		return b.slide(mirrored, given)
	}
	// Both ways are upright. Prefer the first product, and then the lesser odd lines.
	one, other := b.slide(given, mirrored), b.slide(mirrored, given)
	if cmp.Or(cmp.Compare(other[even], one[even]), cmp.Compare(other[odd], one[odd])) < 0 {
		return other
	}
	return one
}

type wideLines [2]uint32

func (b shapes) slide(upright, mirrored wideLines) Lines {
	lines, down := upright, bits.TrailingZeros32(upright[even])
	if bits.TrailingZeros32(upright[odd]) < down {
		lines, down = mirrored, bits.Len32(mirrored[odd])-b.Width(odd)
	}
	return Lines{grid.Set(bits.RotateLeft32(lines[even], -down)), grid.Set(bits.RotateLeft32(lines[odd], -down))}
}
