package pairs

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A problem is a count, in terms that both the real and the plain way take.
type problem struct {
	n                         grid.Side
	colour                    grid.Parity // of row + column
	allowed                   []uint64
	pool, laneColumns, stream []grid.Set
	rows                      grid.Set
}

func someSets(random *rand.Rand, width, size, most int) []grid.Set {
	sets := grid.Subsets(width, size)
	random.Shuffle(len(sets), func(i, j int) { sets[i], sets[j] = sets[j], sets[i] })
	return sets[:min(most, len(sets))]
}

func newProblem(random *rand.Rand, n grid.Side, sliced, streamed, pool, laneSets, streamedSets int) problem {
	p := problem{n: n, colour: grid.Parity(random.IntN(2))}
	p.pool, p.laneColumns = someSets(random, n.Width(grid.Even), sliced, pool), someSets(random, n.Width(p.colour), sliced, laneSets)
	p.rows, p.stream = someSets(random, n.Width(grid.Odd), streamed, 1)[0], someSets(random, n.Width(1-p.colour), streamed, streamedSets)
	return p
}

type square struct{ row, column int }

func attacks(x, y []square) bool {
	return slices.ContainsFunc(x, func(a square) bool {
		return slices.ContainsFunc(y, func(b square) bool { return a.row+a.column == b.row+b.column || a.row-a.column == b.row-b.column })
	})
}

// plainList tries every square, and shares no code with the lister.
func (p problem) plainList(parity int, rows, columns grid.Set, queens []square) (found [][]square) {
	if rows == 0 {
		return [][]square{slices.Clone(queens)}
	}
	i := 0
	for rows>>i&1 == 0 {
		i++
	}
	for j := range 16 {
		next := square{2*i + parity, 2*j + (parity ^ int(p.colour))}
		if columns>>j&1 != 0 && !attacks(queens, []square{next}) && (p.allowed == nil || p.allowed[next.row]>>next.column&1 != 0) {
			found = append(found, p.plainList(parity, rows&^(1<<i), columns&^(1<<j), append(queens, next))...)
		}
	}
	return found
}

// plainCount returns the matrix, with only every so many of its rows filled in.
func (p problem) plainCount(every int) []uint32 {
	width := MatrixWidth(len(p.stream))
	matrix := make([]uint32, len(p.pool)*len(p.laneColumns)*width)
	for group, columns := range p.stream {
		streamed := p.plainList(1, p.rows, columns, nil)
		for row := 0; row < len(matrix)/width; row += every {
			for _, lane := range p.plainList(0, p.pool[row/len(p.laneColumns)], p.laneColumns[row%len(p.laneColumns)], nil) {
				for _, other := range streamed {
					if !attacks(lane, other) {
						matrix[row*width+group]++
					}
				}
			}
		}
	}
	return matrix
}

// build takes any guess at the placements in a matrix row: a large one makes many parts.
func (p problem) build(ctx context.Context, w *Workspace, perRow float64) (*Lanes, error) {
	c := NewColour(subboard.New(p.n, grid.Even, p.colour, p.allowed), subboard.New(p.n, grid.Odd, 1-p.colour, p.allowed), p.rows.Len())
	return p.buildFor(ctx, w, c, perRow)
}

func (p problem) buildFor(ctx context.Context, w *Workspace, c *Colour, perRow float64) (*Lanes, error) {
	b := NewBuilder(c, p.pool, p.laneColumns, perRow)
	var err error
	for part := 0; part < b.Batches() && err == nil; part++ {
		err = b.List(ctx, w, part)
	}
	for part := 0; part < b.Trees() && err == nil; part++ {
		err = b.Cluster(ctx, w, part)
	}
	return b.Lanes(), err
}

