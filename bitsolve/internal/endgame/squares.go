package endgame

import "math/bits"

// squares is a set of the squares where open rows meet open columns: 16 bits for each row, and four rows in a
// word. It is a struct because Go keeps those in registers, and arrays in memory.
type squares struct{ a, b, c, d uint64 }

func (s squares) or(t squares) squares { return squares{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d} }
func (s squares) without(t squares) squares {
	return squares{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d}
}

// For each square, single holds it alone, and crosses holds its row and its column.
var single, crosses = func() (single, crosses [MaxQueens * MaxQueens]squares) {
	for square := range single {
		var words [4]uint64
		words[square/64] = 1 << (square % 64)
		single[square] = squares{words[0], words[1], words[2], words[3]}
	}
	for square := range crosses {
		row, col := square/MaxQueens, square%MaxQueens
		for i := range MaxQueens {
			crosses[square] = crosses[square].or(single[row*MaxQueens+i]).or(single[i*MaxQueens+col])
		}
	}
	return single, crosses
}()

// columns returns how many columns have a square.
func (s squares) columns() int {
	all := s.a | s.b | s.c | s.d
	all |= all >> 32
	return bits.OnesCount16(uint16(all | all>>16))
}

// perRow returns how many squares each row has.
func (s squares) perRow() (counts [MaxQueens]int) {
	for row, words := 0, [4]uint64{s.a, s.b, s.c, s.d}; row < MaxQueens; row++ {
		counts[row] = bits.OnesCount16(uint16(words[row/4] >> (row % 4 * 16)))
	}
	return counts
}

// tightestRow returns a row with few squares but not none, the columns of those, and how many rows have any.
// It tells rows of one square and of two from the rest, as finer choices cost more than they save.
func (s squares) tightestRow() (row int, cols uint16, rows int) {
	one := s.occupied()
	rest := s.lessLowest(one)
	two := rest.occupied()
	three := rest.lessLowest(two).occupied()
	best := one
	if two&^three != 0 {
		best = two &^ three
	}
	if one&^two != 0 {
		best = one &^ two
	}
	at := bits.TrailingZeros64(best)
	word, shift := at&3, at&48
	words := [4]uint64{s.a, s.b, s.c, s.d}
	return 4*word + shift/16, uint16(words[word] >> shift), bits.OnesCount64(one)
}

// The lowest and the highest bit of each row of a word.
const (
	firstBits = 0x0001_0001_0001_0001
	lastBits  = firstBits << 15
)

// occupied returns a flag for each row that has a square. It lies among the 16 bits that the row has in
// its word: the first of them for word a, the second for word b, and so on.
func (s squares) occupied() uint64 {
	return flags(s.a)>>15 | flags(s.b)>>14 | flags(s.c)>>13 | flags(s.d)>>12
}

// flags sets the highest bit of each row that is not empty, by a carry out of its other bits.
func flags(word uint64) uint64 { return (word&^lastBits + (lastBits - firstBits) | word) & lastBits }

// lessLowest takes the first square from each row. It needs the occupied rows, so that no empty one borrows.
func (s squares) lessLowest(occupied uint64) squares {
	return squares{
		s.a & (s.a - occupied&firstBits), s.b & (s.b - occupied>>1&firstBits),
		s.c & (s.c - occupied>>2&firstBits), s.d & (s.d - occupied>>3&firstBits),
	}
}
