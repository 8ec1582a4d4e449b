package split

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// plain is a whole second method, which counts each colour of each cell by recursion. It shows that the seam
// is all that a method needs. It suits the phases with an odd number of major queens in even rows,
// and claims that each record has a fixed cost.
type plain struct {
	cost    float64
	records *atomic.Int64 // how many it has been given
}

func (m plain) Plans(p *phase.Phase, _ kernel.InstructionSet) []method.Plan {
	return []method.Plan{m}[:p.Colours[phase.Major].Sizes[even]%2]
}
func (m plain) Costs(grid.Record) method.Costs      { return method.Costs{Counting: m.cost} }
func (m plain) Pieces(grid.Record) method.Pieces    { return method.Pieces{} }
func (m plain) Combine([]method.Plan) method.Engine { return m }
func (m plain) Needs() method.Needs                 { return method.Needs{Workspaces: []int64{0}} }
func (m plain) Accept(method.Grant) method.Use      { return method.Use{} }

func (m plain) Begin(steps method.Steps) method.Opener {
	return func(p *phase.Phase, columns phase.Columns, units [][]phase.Unit) method.Strip {
		m.records.Add(int64(len(units)))
		return plainStrip{steps, p, columns}
	}
}

type plainStrip struct {
	steps   method.Steps
	phase   *phase.Phase
	columns phase.Columns
}

func (s plainStrip) Close() {}

func (s plainStrip) Count(record method.Record) []*flow.Step {
	step := &flow.Step{Parts: func() int { return len(record.Units) }, Do: func(ctx context.Context, _, part int) error {
		unit := record.Units[part]
		var sum method.Sum
		err := s.columns.Each(ctx, func(darkColumns grid.Lines, kind phase.Kind) {
			product := uint64(unit.Copies)
			for role, c := range s.phase.Colours {
				product *= placements(c, unit.Rows[role], c.Counted(darkColumns), 0, 0, 0, 0)
			}
			sum.Add(method.Sum{Low: product * record.Weights[kind]})
		})
		record.Add(sum)
		record.Progress(1 / float64(len(record.Units)))
		return err
	}}
	return []*flow.Step{s.steps.AddCounting(step, phase.Major, func(int) float64 { return 1 })}
}

// placements counts the ways to put a colour's queens on some rows and columns, from one row on. The masks
// have the columns and the two kinds of diagonals that are taken.
func placements(c *phase.Colour, rows, columns grid.Lines, row int, taken, sums, differences uint64) (ways uint64) {
	n := int(c.Side)
	if row == n {
		return 1
	}
	if !rows.Has(row) {
		return placements(c, rows, columns, row+1, taken, sums, differences)
	}
	for column := int(c.ColumnParity(grid.Parity(row % 2))); column < n; column += 2 {
		queen, sum, difference := uint64(1)<<column, uint64(1)<<(row+column), uint64(1)<<(row-column+n)
		if columns.Has(column) && taken&queen|sums&sum|differences&difference == 0 && (c.Allowed == nil || c.Allowed[row]&queen != 0) {
			ways += placements(c, rows, columns, row+1, taken|queen, sums|sum, differences|difference)
		}
	}
	return ways
}

func TestASecondMethodGetsThePhasesThatItSuitsAndIsCheapestFor(t *testing.T) {
	for _, n := range []int{9, 11, 12} {
		want := plainSubtotals(n)
		for _, cost := range []float64{0, 1e9} {
			second := plain{cost, new(atomic.Int64)}
			c, err := NewCounter(Config{N: n, Workers: 3, Memory: 1 << 30, Methods: append(slices.Clone(methods), second)})
			if err != nil {
				t.Fatal(err)
			}
			checkAll(t, c, want)
			if used := second.records.Load() > 0; used != (cost == 0) || used && len(c.engines) != len(methods)+1 {
				t.Errorf("n = %d, at a cost of %v: it counted %d records, and %d methods have a phase", n, cost, second.records.Load(), len(c.engines))
			}
		}
	}
}
