package join

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A problem is a tile, in terms that both the real and the plain way take.
type problem struct {
	n       grid.Side
	colour  grid.Parity // of row + column
	allowed []uint64
	batches [2][]Batch
	weights [][]uint64
}

// newProblem allows each square with some chance, and gives each list about so many names.
func newProblem(random *rand.Rand, n grid.Side, queens [2]int, names int, allowed float64) problem {
	p := problem{n: n, colour: grid.Parity(random.IntN(2)), allowed: make([]uint64, n)}
	for square := range int(n * n) {
		if random.Float64() < allowed {
			p.allowed[square/int(n)] |= 1 << (square % int(n))
		}
	}
	var total [2]int
	for i, size := range queens {
		rows, columns := grid.Subsets(n.Width(grid.Parity(i)), size), grid.Subsets(n.Width(grid.Parity(i)^p.colour), size)
		for total[i] < names {
			b := Batch{Rows: rows[random.IntN(len(rows))]}
			for range 1 + random.IntN(names) {
				b.Columns = append(b.Columns, columns[random.IntN(len(columns))])
			}
			p.batches[i], total[i] = append(p.batches[i], b), total[i]+len(b.Columns)
		}
	}
	limit := [...]uint64{kernel.Heavy, 2 * kernel.Heavy, 1 << kernel.WeightBits}[random.IntN(3)]
	for range total[0] {
		row := make([]uint64, total[1])
		for j := range row {
			row[j] = random.Uint64N(limit)
		}
		p.weights = append(p.weights, row)
	}
	return p
}

// plainPlacement has a bit for each row + column, and for each row − column, of its queens.
type plainPlacement struct{ sums, differences uint64 }

// plainList tries every square, and shares no code with the lister.
func (p problem) plainList(parity int, rows, columns grid.Set, queens plainPlacement) (found []plainPlacement) {
	if rows == 0 {
		return []plainPlacement{queens}
	}
	i := 0
	for rows>>i&1 == 0 {
		i++
	}
	for j := range 16 {
		row, column := 2*i+parity, 2*j+(parity^int(p.colour))
		sum, difference := uint64(1)<<(row+column), uint64(1)<<(row-column+31)
		if columns>>j&1 != 0 && p.allowed[row]>>column&1 != 0 && queens.sums&sum == 0 && queens.differences&difference == 0 {
			found = append(found, p.plainList(parity, rows&^(1<<i), columns&^(1<<j), plainPlacement{queens.sums | sum, queens.differences | difference})...)
		}
	}
	return found
}

// plainJoin tests every pair of placements.
func (p problem) plainJoin() (weight *big.Int, fits int64) {
	var lists [2][][]plainPlacement
	for parity, batches := range p.batches {
		for _, b := range batches {
			for _, columns := range b.Columns {
				lists[parity] = append(lists[parity], p.plainList(parity, b.Rows, columns, plainPlacement{}))
			}
		}
	}
	weight = new(big.Int)
	for i, evens := range lists[0] {
		for j, odds := range lists[1] {
			inCell := int64(0)
			for _, x := range evens {
				for _, y := range odds {
					if x.sums&y.sums|x.differences&y.differences == 0 {
						inCell++
					}
				}
			}
			if fits += inCell; inCell > 0 {
				weight.Add(weight, new(big.Int).Mul(big.NewInt(inCell), new(big.Int).SetUint64(p.weights[i][j])))
			}
		}
	}
	return weight, fits
}

// tile takes any guess at the length of a list: a great one makes many piles.
func (p problem) tile(t *testing.T, store *Store, w *Workspace, length float64, mirrored bool) (tile Tile) {
	t.Helper()
	c := NewColour([2]*subboard.Board{subboard.New(p.n, grid.Even, p.colour, p.allowed), subboard.New(p.n, grid.Odd, 1-p.colour, p.allowed)}, length, mirrored)
	for parity, batches := range p.batches {
		tile.Lists[parity] = store.NewList(c, grid.Parity(parity), batches)
		var shelf *subboard.Shelf // which has room for one set of rows
		if p.n <= 22 && mirrored {
			shelf = subboard.NewShelf(1)
		}
		for batch := range batches {
			if err := tile.Lists[parity].Fill(t.Context(), w, batch, shelf); err != nil {
				t.Fatal(err)
			}
		}
	}
	tile.Weights = store.NewWeights(tile.Lists[0].Names(), tile.Lists[1].Names())
	for row, weights := range p.weights {
		for column, weight := range weights {
			if tile.Weights.Set(row, column, []uint16{uint16(weight)}); weight >= kernel.Heavy {
				tile.Weights.SetHeavy(row, column, weight)
			}
		}
	}
	return tile
}

