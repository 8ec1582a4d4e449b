package grid

import "math/bits"

// MaxN is the largest board: its lines of one parity fill a Set.
const MaxN = 32

// A Parity tells even lines from odd ones.
type Parity int

// The parities, as indices.
const (
	Even Parity = iota
	Odd
)

// A Side is the length n of the board's edge.
type Side int

// Width returns the number of lines of a parity.
func (n Side) Width(p Parity) int { return (int(n) + 1 - int(p)) / 2 }

// A Set is a set of even lines or of odd lines. Bit i stands for line 2i or 2i+1.
type Set uint16

// Len returns the number of lines in the set.
func (s Set) Len() int { return bits.OnesCount16(uint16(s)) }

// Complement returns the others among the first width lines.
func (s Set) Complement(width int) Set { return ^s & Set(uint32(1)<<width-1) }

// Reversed reflects the first width lines.
func (s Set) Reversed(width int) Set { return Set(bits.Reverse16(uint16(s))) >> (16 - width) }

// Bracelet returns the least set that rotation and reversal can make of s.
func (s Set) Bracelet(width int) Set {
	least, reversed := s, s.Reversed(width)
	for range width {
		s, reversed = s>>1|(s&1)<<(width-1), reversed>>1|(reversed&1)<<(width-1)
		least = min(least, s, reversed)
	}
	return least
}

// Subsets returns every set of size lines out of width, in ascending order.
func Subsets(width, size int) []Set {
	var sets []Set
	for s := range 1 << width {
		if Set(s).Len() == size {
			sets = append(sets, Set(s))
		}
	}
	return sets
}

// Lines is any set of rows, or any set of columns: its even lines, and its odd ones.
type Lines [2]Set

// Has reports whether the set holds a line.
func (l Lines) Has(line int) bool { return l[line%2]>>(line/2)&1 != 0 }

// Others returns the lines of the board that l lacks.
func (l Lines) Others(n Side) Lines {
	return Lines{l[Even].Complement(n.Width(Even)), l[Odd].Complement(n.Width(Odd))}
}
