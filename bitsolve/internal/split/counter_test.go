package split

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/backtrack"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/reference"
)

func newTestCounter(tb testing.TB, config Config) *Counter {
	tb.Helper()
	config.Workers = 1
	if config.Memory == 0 {
		config.Memory = 8 << 30
	}
	c, err := NewCounter(config)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func subtotals(tb testing.TB, c *Counter) (all map[Record]int64, sum int64) {
	tb.Helper()
	all = map[Record]int64{}
	for _, record := range c.Schedule(c.Records()) {
		subtotal, err := c.Count(tb.Context(), record, func(float64) {})
		if err != nil {
			tb.Fatal(err)
		}
		all[record] = subtotal.Int64()
		sum += subtotal.Int64()
	}
	return all, sum
}

// plainBracelet shares no code with Set.bracelet.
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
func plainRecord(solution []int) (record Record, thirds int64) {
	n := len(solution)
	var records []Record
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
		records = append(records, Record{Set(plainBracelet(rows[0])), Set(plainBracelet(rows[1]) % (1 << (n / 2)))})
	}
	ties := int64(0)
	for _, r := range records {
		switch own := records[0].Even; {
		case r.Even.len() < own.len(), r.Even.len() == own.len() && r.Even < own:
			return records[0], 0
		case r.Even == own:
			ties++
		}
	}
	return records[0], 24 / ties
}

func TestEveryRecordAgreesWithTheWeightedSolutions(t *testing.T) {
	for n := 1; n <= 12; n++ {
		want := map[Record]int64{}
		for solution := range reference.Solutions(n) {
			if record, thirds := plainRecord(solution); thirds > 0 {
				want[record] += thirds
			}
		}
		for _, kernels := range kernel.Available() {
			got, _ := subtotals(t, newTestCounter(t, Config{N: n, Kernels: kernels}))
			for _, records := range []map[Record]int64{got, want} {
				for record := range records {
					if got[record] != want[record] {
						t.Errorf("n = %d, %s: record %v is %d, want %d", n, kernels.Name, record, got[record], want[record])
					}
				}
			}
		}
	}
}

func checkCell(t *testing.T, c *Counter, cell Cell) (solutions uint64) {
	t.Helper()
	want, err := backtrack.Board(cell.Allowed(int(c.side))).Count(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if got, err := c.Cell(t.Context(), cell); err != nil || got.Cmp(new(big.Int).SetUint64(want)) != 0 {
		t.Fatalf("n = %d: cell %v has %v solutions (%v), want %d", c.side, cell, got, err, want)
	}
	return want
}

func TestEveryCellOfSmallBoards(t *testing.T) {
	for n := 1; n <= 9; n++ {
		c := newTestCounter(t, Config{N: n})
		for _, p := range c.phases {
			for _, a := range p.allSets[even] {
				for _, b := range p.allSets[even] {
					for _, odds := range p.allSets[odd] {
						for _, d := range p.allSets[odd] {
							checkCell(t, c, Cell{Lines{a, odds}, Lines{b, d}})
						}
					}
				}
			}
		}
	}
}

func TestSampledCellsOfLargeBoards(t *testing.T) {
	largest := 27
	if testing.Short() {
		largest = 20
	}
	for n := 13; n <= largest; n++ {
		c := newTestCounter(t, Config{N: n})
		random := rand.New(rand.NewPCG(uint64(n), 0))
		records := slices.DeleteFunc(slices.Clone(c.Records()), c.Empty)
		found := 0
		for samples := 0; samples < 3*(26-n) || found == 0; samples++ {
			if checkCell(t, c, c.RandomCell(records[random.IntN(len(records))], random)) > 0 {
				found++
			}
		}
	}
}

// Each tuning changes the path to a subtotal, and none may change the subtotal.
func TestTuningsLeaveSubtotalsAlone(t *testing.T) {
	eachPhase := func(change func(*phase)) func(*Counter) {
		return func(c *Counter) {
			for _, p := range c.phases {
				change(p)
			}
		}
	}
	sizes := []int{15, 16}
	if testing.Short() {
		sizes = []int{14}
	}
	for _, n := range sizes {
		want, _ := subtotals(t, newTestCounter(t, Config{N: n}))
		for name, tune := range map[string]func(*Counter){
			"portable kernels": func(c *Counter) { c.kernels = kernel.Portable() },
			"one-bit digits":   func(c *Counter) { c.digitBits = 1 },
			"short chunks":     func(c *Counter) { c.chunkLength = 1 },
			"no cache":         func(c *Counter) { c.cache.room = 0 },
			"no pools":         eachPhase(func(p *phase) { p.limits.poolSize, p.limits.keptMatrices = 1, 0 }),
			"all sieve": eachPhase(func(p *phase) {
				p.major.method = method{sieve: true, granule: 1, leastFill: 1, smallestCluster: kernel.Lanes}
				p.limits.poolSize = 3
			}),
			"all dense and clustered": eachPhase(func(p *phase) {
				p.major.method = method{granule: kernel.LanesPerByte, leastFill: 2, smallestCluster: kernel.Lanes}
				p.minor.method, p.limits.poolSize = p.major.method, 16
			}),
		} {
			c := newTestCounter(t, Config{N: n})
			tune(c)
			got, _ := subtotals(t, c)
			for record := range want {
				if got[record] != want[record] {
					t.Fatalf("n = %d, %s: record %v is %d, want %d", n, name, record, got[record], want[record])
				}
			}
			if left := len(c.cache.items); left != 0 {
				t.Errorf("n = %d, %s: %d lists outlive the count", n, name, left)
			}
		}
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
		if _, got := subtotals(t, newTestCounter(t, Config{N: n, Allowed: b})); got != Thirds*int64(want) {
			t.Fatalf("board %b: %d thirds, want %d solutions", b, got, want)
		}
	}
}

func TestCancelledRecordHasNoSubtotalAndSpoilsNothing(t *testing.T) {
	c := newTestCounter(t, Config{N: 17})
	for i, record := range slices.DeleteFunc(slices.Clone(c.Records()), c.Empty) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(i%20)*50*time.Microsecond)
		if subtotal, err := c.Count(ctx, record, func(float64) {}); (err == nil) == (subtotal == nil) {
			t.Fatalf("got %v and %v", subtotal, err)
		}
		cancel()
	}
	if _, thirds := subtotals(t, c); thirds != Thirds*95815104 {
		t.Errorf("after cancelled records the count is %d thirds", thirds)
	}
}

