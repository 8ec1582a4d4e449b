package pairs

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// Five tables leave too few tags for deep clusters. A sieve takes its stream in any order,
// though. So while such a stream is listed, the bits of the group are tags too, for the
// first diagonals that deal lanes among trees. It is then dealt into piles by those, and a
// tree starts from the piles that fit it.
const (
	piledTables = 5
	piles       = kernel.MaxGroups
)

var (
	pileTags    = kernel.InGroup(piles - 1)
	pileDealers = bits.OnesCount64(uint64(pileTags))
)

// A piledStream has pile i between ends[i] and ends[i+1].
type piledStream struct {
	placements []kernel.Placement
	ends       [piles + 2]uint32
}

// deal takes a stream with pile tags, and puts the groups in their place.
func (s *piledStream) deal(from kernel.Stream) {
	s.placements, s.ends = resized(s.placements[:0], len(from.Placements)), [piles + 2]uint32{}
	for _, p := range from.Placements {
		s.ends[p.Group()+2]++
	}
	for i := 1; i < len(s.ends); i++ {
		s.ends[i] += s.ends[i-1]
	}
	start := uint32(0)
	for group, end := range from.Ends {
		for _, p := range from.Placements[start:end] {
			next := &s.ends[p.Group()+1]
			s.placements[*next] = p&^pileTags | kernel.InGroup(group)
			*next++
		}
		start = end
	}
}

// gather sets dst to the piles that have none of the tags.
func (s *piledStream) gather(dst *kernel.Stream, tags kernel.Placement) {
	dst.Placements = dst.Placements[:0]
	for pile := range piles {
		if pile&tags.Group() == 0 {
			dst.Placements = append(dst.Placements, s.placements[s.ends[pile]:s.ends[pile+1]]...)
		}
	}
	dst.Placements = withSlack(dst.Placements, len(dst.Placements))
}
