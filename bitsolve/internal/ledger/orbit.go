package ledger

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

// An orbit is a cell together with the other cells that rotating and reflecting the board make of it. They
// all have the same number of solutions. The split saves time by counting only some of them, with larger
// weights. However it chooses those, the weighted sum must be that number times the number of cells. An
// audit checks this against backtracking, which knows nothing of weights.
type orbit struct {
	cells []split.Cell
	cost  float64 // of backtracking on one of the cells

	mu     sync.Mutex
	thirds big.Int // the weighted sum that the split gives the cells
}

// drawOrbit returns the orbit of a random cell of a record. A cell without solutions would pass the check
// under any weight, and on a small board most cells have none. Such boards are quick to search, so there
// it tries several cells until one has a solution.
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

// move returns the lines that have a dark queen once their order is flipped, the colours are swapped, or both.
func move(n int, dark grid.Lines, flip, swapColours bool) (moved grid.Lines) {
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

// check compares the weighted sum with backtracking. Call it once every cell has been added.
func (o *orbit) check(ctx context.Context, n int) error {
	cell := o.cells[0]
	plain, err := backtrack.Board(cell.Allowed(n)).Count(ctx)
	if err != nil {
		return err
	}
	want := new(big.Int).SetUint64(plain)
	if want.Mul(want, big.NewInt(int64(grid.Thirds*len(o.cells)))); want.Cmp(&o.thirds) != 0 {
		return fmt.Errorf("%w: the cell with dark rows %v and columns %v and its images add %s thirds by the split, but %s by backtracking",
			run.ErrWrongCount, cell.Rows, cell.Columns, &o.thirds, want)
	}
	return nil
}
