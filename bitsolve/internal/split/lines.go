package split

import "math/bits"

// MaxN is the largest board: its diagonals of one colour fill a uint64.
const MaxN = 32

// A Set is a set of even lines or of odd lines, where a line is a row or a
// column. Bit i stands for line 2i or 2i+1.
type Set uint16

func (s Set) len() int { return bits.OnesCount16(uint16(s)) }

// complement is taken among the first width lines, like reversed.
func (s Set) complement(width int) Set { return ^s & Set(uint32(1)<<width-1) }

func (s Set) reversed(width int) Set { return Set(bits.Reverse16(uint16(s))) >> (16 - width) }

// bracelet returns the least set that rotation and reversal can make of s.
func (s Set) bracelet(width int) Set {
	least := s
	for range width {
		s = s>>1 | (s&1)<<(width-1)
		least = min(least, s, s.reversed(width))
	}
	return least
}

// subsets returns every set of size lines out of width, in ascending order.
func subsets(width, size int) []Set {
	var sets []Set
	for s := range 1 << width {
		if Set(s).len() == size {
			sets = append(sets, Set(s))
		}
	}
	return sets
}

type parity int

const (
	even parity = iota
	odd
)

// Lines is a set of rows, or of columns, indexed by parity.
type Lines [2]Set

// Has reports whether the set holds a line.
func (l Lines) Has(line int) bool { return l[line%2]>>(line/2)&1 != 0 }

type colour int

const (
	dark  colour = iota // row + column is even
	light               // row + column is odd
)

// columnParity returns the parity of the colour's squares in rows of a parity.
func (c colour) columnParity(rows parity) parity { return rows ^ parity(c) }

// A side is the length n of the board's edge.
type side int

// width returns the number of lines of a parity.
func (n side) width(p parity) int { return (int(n) + 1 - int(p)) / 2 }

// linesOf returns the lines of a colour's queens, given those of the dark queens.
func (n side) linesOf(c colour, darkLines Lines) Lines {
	if c == dark {
		return darkLines
	}
	return Lines{darkLines[even].complement(n.width(even)), darkLines[odd].complement(n.width(odd))}
}

// diagonalsThrough numbers a square's two diagonals among the 2n of its colour.
func (n side) diagonalsThrough(row, column int) (sum, difference int) {
	return (row + column) / 2, int(n) + (row-column+int(n)-1)/2
}
