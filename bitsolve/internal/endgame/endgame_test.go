package endgame

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// A scattered game has its lines anywhere on a board, and some squares blocked.
type scattered struct {
	n          int
	rows, cols []int
	free       []uint16
}

func randomGame(random *rand.Rand, left int, density float64) scattered {
	s := scattered{n: left + random.IntN(1+5*left), free: make([]uint16, left)}
	s.rows, s.cols = slices.Sorted(slices.Values(random.Perm(s.n)[:left])), slices.Sorted(slices.Values(random.Perm(s.n)[:left]))
	for square := range left * left {
		if random.Float64() < density {
			s.free[square/left] |= 1 << (square % left)
		}
	}
	return s
}

// ways tries every square of every row.
func (s scattered) ways() map[Placement]bool {
	all := map[Placement]bool{}
	var fill func(p Placement, row int)
	fill = func(p Placement, row int) {
		if row == len(s.rows) {
			all[p] = true
			return
		}
		for col := range s.cols {
			safe := s.free[row]>>col&1 != 0
			for above := 0; above < row && safe; above++ {
				down, across := s.rows[row]-s.rows[above], s.cols[col]-s.cols[p[above]]
				safe = across != 0 && across != down && across != -down
			}
			if p[row] = uint8(col); safe {
				fill(p, row+1)
			}
		}
	}
	fill(Placement{}, 0)
	return all
}

// checkNumbering checks that some numbers name each of the ways once.
func checkNumbering(t *testing.T, s scattered, numbers int, at func(int) (Placement, bool)) {
	t.Helper()
	missing := s.ways()
	for number := range numbers {
		if p, ok := at(number); ok && !missing[p] {
			t.Fatalf("%+v: number %d gives %v, which is wrong or came before", s, number, p)
		} else if ok {
			delete(missing, p)
		}
	}
	if len(missing) > 0 {
		t.Fatalf("%+v: %d ways have no number", s, len(missing))
	}
}

func TestEveryWayHasOneNumber(t *testing.T) {
	random, found := rand.New(rand.NewPCG(1, 1)), 0
	for i := range 102 {
		left := i % (MaxQueens + 1)
		s := randomGame(random, left, 3.3/float64(left))
		g := New(s.n)
		g.Load(s.rows, s.cols, slices.Repeat([]uint16{1<<left - 1}, left)) // which must leave no trace
		start := g.Load(s.rows, s.cols, s.free)
		count := g.Count(start)
		found += count
		checkNumbering(t, s, count, func(number int) (Placement, bool) { return g.Finish(start, number), true })
		if left <= 11 {
			checkNumbering(t, s, start.bound(), func(number int) (Placement, bool) { return g.finishWithinBound(start, number) })
		}
		table, err := NewTable(t.Context(), g, start)
		if err != nil {
			t.Fatal(err)
		}
		checkNumbering(t, s, table.Len(), table.At)
	}
	if found < 500 {
		t.Errorf("only %d ways were checked", found)
	}
}

func TestTablesWithSpareNumbers(t *testing.T) {
	// Few of these squares share a diagonal, so there are many ways, and the bound is near their number.
	s := scattered{n: 300, rows: []int{0, 1, 3, 7, 12, 20, 30, 44}, cols: []int{0, 1, 2, 100, 104, 200, 208, 299}, free: slices.Repeat([]uint16{255}, 8)}
	g := New(s.n)
	loose, err := NewTable(t.Context(), g, g.Load(s.rows, s.cols, s.free))
	if err != nil {
		t.Fatal(err)
	}
	tight, err := loose.Tight(t.Context(), 3)
	if ways := len(s.ways()); err != nil || tight.Len() != ways || loose.Len() <= ways {
		t.Fatalf("%d and %d numbers for %d ways, %v", loose.Len(), tight.Len(), ways, err)
	}
	// The parts that were counted at first are alike in both tables, and are tested above.
	next := loose.ends[loose.counted-1]
	for number := next; number < loose.Len(); number++ {
		if got, ok := loose.At(number); ok {
			if want, _ := tight.At(next); got != want {
				t.Fatalf("number %d gives %v, and should give way %d, %v", number, got, next, want)
			}
			next++
		}
	}
	if next != tight.Len() {
		t.Errorf("%d of %d ways have a number", next, tight.Len())
	}
}
