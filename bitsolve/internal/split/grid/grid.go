// Package grid divides the solutions of a board among records. Checkpoints store
// the subtotals of records, so this package keeps its meaning in every release:
// the records, their order, and the weights.
//
// A line is a row or a column. A queen is dark if its row + column is even. The
// bracelet of a set of lines is the least number that rotating and reversing its
// bits can make. A record is the solutions whose even rows with a dark queen have
// one bracelet, and whose odd rows with one have another. The grid is the list of
// records.
//
// For n = 5, the solution with queens in columns 0 2 4 1 3 has dark queens in the
// rows 0, 2 and 3. Its even rows are the set 011 and its odd rows 10, whose
// bracelet is 01, so it belongs to the record {3, 1}.
//
// A solution has eight images under rotation and reflection. Those whose even rows
// have the least rank share the weight 8, and the others have none. A subtotal is
// the weight of a record's solutions, in thirds.
package grid

// A Record names the solutions whose even rows with a dark queen have the bracelet
// Even, and whose odd rows with a dark queen have the bracelet Odd.
type Record struct{ Even, Odd Set }

// Thirds is the factor by which subtotals are scaled, to make all weights whole.
const Thirds = 3

// Records returns the grid of the open board.
func Records(n int) []Record { return Symmetry{Side: Side(n)}.Records() }

// Symmetry shares out the eight images of each solution. The images have, as their
// even rows with a dark queen, the sets
//
//	odd n:   a and b, and their reversals
//	even n:  a, b, reversed c and reversed d, and their complements
//
// where a and c are the solution's even and odd rows with a dark queen, and b
// and d such columns.
type Symmetry struct {
	Side
	// Absent gives every solution the weight 1, for a board with forbidden squares.
	Absent bool
}

// DarkSizes returns how many even and odd rows have a dark queen, if k even ones do.
func (s Symmetry) DarkSizes(k int) [2]int { return [2]int{k, k - int(s.Side)%2} }

// SwapsColours reports whether some images have the colours exchanged.
func (s Symmetry) SwapsColours() bool { return !s.Absent && s.Side%2 == 0 }

// Ranks reports whether the weight depends on sets of a parity.
func (s Symmetry) Ranks(p Parity) bool { return s.SwapsColours() || !s.Absent && p == Even }

// Rank orders the sets of one size. It is the same for all sets of a bracelet.
func (s Symmetry) Rank(p Parity, set Set) Set {
	width := s.Width(p)
	if s.SwapsColours() && 2*set.Len() == width {
		return min(set.Bracelet(width), set.Complement(width).Bracelet(width))
	}
	return set.Bracelet(width)
}

// Admits reports whether a set of some rank can have weight beside even rows of
// the bracelet a, and whether it ties with them.
func (s Symmetry) Admits(a Set, p Parity, rank Set) (admitted, tied bool) {
	if !s.Ranks(p) {
		return true, false
	}
	return rank >= a, rank == a
}

// Weight returns, in thirds, the weight of a solution in which this many of b, c
// and d tie with a.
func (s Symmetry) Weight(a Set, ties int) int {
	least, images := 1+ties, 8
	switch width := s.Width(Even); {
	case s.Absent:
		images = 1
	case !s.SwapsColours():
		least *= 4
	case a.Complement(width).Bracelet(width) == a:
		least *= 2
	}
	return Thirds * images / least
}

// Records returns those that can have weight, ordered by the size of Even, then
// Even, then Odd. Their subtotals add up to Thirds times the number of solutions.
func (s Symmetry) Records() []Record {
	last := s.Width(Even)
	if s.SwapsColours() {
		last /= 2
	}
	var records []Record
	for k := int(s.Side) % 2; k <= last; k++ {
		sizes := s.DarkSizes(k)
		odds := bracelets(s.Width(Odd), sizes[Odd])
		for _, a := range bracelets(s.Width(Even), sizes[Even]) {
			if s.Rank(Even, a) != a {
				continue
			}
			for _, c := range odds {
				if admitted, _ := s.Admits(a, Odd, s.Rank(Odd, c)); admitted {
					records = append(records, Record{a, c})
				}
			}
		}
	}
	return records
}

// bracelets returns the sets of a size that are their own bracelet.
func bracelets(width, size int) []Set {
	var found []Set
	for _, s := range Subsets(width, size) {
		if s.Bracelet(width) == s {
			found = append(found, s)
		}
	}
	return found
}