// check joins with every kernel, each time with other piles and another workspace.
func (p problem) check(t *testing.T, store *Store, random *rand.Rand) (fits int64) {
	t.Helper()
	want, wantFits := p.plainJoin()
	for _, set := range kernel.Available() {
		w := NewWorkspace(set, 300<<random.IntN(8))
		tile := p.tile(t, store, w, float64(int(1)<<random.IntN(24)), random.IntN(2) == 0)
		var weight method.Sum
		fits = 0
		for task := range tile.Lists[0].colour.Tasks() {
			result, err := w.Join(t.Context(), tile, task)
			if err != nil {
				t.Fatal(err)
			}
			weight.Add(result.Weight)
			fits += result.Fits
		}
		if weight.Big().Cmp(want) != 0 || fits != wantFits {
			t.Fatalf("%s, n = %d, batches %v: %d fits weigh %v, want %d and %v", set.Name, p.n, p.batches, fits, weight.Big(), wantFits, want)
		}
		tile.Lists[0].Free()
		tile.Lists[1].Free()
		tile.Weights.Free()
	}
	return fits
}

func TestJoinsAgreeWithEveryPairOfPlacements(t *testing.T) {
	random, store := rand.New(rand.NewPCG(3, 3)), new(Store)
	for trial := range 2 * (grid.MaxN - 1) {
		n := grid.Side(2 + trial/2)
		most := min(n.Width(grid.Odd), 5)
		newProblem(random, n, [2]int{random.IntN(most + 1), random.IntN(most + 1)}, 1+random.IntN(60), 1-0.2*float64(trial%2)).check(t, store, random)
	}
}

// These lists are long enough to be divided several times.
func TestJoinsOfManyQueensAgreeWithEveryPairOfPlacements(t *testing.T) {
	random, store := rand.New(rand.NewPCG(4, 4)), new(Store)
	for _, c := range []struct {
		n       grid.Side
		queens  [2]int
		names   int
		allowed float64
	}{{21, [2]int{7, 6}, 60, 1}, {22, [2]int{7, 7}, 20, 1}, {29, [2]int{9, 8}, 6, 0.8}, {30, [2]int{9, 9}, 8, 0.75}, {32, [2]int{12, 6}, 12, 0.55}} {
		for fits := int64(0); fits == 0 && (c.n < 30 || !testing.Short()); {
			fits = newProblem(random, c.n, c.queens, c.names, c.allowed).check(t, store, random)
		}
	}
}

// No diagonal divides words that are all the same, and no arena has room to divide them by every one.
func TestAJoinEndsWhenDividingGainsNothing(t *testing.T) {
	const length = 3000
	for _, users := range []kernel.Word{0, 0x5555_5555_5555 << kernel.NameBits} {
		d := divider{Workspace: NewWorkspace(kernel.Fastest(), length), end: 64}
		d.joiner.Begin(kernel.Weights{Narrow: []uint16{0, 0, 7}})
		side := func(word kernel.Word) kernel.Side {
			return kernel.Side{Words: slices.Repeat([]kernel.Word{word}, length+kernel.Slack)[:length], Start: 1}
		}
		d.join(side(users), side(users<<1), kernel.NameBits, make([]kernel.Word, arenaWords(2*length)))
		if total := d.joiner.End(); total.Fits != length*length || total.Low != 7*length*length {
			t.Errorf("words %#x: got %+v", users, total)
		}
	}
}

func TestACancelledJoinSaysSo(t *testing.T) {
	random, w := rand.New(rand.NewPCG(5, 5)), NewWorkspace(kernel.Fastest(), 1000)
	tile := newProblem(random, 20, [2]int{4, 4}, 9, 1).tile(t, new(Store), w, 1, false)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Join(ctx, tile, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("joining gives %v", err)
	}
	if err := tile.Lists[0].Fill(ctx, w, 0, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("listing gives %v", err)
	}
}
