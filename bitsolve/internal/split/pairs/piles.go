package pairs

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// Five tables leave too few tags for deep clusters. A sieve takes its stream in any order,
// though. So while such a stream is listed, the bits of the group are tags too, for the
// first diagonals that deal lanes among trees. It is then dealt into piles by those, and each
// pile is sorted by load (load.go). A tree starts from the piles that fit it, and from as much of
// each as its lanes leave room for.
const (
	piledTables = 5
	piles       = kernel.MaxGroups
	loadStep    = 4
	loadSteps   = (maxLoad + 1) / loadStep
)

var (
	pileTags    = kernel.InGroup(piles - 1)
	pileDealers = bits.OnesCount64(uint64(pileTags))
)

// A piledStream has step s of pile p between ends[i] and ends[i+1], where i is p*loadSteps + s.
type piledStream struct {
	placements []kernel.Placement
	ends       []uint32
	loads      entryLoads
	indexes    []uint16 // the i of each placement, while it is dealt
}

// deal takes a stream with pile tags, and puts the groups in their place.
func (s *piledStream) deal(from kernel.Stream, g *gauge, rows []kernel.Row) {
	s.loads.fill(g, rows)
	s.placements, s.indexes = resized(s.placements[:0], len(from.Placements)), resized(s.indexes[:0], len(from.Placements))
	s.ends = zeroed(s.ends, piles*loadSteps+2)
	for i, p := range from.Placements {
		s.indexes[i] = uint16(p.Group()*loadSteps + s.loads.of(p)/loadStep)
		s.ends[s.indexes[i]+2]++
	}
	for i := 1; i < len(s.ends); i++ {
		s.ends[i] += s.ends[i-1]
	}
	start := uint32(0)
	for group, end := range from.Ends {
		for i := start; i < end; i++ {
			next := &s.ends[s.indexes[i]+1]
			s.placements[*next] = from.Placements[i]&^pileTags | kernel.InGroup(group)
			*next++
		}
		start = end
	}
}

// gather sets dst to the piles that have none of the tags, up to the step with the load room.
func (s *piledStream) gather(dst *kernel.Stream, tags kernel.Placement, room int) {
	dst.Placements = dst.Placements[:0]
	steps := min(room, maxLoad)/loadStep + 1
	for pile := 0; pile < piles && room >= 0; pile++ {
		if pile&tags.Group() == 0 {
			dst.Placements = append(dst.Placements, s.placements[s.ends[pile*loadSteps]:s.ends[pile*loadSteps+steps]]...)
		}
	}
	dst.Placements = withSlack(dst.Placements, len(dst.Placements))
}
