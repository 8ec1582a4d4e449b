package bound

import (
	"math"
	"math/bits"
)

// Where each family of lines starts among the weights.
const (
	lanes = 8 // lines in a block

	rowsAt   = lanes // a vector may start a little before its family
	colsAt   = rowsAt + Side
	sumsAt   = colsAt + Side
	diffsAt  = sumsAt + 2*Side
	mirrorAt = diffsAt + 2*Side // the differences again, backward, as a column meets them
	spareAt  = mirrorAt + 2*Side
	allLines = spareAt + 2*lanes

	floatBytes = 4
)

// Where a board is nearly impossible, weights outgrow float32 though those of squares do not. So a
// scaler takes each weight apart into a power of two and a factor, which alone it changes. The powers of
// a square's lines multiply to its base. These limits keep a base times three factors a normal float32.
const (
	factorRange = 1 << 24
	baseRange   = 50 // as an exponent
	// rebaseEvery so many rounds, before factors reach their limit.
	rebaseEvery = 40
)

// A term is the squares that one row or column has on the lines of a block. It packs four offsets
// in bytes, from the top: of that row or column's weight; of the two other weights of the block's first
// square, which those of the next squares follow; and of the mask of free squares, in a table of vectors.
type term uint64

const maskShift = 5

func packTerm(own, first, second int) term {
	return term(floatBytes * (int64(own)<<48 + int64(first)<<32 + int64(second)<<16))
}

// A block is eight lines of one family.
type block struct {
	at, mirror    uint32 // in bytes: its weights, and where they go backward
	end           uint32 // in bytes, of its terms
	lines, needed uint8  // those that have a free square, and those that are needed
}

// A scaler improves weights by rounds. A round takes the four families in turn, and gives each
// line the weight at which its squares add up to 1, or its ceiling if that is less.
type scaler struct {
	bases                       [maxTerms][lanes]float32 // for each term; 0 for a square that is not free
	factors, previous, ceilings [allLines]float32
	powers                      [allLines]int32 // their exponents
	powerSum                    int
	// The product of the factors after a round, in each lane.
	mantissas [lanes]float32
	exponents [lanes]int32 // each with the bias of float32

	blocks []block
	terms  [maxTerms]term
	used   int
}

const maxTerms = 2*Side*(Side/lanes) + 2*Side*(Side/lanes+1) + 1

// A kernel is the loops of a scaler, for one instruction set.
type kernel struct {
	fillBases func(*scaler)
	round     func(s *scaler, momentum float32)
}

// load lays out the free squares of a node. The rows come last, so that theirs add up to 1.
func (s *scaler) load(n *Node) {
	s.blocks, s.used = s.blocks[:0], 0
	var masks [4][Side]diagonals
	var firsts [4][Side]term
	transposed, open := n.free, 0
	transpose(&transposed)
	for rows, cols := n.rows, n.cols; rows != 0; rows, cols, open = rows&(rows-1), cols&(cols-1), open+1 {
		r, c, i := bits.TrailingZeros64(rows)%Side, bits.TrailingZeros64(cols)%Side, open%Side
		masks[0][i], firsts[0][i] = crossing(differences, r, n.free[r]), packTerm(rowsAt+r, colsAt+r-(Side-1), sumsAt+2*r-(Side-1))
		masks[1][i], firsts[1][i] = crossing(sums, r, n.free[r]), packTerm(rowsAt+r, colsAt-r, diffsAt-2*r+Side-1)
		masks[2][i], firsts[2][i] = diagonals{n.free[r]}, packTerm(rowsAt+r, sumsAt+r, diffsAt-r+Side-1)
		masks[3][i], firsts[3][i] = diagonals{transposed[c]}, packTerm(colsAt+c, sumsAt+c, mirrorAt+Side-c)
	}
	needed := [4]diagonals{n.needed[differences], n.needed[sums], {n.cols}, {n.rows}}
	for family, at := range [...]int{diffsAt, sumsAt, colsAt, rowsAt} {
		s.addFamily(at, needed[family], masks[family][:open], firsts[family][:open])
	}
}

