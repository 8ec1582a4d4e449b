package phase

import (
	"cmp"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// Shifting a colour's rows by two, or reflecting them so that even rows stay even, moves its queens
// to squares of the same colour and keeps every attack. So does doing either to its columns alone.
// Sets of lines that these moves turn into each other have the same shape, and so the same count. Only
// one of them, the representative, is counted.
//
// It is cheapest to count a whole product at once: each of some sets of even lines with each of some
// sets of odd lines. So the representatives are chosen to fill two such products. Call a set of even
// lines upright if, slid down to line 0 and read as a number, it is no greater than its reversal.
// Reflect the lines to make it so. Then either
//
//   - the lowest line is even: slide it to line 0, or
//   - it is odd: reflect once more, and slide it to the last odd line.
//
// Both stay on the board, since neither widens the span of the lines.

// A Tier says, of a set of lines of one parity, with which sets of the other parity it can form a
// representative.
type Tier int

// The tiers, from the least used to the most.
const (
	MeetsNone Tier = iota // it is in no representative
	MeetsSome             // only with sets of the tier MeetsAll
	MeetsAll              // with sets of the tiers MeetsSome and MeetsAll
)

// Shapes chooses the representatives for one colour.
type Shapes struct {
	grid.Side
	// Fixed says that the colour has forbidden squares. Moving its lines would then change its count,
	// so every set of lines represents itself.
	Fixed bool
	// upended exchanges the upright sets with their reversals, which is an equally good rule.
	upended bool
}

// lean is negative for an upright set, positive for its reversal, and zero for
// a set that is its own reversal.
func (b Shapes) lean(s grid.Set) int {
	s >>= bits.TrailingZeros16(uint16(s))
	leaning := int(s) - int(s.Reversed(bits.Len16(uint16(s))))
	if b.upended {
		return -leaning
	}
	return leaning
}

// Tier returns the tier of a set of even lines or of odd ones.
func (b Shapes) Tier(p grid.Parity, s grid.Set) Tier {
	oddLines := b.Width(odd)
	switch {
	case b.Fixed || s == 0:
		return MeetsAll
	case p == odd && s>>(oddLines-1) != 0:
		return MeetsAll
	case p == odd:
		return MeetsSome
	case s&1 != 0 && b.lean(s) <= 0:
		return MeetsAll
	case s>>oddLines == 0 && b.lean(s) >= 0:
		return MeetsSome
	}
	return MeetsNone
}

// representative returns the lines that are counted in place of l.
func (b Shapes) representative(l grid.Lines) grid.Lines {
	if b.Fixed || l[even] == 0 {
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
	// The even lines are their own reversal, so either way would do. Take the one with the
	// lesser even lines, and then the one with the lesser odd lines.
	one, other := b.slide(given, mirrored), b.slide(mirrored, given)
	if cmp.Or(cmp.Compare(other[even], one[even]), cmp.Compare(other[odd], one[odd])) < 0 {
		return other
	}
	return one
}

type wideLines [2]uint32

// slide moves the lines to an edge of the board, by the rule at the top of this file.
func (b Shapes) slide(upright, mirrored wideLines) grid.Lines {
	lines, down := upright, bits.TrailingZeros32(upright[even])
	if bits.TrailingZeros32(upright[odd]) < down {
		lines, down = mirrored, bits.Len32(mirrored[odd])-b.Width(odd)
	}
	return grid.Lines{grid.Set(bits.RotateLeft32(lines[even], -down)), grid.Set(bits.RotateLeft32(lines[odd], -down))}
}
