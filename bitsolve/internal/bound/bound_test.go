package bound

import (
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// A board is some open rows and columns and their free squares, in terms that share no code with a Node.
type board struct {
	rows, cols []int
	free       *[Side][Side]bool
}

// randomBoard has its lines close together or spread over all of Side, and at either edge.
func randomBoard(random *rand.Rand) board {
	open := 1 + random.IntN(8)
	span := []int{open, open, open, open + 1, 2 * open, Side}[random.IntN(6)]
	lines := func() []int {
		chosen, first := random.Perm(span)[:open], random.IntN(2)*(Side-span)
		for i := range chosen {
			chosen[i] += first
		}
		return chosen
	}
	b, density := board{lines(), lines(), new([Side][Side]bool)}, 0.35+0.75*random.Float64()
	if span > 2*open && open > 5 {
		density = 0.55
	}
	for _, row := range b.rows {
		for _, col := range b.cols {
			b.free[row][col] = random.Float64() < density
		}
	}
	return b
}

func (b board) completions(queens [][2]int) (found [][][2]int) {
	if len(queens) == len(b.rows) {
		return [][][2]int{slices.Clone(queens)}
	}
	for _, col := range b.cols {
		row := b.rows[len(queens)]
		attacks := func(q [2]int) bool { return q[1] == col || q[0]+q[1] == row+col || q[0]-q[1] == row-col }
		if b.free[row][col] && !slices.ContainsFunc(queens, attacks) {
			found = append(found, b.completions(append(queens, [2]int{row, col}))...)
		}
	}
	return found
}

func (b board) node() *Node {
	var rows, cols uint64
	var free [Side]uint64
	for _, row := range b.rows {
		for _, col := range b.cols {
			if rows, cols = rows|1<<row, cols|1<<col; b.free[row][col] {
				free[row] |= 1 << col
			}
		}
	}
	return NewNode(rows, cols, &free)
}

// keeps reports whether a node still allows a completion, and needs no diagonal that it leaves empty.
func keeps(n *Node, completion [][2]int) bool {
	var used [2][2 * Side]bool
	for _, q := range completion {
		if open := n.rows>>q[0]&1 != 0; open && n.free[q[0]]>>q[1]&1 == 0 || !open && int(n.Queens[q[0]]) != q[1] {
			return false
		}
		used[sums][q[0]+q[1]], used[differences][q[1]-q[0]+Side-1] = true, true
	}
	for direction, needed := range n.needed {
		for i, isUsed := range used[direction] {
			if needed[i/64]>>(i%64)&1 != 0 && !isUsed {
				return false
			}
		}
	}
	return true
}

// Each board is followed down one random branch, so that weights and needed diagonals are inherited.
func TestTheBoundLosesNoCompletion(t *testing.T) {
	for _, k := range kernels() {
		p, random := &Prover{kernel: k}, rand.New(rand.NewPCG(14, 14))
		var refuted, narrowed, needy, tight int
		for trial := range 6000 {
			b := randomBoard(random)
			n, left := b.node(), b.completions(nil)
			for {
				if alive := n.Settle(); !alive && len(left) > 0 || alive && n.Open() == 0 && len(left) != 1 {
					t.Fatalf("trial %d: settling gives %v, with %d completions", trial, alive, len(left))
				} else if !alive || n.Open() == 0 {
					break
				}
				before := n.free
				most := p.Tighten(n, []int{0, 3, 30, 300}[random.IntN(4)])
				if !(most >= float64(len(left))) || slices.ContainsFunc(left, func(c [][2]int) bool { return !keeps(n, c) }) {
					t.Fatalf("trial %d: the bound is %v, with %d completions", trial, most, len(left))
				}
				square, found := p.Choose(n)
				if n.needed != [2]diagonals{} {
					needy++
				}
				switch {
				case most < 1:
					refuted++
				case most < float64(len(left))*1.001:
					tight++
				case n.free != before:
					narrowed++
				}
				if most < 1 || !found {
					break
				}
				place := random.IntN(3) == 0
				left = slices.DeleteFunc(left, func(c [][2]int) bool { return slices.Contains(c, [2]int{int(square.Row), int(square.Col)}) != place })
				if n.Forbid(square); place {
					n.Place(square)
				}
			}
		}
		if min(refuted, narrowed, needy, tight) < 20 {
			t.Errorf("too little was tested: %d refuted, %d narrowed, %d with a needed diagonal, %d tight", refuted, narrowed, needy, tight)
		}
	}
}

func TestAnyWeightsGiveABoundOrNone(t *testing.T) {
	random, p := rand.New(rand.NewPCG(2, 2)), NewProver()
	spoilt := []float64{math.NaN(), math.Inf(1), math.Inf(-1), 0, -1, 5e-324, 0x1p-241, 0x1p241}
	for trial := range 3000 {
		b := randomBoard(random)
		n, completions := b.node(), b.completions(nil)
		if len(completions) == 0 || !n.Settle() || n.Open() == 0 {
			continue
		}
		for i := range n.weights {
			if n.weights[i] = math.Exp2([]float64{0.1, 3, heaviestPower}[trial%3] * (2*random.Float64() - 1)); i >= sumsAt && trial%7 > 0 {
				n.weights[i] = min(n.weights[i], 1)
			}
		}
		row := bits.TrailingZeros64(n.rows)
		col := bits.TrailingZeros64(n.free[row])
		if trial%2 == 0 {
			n.weights[[]int{rowsAt + row, colsAt + col, sumsAt + row + col, diffsAt + col - row + Side - 1}[random.IntN(4)]] = spoilt[random.IntN(len(spoilt))]
		}
		scaled := *n
		p.evaluate(n)
		most := p.most
		if !math.IsInf(most, 1) {
			p.narrow(n)
		}
		if trial%2 == 0 && !math.IsInf(most, 1) {
			t.Fatalf("trial %d: a spoilt weight gives the bound %v", trial, most)
		}
		for node, most := range map[*Node]float64{n: most, &scaled: p.Tighten(&scaled, 50)} {
			if !(most >= float64(len(completions))) || slices.ContainsFunc(completions, func(c [][2]int) bool { return !keeps(node, c) }) {
				t.Fatalf("trial %d: the bound is %v, with %d completions", trial, most, len(completions))
			}
		}
	}
}

// The argument for the margin rests on this.
func TestSoulesFactorsAddUpToRootsOfFactorials(t *testing.T) {
	sum := new(big.Float).SetPrec(200)
	for j, factor := range soules {
		sum.Add(sum, big.NewFloat(factor))
		ratio := new(big.Float).SetPrec(200).SetInt(new(big.Int).MulRange(1, int64(j+1)))
		for range j + 1 {
			ratio.Quo(ratio, sum)
		}
		if off, _ := ratio.Float64(); math.Abs(off-1)/float64(j+1)*25 > 1e-12 || factor <= 1/math.E || j > 0 && factor > soules[j-1] {
			t.Errorf("factor %d is %v, and off by %v", j, factor, off-1)
		}
	}
}

func TestKernelsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for size := 4; size <= Side; size++ {
		var free [Side]uint64
		all := uint64(math.MaxUint64) >> (Side - size)
		for row := range size {
			free[row] = all&(random.Uint64()|random.Uint64()) | 1<<row | 1<<((row+1)%size)
		}
		var want float64
		for i, k := range kernels() {
			n, s, got := NewNode(all, all, &free), new(scaler), 0.0
			s.load(n)
			for round := range 10 {
				if round%5 == 0 {
					s.takeWeights(n, k, round > 0)
				}
				got = s.step(k, 0.5)
				s.giveWeights(n)
			}
			if i == 0 {
				want = got
			} else if math.Abs(got-want) > 0.01 {
				t.Errorf("size %d: kernel %d gives %v, and Go %v", size, i, got, want)
			}
		}
	}
}
