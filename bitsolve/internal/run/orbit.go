package run

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// An orbit is a cell and its different images under rotation and reflection. They all have
// as many solutions. A count gives most of them no weight and the others more, and whatever
// its rule is, each image must come to be counted once.
type orbit struct {
	cells []split.Cell
	cost  float64 // of backtracking on one

	mu     sync.Mutex
	thirds big.Int // that the split gives them all
}

// drawOrbit takes a cell of a record. Any weight passes on a cell without solutions, as most on
// a small board are. There they are quick to count, so it looks for one that has some.
func drawOrbit(n int, counter *split.Counter, record grid.Record, random *rand.Rand) *orbit {
	const largestSparseN, tries = 20, 100
	cell := counter.RandomCell(record, random)
	for try := 0; n <= largestSparseN && try < tries; try++ {
		if solutions, _ := backtrack.Board(cell.Allowed(n)).Count(context.Background()); solutions > 0 {
			break
		}
		cell = counter.RandomCell(record, random)
	}
	return newOrbit(n, cell)
}

func newOrbit(n int, cell split.Cell) *orbit {
	o := &orbit{cost: backtrack.Board(cell.Allowed(n)).Cost()}
	for image := range 8 {
		moved := cell
		if image&1 != 0 {
			moved.Rows, moved.Columns = moved.Columns, moved.Rows
		}
		flipRows, flipColumns := image&2 != 0, image&4 != 0
		swapsColours := n%2 == 0 && flipRows != flipColumns
		moved = split.Cell{Rows: move(n, moved.Rows, flipRows, swapsColours), Columns: move(n, moved.Columns, flipColumns, swapsColours)}
		if !slices.Contains(o.cells, moved) {
			o.cells = append(o.cells, moved)
		}
	}
	return o
}

// move returns the lines that have a dark queen after a reflection.
func move(n int, dark split.Lines, flip, swapColours bool) (moved split.Lines) {
	for line := range n {
		from := line
		if flip {
			from = n - 1 - line
		}
		if dark.Has(from) != swapColours {
			moved[line%2] |= 1 << (line / 2)
		}
	}
	return moved
}

func (o *orbit) add(thirds *big.Int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.thirds.Add(&o.thirds, thirds)
}

// check is called once all images are added.
func (o *orbit) check(ctx context.Context, n int) error {
	cell := o.cells[0]
	plain, err := backtrack.Board(cell.Allowed(n)).Count(ctx)
	if err != nil {
		return err
	}
	want := new(big.Int).SetUint64(plain)
	if want.Mul(want, big.NewInt(int64(grid.Thirds*len(o.cells)))); want.Cmp(&o.thirds) != 0 {
		return fmt.Errorf("%w: the cell with dark rows %v and columns %v and its images add %s thirds by the split, but %s by backtracking",
			ErrWrongCount, cell.Rows, cell.Columns, &o.thirds, want)
	}
	return nil
}
