package split

// A Record is a block of units: those whose even rows with a dark queen have the
// bracelet Even, and whose odd rows with a dark queen have the bracelet Odd.
//
// Checkpoints store the subtotals of records, so this file must keep its meaning
// in every release: the grid, its order, and the weights.
type Record struct{ Even, Odd Set }

// Thirds is the factor by which subtotals are scaled, to make all weights whole.
const Thirds = 3

// Grid returns the records whose subtotals add up to Thirds times the number of
// solutions, ordered by the size of Even, then Even, then Odd.
func Grid(n int) []Record { return symmetry{side: side(n)}.grid() }

// symmetry shares out the eight images of each solution under rotation and
// reflection. The images have, as their even rows with a dark queen, the sets
//
//	odd n:   a and b, and their reversals
//	even n:  a, b, reversed c and reversed d, and their complements
//
// where a and c are the solution's even and odd rows with a dark queen, and b
// and d such columns. Only images whose set has the least rank are counted, and
// they divide the weight 8 among them. An absent symmetry gives all weight 1.
type symmetry struct {
	side
	absent bool
}

// darkSizes returns how many even and odd rows have a dark queen in a phase.
func (s symmetry) darkSizes(k int) [2]int { return [2]int{k, k - int(s.side)%2} }

// swapsColours reports whether some images have the colours exchanged.
func (s symmetry) swapsColours() bool { return !s.absent && s.side%2 == 0 }

// ranks reports whether the weight depends on sets of a parity.
func (s symmetry) ranks(p parity) bool { return s.swapsColours() || !s.absent && p == even }

// rank is the same for all sets of a bracelet.
func (s symmetry) rank(p parity, set Set) Set {
	width := s.width(p)
	if s.swapsColours() && 2*set.len() == width {
		return min(set.bracelet(width), set.complement(width).bracelet(width))
	}
	return set.bracelet(width)
}

// admits reports whether a set can have weight beside even rows of a rank, and
// whether it ties with them.
func (s symmetry) admits(rank Set, p parity, set Set) (admitted, tied bool) {
	if !s.ranks(p) {
		return true, false
	}
	own := s.rank(p, set)
	return own >= rank, own == rank
}

// weight returns, in thirds, the weight of a solution in which this many of b, c
// and d tie with a.
func (s symmetry) weight(a Set, ties int) uint32 {
	least, images := 1+ties, 8
	switch width := s.width(even); {
	case s.absent:
		images = 1
	case !s.swapsColours():
		least *= 4
	case a.complement(width).bracelet(width) == a:
		least *= 2
	}
	return uint32(Thirds * images / least)
}

func (s symmetry) grid() []Record {
	last := s.width(even)
	if s.swapsColours() {
		last /= 2
	}
	var records []Record
	for k := int(s.side) % 2; k <= last; k++ {
		sizes := s.darkSizes(k)
		odds := bracelets(s.width(odd), sizes[odd])
		for _, a := range bracelets(s.width(even), sizes[even]) {
			if s.rank(even, a) != a {
				continue
			}
			for _, c := range odds {
				if admitted, _ := s.admits(a, odd, c); admitted {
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
	for _, s := range subsets(width, size) {
		if s.bracelet(width) == s {
			found = append(found, s)
		}
	}
	return found
}
