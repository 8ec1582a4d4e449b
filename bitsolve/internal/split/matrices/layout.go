package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A layout says where in a matrix a colour keeps its count for each representative of its columns. The
// matrix is the entries of its bands, one band after another.
type layout struct {
	laneColumns [products][]grid.Set // the sliced sets of each product
	bands       []band
	entries     int
}

// within reports whether no product is larger than its size. Tiles are dealt by those sizes before the layout
// is known, and would miss any further cells.
func (l *layout) within(sizes [products]productSize) bool {
	for _, b := range l.bands {
		sizes[b.product].streamed -= len(b.streamed)
	}
	for product, size := range sizes {
		if size.streamed < 0 || size.sliced < len(l.laneColumns[product]) {
			return false
		}
	}
	return true
}

// A band is a part of a product. It has a row for each of the product's sliced sets, and a column for each
// of some of its streamed sets.
type band struct {
	product        int
	streamed       []grid.Set
	start, entries int // its place in the matrix
}

// A spot is a representative of a colour's columns, packed into one number: its sliced set in the high
// half, and its streamed set in the low one.
type spot uint32

func (s spot) sets() (sliced, streamed grid.Set) { return grid.Set(s >> 16), grid.Set(s) }

// A survey makes the layout of one colour. First need is told of every choice of columns. Then layOut makes
// the layout, and after that entry finds each spot in it.
type survey struct {
	*colourPlan
	cut cut
	// places go by the product, then by the parity of the rows, and then by the set of columns.
	places [products][2][]place
}

// A place says where a set of columns is in a product. A sliced set has its row as its offset. A streamed
// set has a band, and its column in that band.
type place struct {
	needed       bool
	band, offset uint16
}

func newSurvey(c *colourPlan, cut cut) *survey {
	s := &survey{colourPlan: c, cut: cut}
	for _, rows := range parities {
		for product := range products {
			s.places[product][rows] = make([]place, len(s.tiers[c.ColumnParity(rows)]))
		}
	}
	return s
}

func (s *survey) placesOf(at spot) (sliced, streamed *place) {
	x, y := at.sets()
	places := &s.places[s.cut.productOf(s.tier(s.ColumnParity(s.sliced), x), s.tier(s.ColumnParity(s.streamed), y))]
	return &places[s.sliced][x], &places[s.streamed][y]
}

// need returns the spot at which the colour is counted for these columns, and notes that it must be in the layout.
func (s *survey) need(darkColumns grid.Lines) spot {
	columns := s.Counted(darkColumns)
	at := spot(columns[s.ColumnParity(s.sliced)])<<16 | spot(columns[s.ColumnParity(s.streamed)])
	sliced, streamed := s.placesOf(at)
	sliced.needed, streamed.needed = true, true
	return at
}

// layOut gives every set that is needed its place. The bands of a product get about equal widths.
func (s *survey) layOut() (l layout) {
	for product, places := range s.places {
		var needed [2][]grid.Set
		for _, rows := range parities {
			for _, set := range s.byBracelet[s.ColumnParity(rows)] {
				if places[rows][set].needed {
					needed[rows] = append(needed[rows], set)
				}
			}
		}
		l.laneColumns[product] = needed[s.sliced]
		for i, set := range needed[s.sliced] {
			places[s.sliced][set].offset = uint16(i)
		}
		for streamed := range slices.Chunk(needed[s.streamed], s.bandWidth(max(len(needed[s.streamed]), 1))) {
			for i, set := range streamed {
				places[s.streamed][set].band, places[s.streamed][set].offset = uint16(len(l.bands)), uint16(i)
			}
			b := band{product, streamed, l.entries, len(needed[s.sliced]) * pairs.MatrixWidth(len(streamed))}
			l.bands, l.entries = append(l.bands, b), l.entries+b.entries
		}
	}
	return l
}

// entry returns the band that has a spot, and the spot's entry counted from the start of that band.
func (s *survey) entry(l *layout, at spot) (band, entry int) {
	sliced, streamed := s.placesOf(at)
	return int(streamed.band), int(sliced.offset)*pairs.MatrixWidth(len(l.bands[streamed.band].streamed)) + int(streamed.offset)
}
