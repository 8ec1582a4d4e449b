package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A scene is a block and a stream with random contents, and the plain facts of both.
type scene struct {
	planes  []Vector
	rows    [][]Square
	stream  Stream
	squares [][]Square // of each placement; nil for padding
}

// newScene makes each plane leave this share of the lanes free.
func newScene(random *rand.Rand, tables, columns int, free float64, sizes []uint32) scene {
	s := scene{planes: make([]Vector, 65), stream: Stream{Sizes: sizes}}
	for plane := range s.planes {
		for lane := range Lanes {
			if random.Float64() < free {
				s.planes[plane][lane/64] |= 1 << (lane % 64)
			}
		}
	}
	for range 2 * tables {
		row := make([]Square, columns)
		for j := range row {
			row[j] = Square{uint8(random.IntN(len(s.planes))), uint8(random.IntN(len(s.planes)))}
		}
		s.rows = append(s.rows, row)
	}
	for key, size := range sizes {
		for range size {
			p, diagonals := Placement(key)<<KeyShift, random.Uint64()
			var squares []Square
			for table := range tables {
				i, j := random.IntN(columns), 1+random.IntN(columns-1)
				p |= Placement(i*columns+j) << EntryShift(table, tables)
				squares = append(squares, s.rows[2*table][i], s.rows[2*table+1][j])
			}
			if free < 1 && random.IntN(20) == 0 {
				p, diagonals, squares = Padding, PaddingDiagonals, nil
			}
			s.stream.Placements = append(s.stream.Placements, p)
			s.stream.Diagonals = append(s.stream.Diagonals, diagonals)
			s.squares = append(s.squares, squares)
		}
	}
	return s
}

// eachFit tests every pair, a bit at a time.
func (s scene) eachFit(visit func(key, lane int)) {
	for i, squares := range s.squares {
		for lane := range Lanes {
			attacked := func(q Square) bool {
				return s.planes[q.Sum][lane/64]&s.planes[q.Difference][lane/64]>>(lane%64)&1 == 0
			}
			if squares != nil && !slices.ContainsFunc(squares, attacked) {
				visit(int(s.stream.Placements[i]>>KeyShift), lane)
			}
		}
	}
}

func (s scene) load(kernels *Set) *Tables {
	t := new(Tables)
	kernels.Load(t, s.planes, s.rows)
	return t
}

func randomSizes(random *rand.Rand, groups, longest int) []uint32 {
	sizes := make([]uint32, groups)
	for i := range sizes {
		sizes[i] = uint32(Quad * random.IntN(longest/Quad+1))
	}
	return sizes
}

func scenes(random *rand.Rand) (all []scene) {
	for tables := 1; tables <= maxTables; tables++ {
		for _, free := range []float64{0.5, 0.8, 0.97} {
			all = append(all, newScene(random, tables, 2+random.IntN(15), free, randomSizes(random, KeyBatch*(1+random.IntN(6)), 24)))
		}
		all = append(all, newScene(random, tables, maxColumns, 0.9, randomSizes(random, KeyBatch, 300)))
	}
	// Every pair fits, so each narrow counter is driven to its limit and past it.
	for _, size := range []uint32{maxByteRun + Quad, 8188, 8192} {
		all = append(all, newScene(random, 1, 4, 1, []uint32{0, size, 0, 4, maxByteRun, 0, 0, 0}))
	}
	return all
}

func TestDenseAndSieveAgreeWithPlainTests(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, s := range scenes(random) {
		const matrixRows = 40
		keys := len(s.stream.Sizes)
		var rows [Lanes]uint32
		var byteRows [Lanes / LanesPerByte]uint32
		for lane := range rows {
			rows[lane] = uint32(keys * random.IntN(matrixRows))
			byteRows[lane/LanesPerByte] = rows[lane]
		}
		weights := make([]uint32, keys*matrixRows)
		for i := range weights {
			weights[i] = math.MaxUint32 - random.Uint32N(1000)
		}
		wantCounts, wantSum := make([]uint32, len(weights)), uint64(0)
		s.eachFit(func(key, lane int) {
			wantCounts[int(byteRows[lane/LanesPerByte])+key] += 2
			wantSum += uint64(weights[int(rows[lane])+key])
		})

		const firstKey = 300
		shifted := slices.Clone(s.stream.Placements)
		for i := range shifted {
			if shifted[i] != Padding {
				shifted[i] += firstKey << KeyShift
			}
		}
		for _, kernels := range Available() {
			tables, counts := s.load(kernels), guarded(t, make([]uint32, len(weights)))
			stream := Stream{Placements: guarded(t, s.stream.Placements), Sizes: guarded(t, s.stream.Sizes)}
			kernels.Dense(tables, stream, &byteRows, counts)
			sum := kernels.Sieve(tables, guarded(t, shifted), &rows, guarded(t, weights), firstKey)
			kernels.Dense(tables, stream, &byteRows, counts) // it adds, and the sieve leaves the tables whole
			if !slices.Equal(counts, wantCounts) || sum != wantSum {
				t.Errorf("scene %d, %s: dense right: %t; sieve %d, want %d", i, kernels.Name, slices.Equal(counts, wantCounts), sum, wantSum)
			}
		}
	}
}