func (s *scaler) addFamily(at int, needed diagonals, masks []diagonals, firsts []term) {
	var all diagonals
	for _, mask := range masks {
		all = diagonals{all[0] | mask[0], all[1] | mask[1]}
	}
	for start := 0; start < 2*Side; start += lanes {
		word, by := start/Side&1, uint(start)%Side
		if uint8(all[word]>>by) == 0 {
			continue
		}
		used, step := s.used, packTerm(0, start, start)
		for i, first := range firsts[:len(masks)] {
			mask := term(uint8(masks[i][word] >> by))
			s.terms[used] = first + step + mask<<maskShift
			used += int(mask+255) >> 8 // a branch would be a coin toss
		}
		b := block{uint32(at+start) * floatBytes, spareAt * floatBytes, uint32(used) * 8, uint8(all[word] >> by), uint8(needed[word] >> by)}
		if at == diffsAt {
			b.mirror = uint32(mirrorAt+2*Side-lanes-start) * floatBytes
		}
		s.blocks, s.used = append(s.blocks, b), used
	}
}

// takeWeights starts from those of the node. If it is the node of the last round, momentum goes on.
func (s *scaler) takeWeights(n *Node, k kernel, goOn bool) {
	s.powerSum = 0
	for _, b := range s.blocks {
		at, mirror := b.at/floatBytes, b.mirror/floatBytes
		weights, factors, previous := (*[lanes]float64)(n.weights[at:]), (*[lanes]float32)(s.factors[at:]), (*[lanes]float32)(s.previous[at:])
		powers, mirrored, ceilings := (*[lanes]int32)(s.powers[at:]), (*[lanes]int32)(s.powers[mirror:]), (*[lanes]float32)(s.ceilings[at:])
		for lane := range lanes {
			const one = 1023 << 52
			weight := one ^ (math.Float64bits(weights[lane])^one)&-uint64(b.lines>>lane&1) // 1 for a line with no square
			power, factor := int32(weight>>52)-1023, math.Float32frombits(uint32(weight>>29)&(1<<23-1)|127<<23)
			if powers[lane], mirrored[lanes-1-lane], s.powerSum = power, power, s.powerSum+int(power); goOn {
				previous[lane] *= factor / factors[lane]
			} else {
				previous[lane] = factor
			}
			headroom := min(heaviestPower*int32(b.needed>>lane&1)-power, 24)
			factors[lane], ceilings[lane] = factor, math.Float32frombits(uint32(127+max(headroom, -24))<<23)
		}
	}
	k.fillBases(s)
}

func (s *scaler) giveWeights(n *Node) {
	for _, b := range s.blocks {
		at := b.at / floatBytes
		weights, factors, powers := (*[lanes]float64)(n.weights[at:]), (*[lanes]float32)(s.factors[at:]), (*[lanes]int32)(s.powers[at:])
		for lane := range lanes {
			if weights[lane] = float64(factors[lane]) * math.Float64frombits(uint64(1023+powers[lane])<<52); weights[lane] < lightest {
				weights[lane] = lightest
			}
		}
	}
}

// step does a round, and returns about −log(P).
func (s *scaler) step(k kernel, momentum float32) float64 {
	k.round(s, momentum)
	product, exponent := 1.0, s.powerSum-127*lanes*len(s.blocks)
	for lane := range lanes {
		product, exponent = product*float64(s.mantissas[lane]), exponent+int(s.exponents[lane])
	}
	return -math.Log(product) - float64(exponent)*math.Ln2
}

// transpose mirrors a 64×64 bit matrix, by swapping ever smaller corners.
func transpose(m *[64]uint64) {
	for size, low := uint(32), uint64(1)<<32-1; size > 0; size, low = size/2, low^low<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			upper, lower := &m[i], &m[(i+size)&63]
			difference := (*upper>>(size&63) ^ *lower) & low
			*upper ^= difference << (size & 63)
			*lower ^= difference
		}
	}
}
