package bound

import (
	"math"
	"math/bits"
)

// No proof is made from a weight beyond these.
const (
	heaviestPower = 240
	heaviest      = 0x1p240
	lightest      = 1 / heaviest
)

// margin covers all rounding. The weights are taken as exact. A square weighs within 2^±960, and products
// keep their exponents apart, so nothing overflows or underflows. Only positive numbers are added,
// multiplied and divided, so each step adds a relative error of at most 2^-53, and a fused step adds less.
// Under 10,000 steps lead to any result, which makes about 1e-12. A square can have the wrong rank only
// beside one that weighs the same to within that. Each soules factor is the difference of two numbers
// below 25 that are right to 1e-12, and is over 1/e, so 64 rows make under 4e-10 of it. The margin is over a
// thousand times the sum.
const margin = 1e-6

// soules[j] is the factor for a row's square of rank j, from the heaviest. Their sums are (j!)^(1/j).
var soules = func() (factors [Side]float64) {
	logFactorial, before := 0.0, 0.0
	for j := range factors {
		logFactorial += math.Log(float64(j + 1))
		root := math.Exp(logFactorial / float64(j+1))
		factors[j], before = root-before, root
	}
	return factors
}()

// A product keeps its exponent apart. It takes factors within 2^±500.
type product struct {
	fraction float64
	exponent int
}

func (p *product) times(factor float64) {
	if p.fraction *= factor; p.fraction > 0x1p500 || p.fraction < 0x1p-500 {
		fraction, exponent := math.Frexp(p.fraction)
		p.fraction, p.exponent = fraction, p.exponent+exponent
	}
}

func (p product) log() float64 { return math.Log(p.fraction) + float64(p.exponent)*math.Ln2 }

// A proof is the bound of a settled node under its weights.
type proof struct {
	// most is G/P, with the margin, up to 2^900 or infinity. It is infinite too if the weights will not do.
	most float64
	gain float64 // log(G)

	squares [Side][Side]float64 // the weights of a row's free squares, in order
	rows    [Side]float64       // their factor in G
	crossed [2]diagonals        // that have a free square
}

func (p *proof) evaluate(n *Node) {
	p.most, p.crossed = math.Inf(1), [2]diagonals{}
	w, g, divisor := &n.weights, product{fraction: 1}, product{fraction: 1}
	var sorted [Side]float64
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		row, count := bits.TrailingZeros64(rows)%Side, 0
		for direction := range p.crossed {
			crossed := crossing(direction, row, n.free[row])
			p.crossed[direction][0] |= crossed[0]
			p.crossed[direction][1] |= crossed[1]
		}
		for free := n.free[row]; free != 0; free, count = free&(free-1), count+1 {
			col := bits.TrailingZeros64(free) % Side
			weight := w[rowsAt+row] * w[colsAt+col] * (w[sumsAt+row+col] * w[diffsAt+col-row+Side-1])
			p.squares[row][count%Side] = weight
			j := count % Side
			for ; j > 0 && sorted[j-1] < weight; j-- {
				sorted[j] = sorted[j-1]
			}
			sorted[j] = weight
		}
		sum := 0.0
		for j, weight := range sorted[:count] {
			sum += weight * soules[j]
		}
		p.rows[row] = sum
		fraction, exponent := math.Frexp(sum)
		g.times(fraction)
		g.exponent += exponent
	}
	families := [...]struct {
		at            int
		lines, needed uint64
	}{
		{rowsAt, n.rows, n.rows}, {colsAt, n.cols, n.cols},
		{sumsAt, p.crossed[sums][0], n.needed[sums][0]}, {sumsAt + Side, p.crossed[sums][1], n.needed[sums][1]},
		{diffsAt, p.crossed[differences][0], n.needed[differences][0]}, {diffsAt + Side, p.crossed[differences][1], n.needed[differences][1]},
	}
	for _, family := range families {
		for lines := family.lines; lines != 0; lines &= lines - 1 {
			weight, ceiling := w[family.at+bits.TrailingZeros64(lines)], 1.0
			if family.needed&lines&-lines != 0 {
				ceiling = heaviest
			}
			if !(weight >= lightest && weight <= ceiling) { // also if it is NaN
				return
			}
			divisor.times(weight)
		}
	}
	above, aboveExponent := math.Frexp(g.fraction)
	below, belowExponent := math.Frexp(divisor.fraction)
	// Raising a bound that would underflow keeps it one.
	if exponent := g.exponent + aboveExponent - divisor.exponent - belowExponent; exponent < 900 {
		p.most = math.Ldexp((1+margin)*above/below, max(exponent, -100))
	}
	p.gain = g.log()
}

// narrow applies a proof whose bound is finite, and at least 1.
//
// The completions through a square weigh at most its weight times the other rows' factors. Those that
// leave a diagonal empty weigh at least P over its weight, each. Where that leaves less than one
// completion, the square is ruled out, or the diagonal needed.
func (p *proof) narrow(n *Node) {
	least := 1 / p.most
	for rows := n.rows; rows != 0; rows &= rows - 1 {
		row, kept := bits.TrailingZeros64(rows)%Side, 0
		lightestKept := least * p.rows[row] // if this underflows, it is below every weight
		for free, i := n.free[row], 0; free != 0; free, i = free&(free-1), i+1 {
			weight := p.squares[row][i%Side]
			if p.squares[row][kept%Side] = weight; weight < lightestKept {
				n.free[row] &^= free & -free
			} else {
				kept++
			}
		}
	}
	for direction, at := range [...]int{sums: sumsAt, differences: diffsAt} {
		for word, crossed := range p.crossed[direction] {
			for lines := crossed &^ n.needed[direction][word]; lines != 0; lines &= lines - 1 {
				if n.weights[at+Side*word+bits.TrailingZeros64(lines)] < least {
					n.needed[direction][word] |= lines & -lines
				}
			}
		}
	}
}
