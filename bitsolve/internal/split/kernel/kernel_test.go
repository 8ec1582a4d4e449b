package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var testedSets = Available()

func eachKernel(t *testing.T, test func(t *testing.T, k Kernel, random *rand.Rand)) {
	t.Helper()
	for _, set := range testedSets {
		t.Run(set.Name, func(t *testing.T) { test(t, set.New(), rand.New(rand.NewPCG(1, 2))) })
	}
}

// A scene is a block and a stream with random contents, and the plain facts of both.
type scene struct {
	planes    []Vector
	rows      []Row
	stream    Stream
	diagonals [][]int // of each placement
}

// newScene makes each plane leave this share of the lanes free.
func newScene(random *rand.Rand, tables, columns int, free float64, sizes []int) scene {
	s := scene{planes: make([]Vector, 64)}
	for plane := range s.planes {
		for lane := range Lanes {
			if random.Float64() < free {
				s.planes[plane][lane/64] |= 1 << (lane % 64)
			}
		}
	}
	used := make([][]int, 2*tables)
	for i := range used {
		width := max(columns-random.IntN(2)*random.IntN(columns), 1)
		starts := len(s.planes) - width + 1
		row := Row{Sum: uint8(random.IntN(starts)), Difference: uint8(width - 1 + random.IntN(starts)), Width: uint8(width)}
		used[i] = random.Perm(width)[random.IntN(width):]
		for _, j := range used[i] {
			row.Used |= 1 << j
		}
		s.rows = append(s.rows, row)
	}
	for _, size := range sizes {
		for range size {
			var bits uint64
			var squares, diagonals []int
			for i, row := range s.rows {
				j := used[i][random.IntN(len(used[i]))]
				squares, diagonals = append(squares, j), append(diagonals, int(row.Sum)+j, int(row.Difference)-j)
			}
			for table := range tables {
				bits |= uint64(squares[2*table]*int(s.rows[2*table+1].Width)+squares[2*table+1]) << (8 * table)
			}
			s.stream.Placements, s.diagonals = append(s.stream.Placements, Entries(bits)|Placement(random.Uint64())&Tags(tables)), append(s.diagonals, diagonals)
		}
		s.stream.Ends = append(s.stream.Ends, uint32(len(s.diagonals)))
	}
	return s
}

// fits tests every pair, a bit at a time.
func (s scene) fits(group, lane int) (count uint32) {
	attacked := func(diagonal int) bool { return s.planes[diagonal][lane/64]>>(lane%64)&1 == 0 }
	start := uint32(0)
	if group > 0 {
		start = s.stream.Ends[group-1]
	}
	for _, diagonals := range s.diagonals[start:s.stream.Ends[group]] {
		if !slices.ContainsFunc(diagonals, attacked) {
			count++
		}
	}
	return count
}

// guardedStream has just the slack that is promised, full of rubbish.
func guardedStream(t *testing.T, random *rand.Rand, s Stream) Stream {
	t.Helper()
	placements := slices.Clone(s.Placements)
	for range Slack {
		placements = append(placements, Placement(random.Uint64()))
	}
	return Stream{guarded(t, placements)[:len(s.Placements)], guarded(t, s.Ends)}
}

func randomSizes(random *rand.Rand, longest int) []int {
	sizes := make([]int, 1+random.IntN(MaxGroups>>random.IntN(3)))
	for i := range sizes {
		sizes[i] = random.IntN(longest + 1)
	}
	return sizes
}

// guardedMatrix has narrow parts that are as full as they may be, or nearly.
func guardedMatrix(t *testing.T, random *rand.Rand, rows, groups int) (m *Matrix, entries []uint32) {
	t.Helper()
	m, entries = new(Matrix), make([]uint32, rows*DrainedWidth(groups))
	m.Reshape(rows, groups)
	m.narrow, m.wide, m.widened = guarded(t, m.narrow), guarded(t, m.wide), guarded(t, m.widened)
	roomLeft := 1 << random.IntN(8)
	for i := range entries {
		entries[i] = uint32(maxNarrow - i*31%roomLeft)
		m.narrow[i/m.drainedWidth*m.width+i%m.drainedWidth] = uint8(entries[i])
	}
	return m, entries
}

// checkDrained drains a matrix in two parts.
func checkDrained(t *testing.T, k Kernel, random *rand.Rand, m *Matrix, want []uint32) {
	t.Helper()
	if most := slices.Max(m.narrow); most > maxNarrow {
		t.Fatalf("a narrow part is %d", most)
	}
	got, middle := guarded(t, slices.Repeat([]uint32{7}, len(want))), random.IntN(len(want)/m.drainedWidth)
	k.Drain(got[middle*m.drainedWidth:], m, middle)
	k.Drain(got[:middle*m.drainedWidth], m, 0)
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("entry %d is %d, want %d", i, got[i], want[i])
		}
	}
	if slices.Max(m.narrow) != 0 || slices.Max(m.wide) != 0 || slices.Contains(m.widened, true) {
		t.Fatal("the matrix is not cleared")
	}
}

func checkCount(t *testing.T, k Kernel, random *rand.Rand, s scene, matrixRows int) {
	t.Helper()
	groups, rows := len(s.stream.Ends), (*[Lanes]uint16)(guarded(t, make([]uint16, Lanes)))
	m, want := guardedMatrix(t, random, matrixRows, groups)
	for lane := range rows {
		rows[lane] = uint16(matrixRows - 1 - random.IntN(matrixRows)*min(lane, 1))
		for group := range groups {
			want[int(rows[lane])*DrainedWidth(groups)+group] += s.fits(group, lane)
		}
	}
	stream := guardedStream(t, random, s.stream)
	k.Load(guarded(t, s.planes), guarded(t, s.rows))
	k.Count(stream, rows, m)
	checkDrained(t, k, random, m, want)
}

