package pairs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A stopwatch keeps the least time of each call over several like counts, so that
// other processes do not show in it.
type stopwatch struct {
	kernel.Kernel
	calls []time.Duration
	next  int
}

func (s *stopwatch) stop(began time.Time) {
	took := time.Since(began)
	if s.next == len(s.calls) {
		s.calls = append(s.calls, took)
	}
	s.calls[s.next] = min(s.calls[s.next], took)
	s.next++
}

func (s *stopwatch) Filter(dst, src kernel.Stream, tags kernel.Placement) int {
	defer s.stop(time.Now())
	return s.Kernel.Filter(dst, src, tags)
}

func (s *stopwatch) Load(planes []kernel.Vector, rows []kernel.Row) {
	defer s.stop(time.Now())
	s.Kernel.Load(planes, rows)
}

func (s *stopwatch) Count(stream kernel.Stream, rows *[kernel.Lanes]uint16, m *kernel.Matrix) {
	defer s.stop(time.Now())
	s.Kernel.Count(stream, rows, m)
}

func (s *stopwatch) Drain(dst []uint32, m *kernel.Matrix, from int) {
	defer s.stop(time.Now())
	s.Kernel.Drain(dst, m, from)
}

func (s *stopwatch) Weigh(x []uint32, y, z []uint16, links []Link) uint64 {
	defer s.stop(time.Now())
	return s.Kernel.Weigh(x, y, z, links)
}

// The streams have the fewest and the most queens that are streamed on those
// boards. The links are random, which is worse than any real ones.
func BenchmarkLongestCall(b *testing.B) {
	for _, size := range []struct {
		n                     grid.Side
		queens, lanes, groups int
	}{{28, 7, 1000, 128}, {28, 8, 200, 128}, {32, 8, 200, 64}} {
		random := rand.New(rand.NewPCG(1, 1))
		p := newProblem(random, size.n, size.queens, size.queens, 1, size.lanes, size.groups)
		minor := make([]uint16, 1<<(size.n-5))
		for i := range minor {
			minor[i] = uint16(i)
		}
		for _, set := range kernel.Available()[1:] {
			b.Run(fmt.Sprintf("n=%d/queens=%d/%s", size.n, size.queens, set.Name), func(b *testing.B) {
				w := NewWorkspace(set)
				watch := &stopwatch{Kernel: w.kernel}
				w.kernel = watch
				lanes, err := p.build(b.Context(), w, 1e4)
				for i := 0; err == nil && (i < 3 || b.Loop()); i++ {
					watch.next = 0
					err = w.Count(b.Context(), lanes, Stream{Rows: p.rows, Columns: p.stream}, func(_ int, counts []uint32) {
						links := make([]Link, 2*kernel.MaxCall)
						for i := range links {
							links[i] = Link{X: random.Uint32N(uint32(len(counts))), Y: random.Uint32N(uint32(len(minor) / 2))}
						}
						w.Weigh(counts, minor[:len(minor)/2], minor[len(minor)/2:], links)
					})
				}
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(slices.Max(watch.calls).Microseconds()), "µs/longest-call")
			})
		}
	}
}
