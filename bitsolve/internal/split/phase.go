package split

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// A role is the part that a colour plays in a phase.
type role int

const (
	minor role = iota
	major
)

var roles = [2]role{minor, major}

// A phase is what all records with the same number of dark queens share.
type phase struct {
	grid.Symmetry
	tuning  Tuning
	colours [2]*colourPlan // by role
	// greatestSpread bounds the spread of the major colour's rows or columns.
	greatestSpread int

	darkSets [2][]darkSet               // all those of as many lines as have a dark queen
	members  [2]map[grid.Set][]grid.Set // those that the dark rows can be, by bracelet
	strips   map[grid.Set]*stripSize
	// largestStrip admits every set of columns.
	largestStrip *stripSize
}

// A darkSet is the lines of one parity that hold a dark queen.
type darkSet struct {
	set, rank  grid.Set
	forColumns bool // forbidden squares do not rule it out
}

// A colourPlan is how one colour is counted in a phase. Its even rows give the
// lanes and its odd rows the stream.
type colourPlan struct {
	colour
	shapes
	sizes   [2]int // queens on even and odd rows
	boards  [2]*pairs.SubBoard
	pairing *pairs.Colour
	sieve   bool // never the minor colour, which must hand over each matrix in one piece
	lengths [2]pairs.Lengths
	// columnSets is the number of sets of columns over which those placements are spread.
	columnSets [2]int
}

func (c *colourPlan) queens() int { return c.sizes[even] + c.sizes[odd] }

// fitsPerMeeting estimates the fits of a block with a group.
func (c *colourPlan) fitsPerMeeting() float64 { return kernel.Lanes * c.meanRow(odd) * c.fitChance() }

func (c *colourPlan) fitChance() float64 {
	// Two queens of one colour are safe about this often.
	safe := max(1-6.7*float64(c.queens())/float64(c.Side*c.Side), 0)
	return math.Pow(safe, float64(c.sizes[even]*c.sizes[odd]))
}

// own turns a set of the dark queens' lines into the colour's.
func (c *colourPlan) own(p grid.Parity, darkLines grid.Set) grid.Set {
	if c.colour == dark {
		return darkLines
	}
	return darkLines.Complement(c.Width(p))
}

func (c *colourPlan) ownLines(darkLines Lines) Lines {
	if c.colour == dark {
		return darkLines
	}
	return darkLines.others(c.Side)
}

func newColourPlan(n grid.Side, c colour, darkSizes [2]int, forced forcing, tuning Tuning) *colourPlan {
	plan := &colourPlan{colour: c, shapes: shapes{n, forced.binds(c), tuning.upends()}, sizes: darkSizes}
	var allowed []uint64 // the open board, unless the colour is fixed
	if plan.fixed {
		allowed = forced.allowed
	}
	for _, rows := range parities {
		plan.boards[rows] = pairs.NewSubBoard(n, rows, c.columnParity(rows), allowed)
		if c == light {
			plan.sizes[rows] = n.Width(rows) - darkSizes[rows]
		}
	}
	return plan
}

// newPhase takes the allowed squares of each row, or nil for the open board.
func newPhase(s grid.Symmetry, k int, allowed []uint64, tuning Tuning) *phase {
	p := &phase{Symmetry: s, tuning: tuning}
	darkSizes, forced := s.DarkSizes(k), forcedBy(allowed)
	more, fewer := newColourPlan(s.Side, light, darkSizes, forced, tuning), newColourPlan(s.Side, dark, darkSizes, forced, tuning)
	if more.queens() < fewer.queens() {
		more, fewer = fewer, more
	}
	p.colours = [2]*colourPlan{minor: fewer, major: more}
	p.greatestSpread = greatestSpread([2][]grid.Set{outermost(s.Width(even), more.sizes[even]), outermost(s.Width(odd), more.sizes[odd])})
	if p.empty() {
		return p
	}
	for _, lines := range parities {
		p.members[lines] = map[grid.Set][]grid.Set{}
		for _, set := range grid.Subsets(s.Width(lines), darkSizes[lines]) {
			p.darkSets[lines] = append(p.darkSets[lines], darkSet{set, s.Rank(lines, set), forced.columns.permit(lines, set)})
			if bracelet := set.Bracelet(s.Width(lines)); forced.rows.permit(lines, set) {
				p.members[lines][bracelet] = append(p.members[lines][bracelet], set)
			}
		}
	}
	for _, c := range p.colours {
		for _, rows := range parities {
			c.lengths[rows], c.columnSets[rows] = c.boards[rows].Lengths(c.sizes[rows]), len(p.darkSets[c.columnParity(rows)])
		}
		c.sieve = c == more && (max(c.sizes[even], c.sizes[odd]) > pairs.MaxCounted || tuning.sieves(c.fitsPerMeeting()))
		c.pairing = pairs.NewColour(c.boards[even], c.boards[odd], c.sizes[odd], c.sieve)
		c.pairing.IgnoreLoads = !tuning.skips()
	}
	p.strips, p.largestStrip = map[grid.Set]*stripSize{}, p.sizeOfStrip(0)
	for a := range p.members[even] {
		if s.Rank(even, a) == a {
			p.strips[a] = p.sizeOfStrip(a)
		}
	}
	return p
}

func (p *phase) darkRowsOf(record grid.Record) [2][]grid.Set {
	return [2][]grid.Set{p.members[even][record.Even], p.members[odd][record.Odd]}
}

// empty reports that the major colour has no room for its queens. That leaves no
// phase with more than pairs.MaxStreamed queens on a sub-board.
func (p *phase) empty() bool { return 2*p.greatestSpread < spreadNeeded(p.colours[major].queens()) }

// hasRoom is false if the major colour's rows and columns are too close to be worth counting.
func (p *phase) hasRoom(rowSpread, columnSpread int) bool {
	return rowSpread+columnSpread >= spreadNeeded(p.colours[major].queens()) || !p.tuning.skips() && !p.empty()
}
