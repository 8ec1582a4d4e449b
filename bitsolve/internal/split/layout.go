package split

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A layout places the counts of one colour and one set of rows in a matrix. Each
// set of lane columns has a matrix row, in one of two panels, one for each tier.
type layout struct {
	panels [2]panel
	rowOf  []uint32 // the offset of each set of lane columns
	size   int
}

// A panel is a product: its sets of lane columns by a range of streamed keys.
type panel struct {
	laneSets []Set
	from, to int
}

// usage records which matrix entries of a colour are needed.
type usage struct {
	*colourPlan
	keysOf []keyRange // for each set of lane columns
	origin []uint32   // where each one's key 0 would lie, once laid out
}

type keyRange struct{ from, to int }

func newUsage(c *colourPlan) *usage {
	u := &usage{colourPlan: c, keysOf: make([]keyRange, 1<<c.width(c.columnParity(even)))}
	for set := range u.keysOf {
		u.keysOf[set].from = math.MaxInt
	}
	return u
}

// spot marks the entry that counts for these columns, and returns its lane
// columns and streamed key, packed.
func (u *usage) spot(darkColumns Lines) uint32 {
	columns := u.representative(u.linesOf(u.colour, darkColumns))
	laneSet, key := columns[u.columnParity(even)], u.keys[columns[u.columnParity(odd)]]
	keys := &u.keysOf[laneSet]
	keys.from, keys.to = min(keys.from, int(key)), max(keys.to, int(key)+1)
	return uint32(laneSet)<<16 | uint32(key)
}

func (u *usage) offset(spot uint32) uint32 { return u.origin[spot>>16] + spot&0xffff }

func (u *usage) layOut() layout {
	l := layout{rowOf: make([]uint32, len(u.keysOf))}
	for set, keys := range u.keysOf {
		if keys.to == 0 {
			continue
		}
		p := &l.panels[count(u.tier(u.columnParity(even), Set(set)) == meetsAll)]
		if p.laneSets == nil {
			p.from = keys.from
		}
		p.laneSets, p.from, p.to = append(p.laneSets, Set(set)), min(p.from, keys.from), max(p.to, keys.to)
	}
	u.origin = make([]uint32, len(u.keysOf))
	for i := range l.panels {
		p := &l.panels[i]
		p.to = p.from + roundUp(p.to-p.from, kernel.KeyBatch)
		for _, set := range p.laneSets {
			l.rowOf[set], u.origin[set] = uint32(l.size), uint32(l.size-p.from)
			l.size += p.to - p.from
		}
	}
	return l
}