func TestCount(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for tables := 1; tables <= maxTables; tables++ {
			for _, longest := range []int{0, 3, 9, 70} {
				free := math.Pow([]float64{0.0005, 0.02, 0.3, 0.9}[random.IntN(4)], 1/float64(4*tables))
				s := newScene(random, tables, 1+random.IntN(maxColumns), free, randomSizes(random, longest))
				checkCount(t, k, random, s, 1+random.IntN(300))
			}
		}
	})
}

// Every pair fits, so each counter meets each of its limits.
func TestCountersAtTheirLimits(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		sizes := make([]int, MaxGroups)
		for i := range sizes {
			sizes[i] = i
		}
		checkCount(t, k, random, newScene(random, 2, maxColumns, 1, sizes), 1)
		checkCount(t, k, random, newScene(random, 1, maxColumns, 1, sizes[:GroupBatch]), 1<<16)
		for range 8 {
			checkCount(t, k, random, newScene(random, 1, maxColumns, 1, slices.Repeat([]int{1<<lowPlanes - 1}, GroupBatch)), 1)
		}
		for _, size := range []int{MaxCall - 1, MaxCall} {
			checkCount(t, k, random, newScene(random, 1, maxColumns, 1, append(make([]int, GroupBatch-1), size)), Lanes)
		}
	})
}

// A loop may add more groups than a batch has, so the counts of the batch before must not be left for it.
func TestEveryNumberOfGroupsAfterAFullBatch(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for groups := 1; groups <= MaxGroups; groups++ {
			for _, groups := range []int{GroupBatch, groups} {
				checkCount(t, k, random, newScene(random, 1, 2, 1, slices.Repeat([]int{1}, groups)), 2)
			}
		}
	})
}

func TestFilter(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for trial := range 200 {
			sizes, tags := randomSizes(random, trial%20), Placement(1<<(trial%64)|1<<random.IntN(64))
			if trial < 2 {
				sizes, tags = slices.Repeat([]int{MaxCall / MaxGroups}, MaxGroups), Placement(trial)
			}
			src := guardedStream(t, random, newScene(random, 1, maxColumns, 0, sizes).stream)
			var want Stream
			rest := src.Placements
			for _, size := range sizes {
				for _, p := range rest[:size] {
					if p&tags == 0 {
						want.Placements = append(want.Placements, p)
					}
				}
				want.Ends, rest = append(want.Ends, uint32(len(want.Placements))), rest[size:]
			}
			dst := guardedStream(t, random, Stream{make([]Placement, len(src.Placements)), make([]uint32, len(sizes))})
			if k.Filter(dst, src, tags) != len(want.Placements) || !slices.Equal(dst.Ends, want.Ends) || !slices.Equal(dst.Placements[:len(want.Placements)], want.Placements) {
				t.Fatalf("sizes %v: got the ends %v, want %v, or other placements", sizes, dst.Ends, want.Ends)
			}
		}
	})
}

func TestPlacementsHaveRoomForEverything(t *testing.T) {
	for tables := 1; tables <= maxTables; tables++ {
		p := Entries(1<<(8*tables) - 1)
		if p.Entry(tables-1) != math.MaxUint8 || p&Tags(tables) != 0 || Tags(tables) == 0 {
			t.Errorf("%d tables: entries %#x, tags %#x", tables, p, Tags(tables))
		}
	}
}

func TestNarrow(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for trial := range 100 {
			counts := guarded(t, make([]uint32, DrainedWidth(trial)))
			want, all := make([]uint16, len(counts)), uint32(0)
			for i := range counts {
				if counts[i] = random.Uint32N(1 << 12); i == trial-1 { // each place in turn has the only great one
					counts[i] = random.Uint32()
				}
				want[i], all = uint16(counts[i]), all|counts[i]
			}
			if got := guarded(t, make([]uint16, len(counts))); k.Narrow(got, counts) != all || !slices.Equal(got, want) {
				t.Fatalf("%x gives %x, or another OR than %x", counts, got, all)
			}
		}
	})
}

// A block meets 128 groups of about nine placements, as at n = 22.
func BenchmarkKernels(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := make([]int, 128)
	for i := range sizes {
		sizes[i] = random.IntN(19)
	}
	s := newScene(random, 3, 11, 0.6, sizes)
	s.stream.Placements = slices.Grow(s.stream.Placements, Slack)
	const matrixRows = 2048
	var rows [Lanes]uint16
	for lane := range rows {
		rows[lane] = uint16(random.IntN(matrixRows))
	}
	m := new(Matrix)
	m.Reshape(matrixRows, len(sizes))
	kept := Stream{make([]Placement, cap(s.stream.Placements)), make([]uint32, len(sizes))}
	for _, set := range testedSets {
		k := set.New()
		for _, loop := range []struct {
			name string
			run  func()
		}{
			{"Filter", func() { k.Filter(kept, s.stream, 1<<63) }},
			{"Load", func() { k.Load(s.planes, s.rows) }},
			{"Count", func() { k.Count(s.stream, &rows, m) }},
		} {
			b.Run(loop.name+"/"+set.Name, func(b *testing.B) {
				k.Load(s.planes, s.rows)
				for b.Loop() {
					loop.run()
				}
			})
		}
	}
}
