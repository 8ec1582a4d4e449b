package split

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/matrices"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/reference"
)

func newTestCounter(tb testing.TB, config Config) *Counter {
	tb.Helper()
	return newCounterFor(tb, config, 0)
}

// ways are the two ways to count the major colour.
var ways = []matrices.Way{matrices.Streamed, matrices.Joined}

// methodsFor takes a way wherever that is possible, or the usual choice if it is 0.
func methodsFor(way matrices.Way) []method.Method {
	if way == 0 {
		return nil
	}
	return []method.Method{matrices.Method{Prefer: way}}
}

func newCounterFor(tb testing.TB, config Config, way matrices.Way) *Counter {
	tb.Helper()
	config.Workers = max(config.Workers, 2)
	if config.Memory == 0 {
		config.Memory = 1 << 40
	}
	config.Methods = methodsFor(way)
	c, err := NewCounter(config)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

// subtotals are in thirds.
type subtotals map[grid.Record]int64

func (s subtotals) sum() (sum int64) {
	for _, subtotal := range s {
		sum += subtotal
	}
	return sum
}

func countUntil(ctx context.Context, c *Counter, records []grid.Record) (subtotals, error) {
	var mu sync.Mutex
	all := subtotals{}
	return all, c.Count(records, func(float64) {}, func(record grid.Record, subtotal *big.Int) error {
		mu.Lock()
		defer mu.Unlock()
		if _, twice := all[record]; twice {
			return errors.New("a record came twice")
		}
		all[record] = subtotal.Int64()
		return nil
	}).Run(ctx, nil)
}

func count(tb testing.TB, c *Counter, records ...grid.Record) subtotals {
	tb.Helper()
	all, err := countUntil(tb.Context(), c, records)
	if err != nil || len(all) != len(records) {
		tb.Fatalf("%d of %d records: %v", len(all), len(records), err)
	}
	return all
}

// checkAll takes a record that either side lacks as 0.
func checkAll(t *testing.T, c *Counter, want subtotals) {
	t.Helper()
	got := count(t, c, c.Records()...)
	for _, records := range []subtotals{got, want} {
		for record := range records {
			if got[record] != want[record] {
				t.Fatalf("n = %d, %+v: record %v is %d, want %d", c.side, c.memory, record, got[record], want[record])
			}
		}
	}
}

// plainBracelet shares no code with grid.Set.Bracelet.
func plainBracelet(lines []bool) (least int) {
	least = 1 << len(lines)
	for start := range lines {
		for _, step := range []int{1, len(lines) - 1} {
			value := 0
			for i := range lines {
				if lines[(start+i*step)%len(lines)] {
					value += 1 << i
				}
			}
			least = min(least, value)
		}
	}
	return least
}

// plainRecord applies the definition of the weights to one solution: of its eight
// images, those with the fewest and then least even dark rows share the weight 8.
func plainRecord(solution []int) (record grid.Record, thirds int64) {
	n := len(solution)
	var records []grid.Record
	for image := range 8 {
		rows := [2][]bool{make([]bool, (n+1)/2), make([]bool, n/2)}
		for row, column := range solution {
			if image&1 != 0 {
				row, column = column, row
			}
			if image&2 != 0 {
				row = n - 1 - row
			}
			if image&4 != 0 {
				column = n - 1 - column
			}
			rows[row%2][row/2] = (row+column)%2 == 0
		}
		records = append(records, grid.Record{Even: grid.Set(plainBracelet(rows[0])), Odd: grid.Set(plainBracelet(rows[1]) % (1 << (n / 2)))})
	}
	ties := int64(0)
	for _, r := range records {
		switch own := records[0].Even; {
		case r.Even.Len() < own.Len(), r.Even.Len() == own.Len() && r.Even < own:
			return records[0], 0
		case r.Even == own:
			ties++
		}
	}
	return records[0], 24 / ties
}

func TestEveryRecordAgreesWithTheWeightedSolutions(t *testing.T) {
	for n := 1; n <= 12; n++ {
		want := plainSubtotals(n)
		onEveryPath(t, func(t *testing.T, config Config) {
			config.N = n
			for _, way := range ways {
				checkAll(t, newCounterFor(t, config, way), want)
			}
		})
	}
}

func plainSubtotals(n int) subtotals {
	all := subtotals{}
	for solution := range reference.Solutions(n) {
		if record, thirds := plainRecord(solution); thirds > 0 {
			all[record] += thirds
		}
	}
	return all
}

// onEveryPath runs a subtest named KERNEL/TUNING for both tunings on each kernel that this CPU has.
func onEveryPath(t *testing.T, test func(*testing.T, Config)) {
	t.Helper()
	for _, instructions := range kernel.Available() {
		for tuning, name := range phase.TuningNames {
			t.Run(instructions.Name+"/"+name, func(t *testing.T) { test(t, Config{Instructions: instructions, Tuning: phase.Tuning(tuning)}) })
		}
	}
}

// newCellCounter has masks that forbid nothing. So it uses no symmetry, and every cell has the weight 1.
func newCellCounter(t *testing.T, n int, tuning phase.Tuning, way matrices.Way) *Counter {
	t.Helper()
	return newCounterFor(t, Config{N: n, Allowed: backtrack.OpenBoard(n), Tuning: tuning}, way)
}

func checkCells(t *testing.T, c *Counter, n int, cells ...Cell) (anySolution bool) {
	t.Helper()
	thirds := make([]uint64, len(cells))
	err := c.WeighCells(cells, func(i int, got *big.Int) error {
		thirds[i] = got.Uint64()
		return nil
	}).Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, cell := range cells {
		if want, err := backtrack.Board(cell.Allowed(n)).Count(t.Context()); err != nil || thirds[i] != grid.Thirds*want {
			t.Errorf("n = %d: cell %v has %d thirds, want %d solutions: %v", n, cell, thirds[i], want, err)
		}
	}
	return slices.Max(append(thirds, 0)) > 0
}

func TestEveryCellOfSmallBoards(t *testing.T) {
	for n := 1; n <= 9; n++ {
		c := newCellCounter(t, n, phase.Standard, ways[n/2%2])
		var cells []Cell
		for _, records := range c.InPhases(c.Records()) {
			var all []grid.Lines
			p := c.phaseOf(records[0])
			for _, evens := range p.DarkSets[even] {
				for _, odds := range p.DarkSets[odd] {
					all = append(all, grid.Lines{evens.Set, odds.Set})
				}
			}
			for _, rows := range all {
				for _, columns := range all {
					cells = append(cells, Cell{rows, columns})
				}
			}
		}
		checkCells(t, c, n, cells...)
	}
}

func TestSampledCellsOfLargeBoards(t *testing.T) {
	largest := 27
	if testing.Short() {
		largest = 20
	}
	for n := 13; n <= largest; n++ {
		c := newCellCounter(t, n, phase.Tuning(n/2%2), ways[n%3%2])
		random := rand.New(rand.NewPCG(uint64(n), 0))
		records := slices.DeleteFunc(slices.Clone(c.Records()), c.Empty)
		for samples, found := 0, false; samples < 3*(26-n) || !found; samples++ {
			found = checkCells(t, c, n, c.RandomCell(records[random.IntN(len(records))], random)) || found
		}
	}
}

func leastBudget(tb testing.TB, config Config) int64 {
	tb.Helper()
	return leastBudgetFor(tb, config, 0)
}

func leastBudgetFor(tb testing.TB, config Config, way matrices.Way) int64 {
	tb.Helper()
	config.Workers, config.Memory = 1, 1
	config.Methods = methodsFor(way)
	_, err := NewCounter(config)
	short, ok := errors.AsType[*MemoryError](err)
	if !ok {
		tb.Fatalf("n = %d: got %v", config.N, err)
	}
	return short.Needed
}

// Threads, budgets, kernels, ways and tunings change the path to a subtotal, and none may change it.
func TestSubtotalsAreTheSameOnEveryPath(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	sizes := []int{14, 15}
	if testing.Short() {
		sizes = []int{12, 13}
	}
	for _, n := range sizes {
		// Forbidden squares in neither colour, in one, and in both.
		for blocked := range 3 {
			var allowed backtrack.Board
			if blocked > 0 {
				n, allowed = n-1, backtrack.OpenBoard(n-1)
				allowed[3] &^= (1<<blocked - 1) << 4
			}
			config := Config{N: n, Allowed: allowed}
			roomy := newTestCounter(t, config)
			want := count(t, roomy, roomy.Records()...)
			for trial := range 8 {
				config.Workers, config.Memory = 1<<random.IntN(7), int64(trial*trial*trial)<<12
				config.Instructions, config.Tuning = kernel.Available()[trial%len(kernel.Available())], phase.Tuning(trial/2%2)
				way := ways[(trial+trial/4)%2]
				config.Memory += leastBudgetFor(t, config, way)
				checkAll(t, newCounterFor(t, config, way), want)
			}
		}
	}
}

// The alternative is worth its time only if it counts other lists.
func TestTheTuningsShareLittle(t *testing.T) {
	for _, n := range []int{21, 22} {
		standard, other := newTestCounter(t, Config{N: n}), newTestCounter(t, Config{N: n, Tuning: phase.Alternative})
		var same, all int
		for _, records := range standard.InPhases(standard.Records()) {
			record := records[len(records)/2]
			p, q := standard.phaseOf(record), other.phaseOf(record)
			others := q.Units(q.DarkRows(record))
			for _, u := range p.Units(p.DarkRows(record)) {
				if all++; slices.ContainsFunc(others, func(v phase.Unit) bool { return v.Rows[phase.Major] == u.Rows[phase.Major] }) {
					same++
				}
			}
		}
		if 2*same > all {
			t.Errorf("n = %d: %d of %d units have the same rows", n, same, all)
		}
	}
}

func TestTheAlternativeTuningTakesTheOtherWayInACloseCase(t *testing.T) {
	for _, n := range []int{19, 23} {
		standard, other, joined := newTestCounter(t, Config{N: n}), newTestCounter(t, Config{N: n, Tuning: phase.Alternative}), 0
		for _, records := range standard.InPhases(standard.Records()) {
			record := records[len(records)/2]
			if (standard.phaseOf(record).plan.Pieces(record).Portions > 0) != (other.phaseOf(record).plan.Pieces(record).Portions > 0) {
				joined++
			}
		}
		if joined == 0 {
			t.Errorf("n = %d: no phase is joined under just one tuning", n)
		}
	}
}

func TestCancelledCountsGiveOnlyRightSubtotalsAndResume(t *testing.T) {
	for _, way := range ways {
		checkCancelledCounts(t, newCounterFor(t, Config{N: 16, Workers: 5}, way))
	}
}

func checkCancelledCounts(t *testing.T, c *Counter) {
	t.Helper()
	random := rand.New(rand.NewPCG(6, 6))
	want, got := count(t, c, c.Records()...), subtotals{}
	for patience := 100 * time.Microsecond; len(got) < len(want); patience += patience / 16 {
		missing := slices.DeleteFunc(slices.Clone(c.Records()), func(r grid.Record) bool { _, done := got[r]; return done })
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(random.Int64N(int64(patience))))
		some, err := countUntil(ctx, c, missing)
		cancel()
		if err == nil && len(some) < len(missing) || err != nil && !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("%d of %d records, and %v", len(some), len(missing), err)
		}
		maps.Copy(got, some)
	}
	if !maps.Equal(got, want) || got.sum() != grid.Thirds*14772512 {
		t.Errorf("the pieces add up to %d thirds", got.sum())
	}
}

func TestForbiddenSquaresAgreeWithBacktracking(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for trial := range 300 {
		n := 1 + trial%12
		b := backtrack.OpenBoard(n)
		for range random.IntN(3) {
			b = b.WithQueen(random.IntN(n), random.IntN(n))
		}
		for range random.IntN(3) * random.IntN(2*n) {
			b[random.IntN(n)] &^= 1 << random.IntN(n)
		}
		want, _ := b.Count(t.Context())
		c := newCounterFor(t, Config{N: n, Allowed: b}, ways[trial/12%2])
		if got := count(t, c, c.Records()...).sum(); got != grid.Thirds*int64(want) {
			t.Fatalf("board %b: %d thirds, want %d solutions", b, got, want)
		}
	}
}
