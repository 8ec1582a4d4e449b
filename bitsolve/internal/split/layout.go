package split

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A layout gives each representative of a colour's columns an entry in a matrix. The
// matrix is its bands, one after another.
type layout struct {
	laneColumns [products][]grid.Set
	bands       []band
	entries     int
}

// A band has a row for each set of lane columns of its product, and a column for each
// of its sets of streamed columns.
type band struct {
	product        int
	streamed       []grid.Set
	start, entries int
}

// A spot is a representative of a colour's columns: its sliced set, then its streamed set.
type spot uint32

func (s spot) sets() (sliced, streamed grid.Set) { return grid.Set(s >> 16), grid.Set(s) }

// A survey finds the spots that a strip needs, and then their places in a layout.
type survey struct {
	*colourPlan
	cut    cut
	tiers  [2][]uint8 // of every set, by the parity of its rows
	places [products][2][]place
}

// A place is that of a set among its product's lane columns, or within a band.
type place struct {
	needed       bool
	band, offset uint16
}

func newSurvey(c *colourPlan, cut cut) *survey {
	s := &survey{colourPlan: c, cut: cut}
	for _, rows := range parities {
		columns := c.columnParity(rows)
		s.tiers[rows] = make([]uint8, 1<<c.Width(columns))
		for set := range s.tiers[rows] {
			s.tiers[rows][set] = uint8(c.tier(columns, grid.Set(set)))
		}
		for product := range products {
			s.places[product][rows] = make([]place, len(s.tiers[rows]))
		}
	}
	return s
}

func (s *survey) placesOf(at spot) (sliced, streamed *place) {
	x, y := at.sets()
	places := &s.places[s.cut.productOf(tier(s.tiers[even][x]), tier(s.tiers[odd][y]))]
	return &places[even][x], &places[odd][y]
}

// need returns the spot that counts for these columns.
func (s *survey) need(darkColumns Lines) spot {
	columns := s.representative(s.ownLines(darkColumns))
	at := spot(columns[s.columnParity(even)])<<16 | spot(columns[s.columnParity(odd)])
	sliced, streamed := s.placesOf(at)
	sliced.needed, streamed.needed = true, true
	return at
}

// layOut makes bands of about equal width, up to widest.
func (s *survey) layOut(widest int) (l layout) {
	for product, places := range s.places {
		var needed [2][]grid.Set
		for rows := range places {
			for set, at := range places[rows] {
				if at.needed {
					needed[rows] = append(needed[rows], grid.Set(set))
				}
			}
		}
		l.laneColumns[product] = needed[even]
		for i, set := range needed[even] {
			places[even][set].offset = uint16(i)
		}
		for streamed := range slices.Chunk(needed[odd], bandWidth(len(needed[odd]), widest)) {
			for i, set := range streamed {
				places[odd][set].band, places[odd][set].offset = uint16(len(l.bands)), uint16(i)
			}
			b := band{product, streamed, l.entries, len(needed[even]) * pairs.MatrixWidth(len(streamed))}
			l.bands, l.entries = append(l.bands, b), l.entries+b.entries
		}
	}
	return l
}

func bandWidth(streamedSets, widest int) int {
	bands := max((streamedSets+widest-1)/widest, 1)
	return min(pairs.PaddedWidth(max((streamedSets+bands-1)/bands, 1)), widest)
}

// entry returns the band of a spot, and its entry within that.
func (s *survey) entry(l *layout, at spot) (band, entry int) {
	sliced, streamed := s.placesOf(at)
	return int(streamed.band), int(sliced.offset)*pairs.MatrixWidth(len(l.bands[streamed.band].streamed)) + int(streamed.offset)
}
