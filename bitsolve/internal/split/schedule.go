package split

import (
	"cmp"
	"slices"
)

// Schedule returns the order in which to hand some records to the workers, and
// lets the Counter free each list after its last use.
//
// Phases with the longest records go first, so that the end has short ones. In a
// phase, a few strips take turns, each from a different record on: workers then
// build different lists, and seldom wait for each other.
func (c *Counter) Schedule(records []Record) []Record {
	strips := map[*phase][][]Record{}
	longest := map[*phase]float64{}
	var phases []*phase
	for i, r := range records {
		p := c.phaseOf(r)
		if strips[p] == nil {
			phases = append(phases, p)
		}
		if i == 0 || r.Even != records[i-1].Even {
			strips[p] = append(strips[p], nil)
		}
		last := &strips[p][len(strips[p])-1]
		*last = append(*last, r)
		longest[p] = max(longest[p], c.Cost(r))
		c.phasePending[p]++
		c.stripPending[r.Even]++
	}
	slices.SortStableFunc(phases, func(x, y *phase) int { return cmp.Compare(longest[y], longest[x]) })

	order := make([]Record, 0, len(records))
	for _, p := range phases {
		order = append(order, takeTurns(strips[p], max(p.limits.strips, 1))...)
	}
	return order
}

// takeTurns deals records from a window of strips, which admits the next strip
// whenever one runs out.
func takeTurns(strips [][]Record, window int) []Record {
	for i, strip := range strips {
		start := i % window * len(strip) / window
		strips[i] = slices.Concat(strip[start:], strip[:start])
	}
	var order []Record
	for turn := 0; len(strips) > 0; {
		turn %= min(window, len(strips))
		order = append(order, strips[turn][0])
		if strips[turn] = strips[turn][1:]; len(strips[turn]) == 0 {
			strips = slices.Delete(strips, turn, turn+1)
		} else {
			turn++
		}
	}
	return order
}