func TestSmallestBudgetIsWhatTheErrorSays(t *testing.T) {
	for _, n := range []int{8, 21, 27, MaxN} {
		_, err := NewCounter(Config{N: n, Workers: 8, Memory: 1})
		short, ok := errors.AsType[*MemoryError](err)
		if !ok {
			t.Fatalf("n = %d: got %v", n, err)
		}
		if _, err := NewCounter(Config{N: n, Workers: 8, Memory: short.Needed - 8}); err == nil {
			t.Errorf("n = %d: less than %d bytes would do", n, short.Needed)
		}
		c, err := NewCounter(Config{N: n, Workers: 8, Memory: short.Needed})
		if err != nil {
			t.Fatalf("n = %d: %v", n, err)
		}
		if workers, _ := c.Economy(); workers != 1 || c.PeakMemory() > short.Needed {
			t.Errorf("n = %d: %d workers and a peak of %d in %d bytes", n, workers, c.PeakMemory(), short.Needed)
		}
	}
}

func TestLongestListIsNotUnderestimated(t *testing.T) {
	for _, n := range []int{17, 18} {
		for k, p := range newTestCounter(t, Config{N: n}).phases {
			for _, set := range p.allSets[even] {
				found, _ := p.major.boards[even].placements(t.Context(), p.major.own(even, set), nil)
				if len(found) > p.longestList() {
					t.Fatalf("n = %d, k = %d: a list of %d, where %d was planned for", n, k, len(found), p.longestList())
				}
			}
		}
	}
}

// BenchmarkSchedule records the time of each record on one thread, and replays
// those on 64 workers that take records in the same order.
func BenchmarkSchedule(b *testing.B) {
	const workers = 64
	for _, n := range []int{20, 21} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			for b.Loop() {
				began := time.Now()
				c, err := NewCounter(Config{N: n, Workers: workers, Memory: 64 << 30})
				if err != nil {
					b.Fatal(err)
				}
				records := c.Schedule(c.Records())
				serial := time.Since(began).Seconds()
				var busyUntil [workers]float64
				var total, longest float64
				for _, record := range records {
					began := time.Now()
					if _, err := c.Count(b.Context(), record, func(float64) {}); err != nil {
						b.Fatal(err)
					}
					took := time.Since(began).Seconds()
					busyUntil[slices.Index(busyUntil[:], slices.Min(busyUntil[:]))] += took
					total, longest = total+took, max(longest, took)
				}
				b.ReportMetric(float64(len(records)), "records")
				b.ReportMetric(1000*serial, "serial-ms")
				b.ReportMetric(1000*longest, "longest-ms")
				b.ReportMetric((serial+total)/(serial+slices.Max(busyUntil[:])), "speed-up-on-64")
			}
		})
	}
}