func TestFilter(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for diagonal := range 64 {
		src := newScene(random, 2, 5, 0.5, randomSizes(random, 1+random.IntN(9), 40)).stream
		var want Stream
		read := 0
		for _, size := range src.Sizes {
			before := len(want.Placements)
			for range size {
				if src.Diagonals[read]&(1<<diagonal) == 0 {
					want.Placements, want.Diagonals = append(want.Placements, src.Placements[read]), append(want.Diagonals, src.Diagonals[read])
				}
				read++
			}
			for len(want.Placements)%Quad != 0 {
				want.Placements, want.Diagonals = append(want.Placements, Padding), append(want.Diagonals, PaddingDiagonals)
			}
			want.Sizes = append(want.Sizes, uint32(len(want.Placements)-before))
		}
		for _, kernels := range Available() {
			dst := Stream{guarded(t, make([]Placement, read+Quad)), guarded(t, make([]uint64, read+Quad)), guarded(t, src.Sizes)}
			n := kernels.Filter(dst, Stream{guarded(t, src.Placements), guarded(t, src.Diagonals), src.Sizes}, diagonal)
			if !slices.Equal(dst.Placements[:n], want.Placements) || !slices.Equal(dst.Diagonals[:n], want.Diagonals) || !slices.Equal(dst.Sizes, want.Sizes) {
				t.Errorf("%s filters diagonal %d wrongly", kernels.Name, diagonal)
			}
		}
	}
}

func TestMatrixKernels(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for length := 0; length <= 20*KeyBatch; length += KeyBatch {
		x, y, oneBit := make([]uint32, length), make([]uint32, length), make([]uint32, length)
		var edges []Edge
		var wantOr uint32
		for i := range x {
			x[i], y[i] = random.Uint32()|1<<31, random.Uint32()|1<<31 // the dot product passes 64 bits
			edges = append(edges, Edge{uint32(random.IntN(length)), uint32(random.IntN(length))})
			if random.IntN(length) < 9 {
				oneBit[i] = 1 << random.IntN(32)
				wantOr |= oneBit[i]
			}
		}
		wantDot, wantScaled, wantFolded := new(big.Int), slices.Clone(x), slices.Clone(x)
		for i := range x {
			wantDot.Add(wantDot, new(big.Int).SetUint64(uint64(x[i])*uint64(y[i])))
			wantScaled[i] += 24 * y[i]
			wantFolded[edges[i].To] += 6 * y[edges[i].From]
		}
		for _, kernels := range Available() {
			high, low := kernels.Dot(guarded(t, x), guarded(t, y))
			dot := new(big.Int).Lsh(new(big.Int).SetUint64(high), 32)
			scaled, folded := guarded(t, x), guarded(t, x)
			kernels.AddScaled(scaled, y, 24)
			kernels.Fold(folded, y, guarded(t, edges), 6)
			for name, right := range map[string]bool{
				"Dot":       dot.Add(dot, new(big.Int).SetUint64(low)).Cmp(wantDot) == 0,
				"AddScaled": slices.Equal(scaled, wantScaled),
				"Fold":      slices.Equal(folded, wantFolded),
				"Or":        kernels.Or(guarded(t, oneBit)) == wantOr,
			} {
				if !right {
					t.Errorf("%s %s is wrong at length %d", kernels.Name, name, length)
				}
			}
		}
	}
}

// BenchmarkKernels has the shape of n = 22 with 12 queens of one colour.
func BenchmarkKernels(b *testing.B) {
	random := rand.New(rand.NewPCG(4, 4))
	s := newScene(random, 3, 11, 0.6, randomSizes(random, 128, 80))
	var rows [Lanes]uint32
	for lane := range rows {
		rows[lane] = uint32(lane / 16 * len(s.stream.Sizes))
	}
	matrix := make([]uint32, 32*len(s.stream.Sizes))
	room := len(s.stream.Placements) + Quad
	dst := Stream{make([]Placement, room), make([]uint64, room), slices.Clone(s.stream.Sizes)}
	for _, kernels := range Available() {
		t := s.load(kernels)
		for _, run := range []struct {
			name string
			once func()
		}{
			{"Dense", func() { kernels.Dense(t, s.stream, (*[Lanes / LanesPerByte]uint32)(rows[:]), matrix) }},
			{"Sieve", func() { kernels.Sieve(t, s.stream.Placements, &rows, matrix, 0) }},
			{"Filter", func() { kernels.Filter(dst, s.stream, 7) }},
			{"Load", func() { kernels.Load(t, s.planes, s.rows) }},
		} {
			b.Run(run.name+"/"+kernels.Name, func(b *testing.B) {
				for b.Loop() {
					run.once()
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(s.stream.Placements)), "ns/placement")
			})
		}
	}
}
