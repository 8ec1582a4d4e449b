// Package grid divides the solutions of a board into fixed parts, called records, which can be counted
// apart. Checkpoints store a subtotal for each record, so nothing here may change in any release: the
// records, their order, their weights and their shares of the work.
//
// A line is a row or a column. A queen is dark if its row + column is even. A set of even lines, or of
// odd ones, is written as bits, and its bracelet is the least number that rotating and reversing those
// bits can make. A solution belongs to the record that is named by two bracelets: that of its even rows
// with a dark queen, and that of its odd rows with one. The grid is the list of all records.
//
// For n = 5, the solution with queens in columns 0 2 4 1 3 has dark queens in the
// rows 0, 2 and 3. Its even rows are the set 011 and its odd rows 10, whose
// bracelet is 01, so it belongs to the record {3, 1}.
//
// Rotating and reflecting the board gives a solution eight images, and only some of them need be
// counted. Those whose even dark rows come first in a fixed order share a weight of 8 between them, and
// the others have the weight 0. A record's subtotal is the weight of all its solutions, times 3 so that
// it is whole.
package grid

import "math/big"

// A Record names the solutions whose even rows with a dark queen have the bracelet
// Even, and whose odd rows with a dark queen have the bracelet Odd.
type Record struct{ Even, Odd Set }

// Thirds is the factor by which subtotals are scaled, to make all weights whole.
const Thirds = 3

// Solutions turns the sum of all subtotals into the number of solutions. If that is not whole, a subtotal
// is wrong. The reverse does not hold: many wrong subtotals leave it whole, and on an odd board, where
// every weight is a multiple of 3, so does every miscount.
func Solutions(thirds *big.Int) (solutions *big.Int, whole bool) {
	solutions, rest := new(big.Int).QuoRem(thirds, big.NewInt(Thirds), new(big.Int))
	return solutions, rest.Sign() == 0
}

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