func (p problem) check(t *testing.T, w *Workspace, perRow float64, every int) (fits uint64) {
	t.Helper()
	want := p.plainCount(every)
	lanes, err := p.build(t.Context(), w, perRow)
	if err != nil {
		t.Fatal(err)
	}
	// The shelf is filled and then read, unless the lists are long or it has no room.
	var shelf *subboard.Shelf
	if p.rows.Len() <= 4 {
		shelf = subboard.NewShelf(int64(p.rows % 4))
	}
	for _, shelf := range []*subboard.Shelf{nil, shelf, shelf} {
		got := make([]uint32, len(want))
		err := w.Count(t.Context(), lanes, Stream{p.rows, p.stream, shelf}, func(slot int, counts []uint32) {
			for i, count := range counts {
				got[slot*len(counts)+i] += count
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		fits = 0
		for i := range want {
			if fits += uint64(want[i]); i/MatrixWidth(len(p.stream))%every == 0 && got[i] != want[i] {
				t.Fatalf("%+v, calls of %d: entry %d is %d, want %d", p, w.longestCall, i, got[i], want[i])
			}
		}
	}
	return fits
}

// A strict kernel fails the test if a call is too long.
type strict struct {
	kernel.Kernel
	t *testing.T
	w *Workspace
}

func (s strict) checkCall(length int) {
	if length > s.w.longestCall {
		s.t.Fatalf("a call has %d placements", length)
	}
}

func (s strict) Filter(dst, src kernel.Stream, tags kernel.Placement) int {
	s.checkCall(len(src.Placements))
	return s.Kernel.Filter(dst, src, tags)
}

func (s strict) Divide(list, room []kernel.Word, diagonal uint) int {
	s.checkCall(len(list))
	return s.Kernel.Divide(list, room, diagonal)
}

func (s strict) Count(stream kernel.Stream, rows *[kernel.Lanes]uint16, m *kernel.Matrix) {
	s.checkCall(len(stream.Placements))
	s.Kernel.Count(stream, rows, m)
}

func eachWorkspace(t *testing.T, test func(t *testing.T, w *Workspace, random *rand.Rand)) {
	t.Helper()
	for _, set := range kernel.Available() {
		w := NewWorkspace(set)
		w.kernel = strict{w.kernel, t, w}
		t.Run(set.Name, func(t *testing.T) { test(t, w, rand.New(rand.NewPCG(3, 3))) })
	}
}

func TestCountsAgreeWithPlainPairsWithCallsOfAnyLength(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, random *rand.Rand) {
		usual := w.longestCall
		for trial := range 160 {
			n := grid.Side(2 + trial%(grid.MaxN-1))
			most := min(n.Width(grid.Odd), 4)
			p := newProblem(random, n, random.IntN(most+1), random.IntN(most+1), 1+random.IntN(6), 1+random.IntN(60), 1+random.IntN(40))
			if trial%3 == 0 {
				for range n {
					p.allowed = append(p.allowed, random.Uint64()|random.Uint64())
				}
			}
			if w.longestCall = usual; trial%2 == 0 {
				w.longestCall = 1 + random.IntN(40)
			}
			p.check(t, w, float64(int(1)<<random.IntN(16)), 5)
		}
	})
}

// One lister serves both lanes and streams, and a worker goes back and forth between those of one colour.
func TestBuildingAndCountingTakeTurnsInOneWorkspace(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, random *rand.Rand) {
		p := newProblem(random, 16, 3, 3, 1, 20, 20)
		p.rows = p.pool[0]
		want := p.plainCount(1)
		lanes, err := p.build(t.Context(), w, 1)
		for turn := 0; turn < 3 && err == nil; turn++ {
			if lanes, err = p.buildFor(t.Context(), w, lanes.colour, 1); err == nil {
				err = w.Count(t.Context(), lanes, Stream{Rows: p.rows, Columns: p.stream}, func(_ int, counts []uint32) {
					if !slices.Equal(counts, want) {
						t.Errorf("turn %d: got %v, want %v", turn, counts, want)
					}
				})
			}
		}
		if err != nil || slices.Max(want) == 0 {
			t.Errorf("the greatest count is %d: %v", slices.Max(want), err)
		}
	})
}

// All lanes share one matrix row, and nearly every pair fits.
func TestEntriesOutgrowTheirNarrowParts(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, _ *rand.Rand) {
		p := problem{n: 32, pool: []grid.Set{0x926d}, laneColumns: []grid.Set{0xa52d}, rows: 0x8103, stream: []grid.Set{0xc081}}
		if fits := p.check(t, w, 1, 1); fits <= math.MaxUint8 {
			t.Errorf("only %d pairs fit", fits)
		}
	})
}

func TestEveryNumberOfTables(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, random *rand.Rand) {
		for streamed := 5; streamed <= MaxCounted; streamed++ {
			// The lister would take too long over an open board.
			for fits := uint64(0); fits == 0; {
				p := newProblem(random, grid.MaxN, 2, streamed, 8, 120, 2)
				for row := range p.n {
					p.allowed = append(p.allowed, random.Uint64()|random.Uint64()*uint64(1-row%2))
				}
				fits = p.check(t, w, 2, 97)
			}
		}
	})
}

// A stopping kernel cancels the count once it has added to the matrix.
type stopping struct {
	kernel.Kernel
	cancel func()
}

func (s stopping) Count(stream kernel.Stream, rows *[kernel.Lanes]uint16, m *kernel.Matrix) {
	s.Kernel.Count(stream, rows, m)
	s.cancel()
}

func TestAStoppedCountSpoilsNoLaterOne(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, random *rand.Rand) {
		p := newProblem(random, 20, 4, 4, 4, 100, 20)
		lanes, err := p.build(t.Context(), w, 10)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		usual := w.kernel
		w.kernel = stopping{usual, cancel}
		if err := w.Count(ctx, lanes, Stream{Rows: p.rows, Columns: p.stream}, func(int, []uint32) {}); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		w.kernel = usual
		p.check(t, w, 10, 3)
	})
}
