package split

import (
	"cmp"
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A phase is what all records with the same number of dark queens share.
type phase struct {
	symmetry
	allSets    [2][]Set         // of as many lines as have a dark queen
	columnSets [2][]Set         // those that the dark queens' columns can be
	members    [2]map[Set][]Set // those that their rows can be, by bracelet

	// The major colour has at least half of the queens. Its counts are never
	// stored for long: they meet the minor colour's as they are made.
	major, minor *colourPlan
	// greatestSpread bounds the spread of the major colour's rows or columns.
	greatestSpread int

	limits limits

	admittedCells map[Set]float64 // in a unit of each strip
	cellCost      float64         // in seconds
}

// A colourPlan is how one colour is counted in a phase. Its even rows give the
// lanes and its odd rows the stream.
type colourPlan struct {
	colour
	shapes
	sizes   [2]int // queens on even and odd rows
	boards  [2]*subBoard
	lengths [2]listLengths
	method  method

	keys     []uint16 // of each set of streamed columns
	keyCount int
}

const noKey = math.MaxUint16

func (c *colourPlan) queens() int { return c.sizes[even] + c.sizes[odd] }

func newColourPlan(n side, c colour, darkSizes [2]int, forced forcing) *colourPlan {
	plan := &colourPlan{colour: c, shapes: shapes{n, forced.binds(c)}, sizes: darkSizes}
	var allowed []uint64 // the open board, unless the colour is fixed
	if plan.fixed {
		allowed = forced.allowed
	}
	for _, rows := range []parity{even, odd} {
		plan.boards[rows] = newSubBoard(n, c, rows, allowed)
		if c == light {
			plan.sizes[rows] = n.width(rows) - darkSizes[rows]
		}
	}
	plan.method = chooseMethod(plan)
	return plan
}

// newPhase takes the allowed squares of each row, or nil for the open board.
func newPhase(s symmetry, k int, allowed []uint64) *phase {
	p := &phase{symmetry: s}
	darkSizes := s.darkSizes(k)
	forced := forcedBy(allowed)
	p.major, p.minor = newColourPlan(s.side, light, darkSizes, forced), newColourPlan(s.side, dark, darkSizes, forced)
	if p.major.queens() < p.minor.queens() {
		p.major, p.minor = p.minor, p.major
	}
	p.greatestSpread = greatestSpread([2][]Set{
		outermost(s.width(even), p.major.sizes[even]), outermost(s.width(odd), p.major.sizes[odd]),
	})
	if p.empty() {
		return p
	}
	for _, lines := range []parity{even, odd} {
		p.allSets[lines] = subsets(s.width(lines), darkSizes[lines])
		p.members[lines] = map[Set][]Set{}
		for _, set := range p.allSets[lines] {
			if bracelet := set.bracelet(s.width(lines)); forced.rows.permit(lines, set) {
				p.members[lines][bracelet] = append(p.members[lines][bracelet], set)
			}
			if forced.columns.permit(lines, set) {
				p.columnSets[lines] = append(p.columnSets[lines], set)
			}
		}
	}
	for _, c := range []*colourPlan{p.major, p.minor} {
		p.orderKeys(c)
		c.lengths = [2]listLengths{c.boards[even].estimateLengths(c.sizes[even]), c.boards[odd].estimateLengths(c.sizes[odd])}
	}
	p.estimateCosts()
	return p
}

// empty reports that the major colour has no room for its queens. That leaves no
// phase with more than kernel.MaxRows queens on a sub-board.
func (p *phase) empty() bool { return !p.hasRoom(p.greatestSpread, p.greatestSpread) }

// hasRoom is false if the major colour's rows and columns are too close.
func (p *phase) hasRoom(rowSpread, columnSpread int) bool {
	return rowSpread+columnSpread >= spreadNeeded(p.major.queens())
}

// own turns a set of the dark queens' lines into the colour's.
func (c *colourPlan) own(p parity, darkSet Set) Set {
	if c.colour == dark {
		return darkSet
	}
	return darkSet.complement(c.width(p))
}

// orderKeys numbers the streamed column sets: tier meetsSome by rising rank,
// then meetsAll by falling rank. The keys that a panel needs, of one tier or
// both and from some rank up, then form one range.
func (p *phase) orderKeys(c *colourPlan) {
	columns := c.columnParity(odd)
	type entry struct {
		set      Set
		position int
	}
	var entries []entry
	for _, darkSet := range p.allSets[columns] {
		set, rank := c.own(columns, darkSet), int(p.rank(columns, darkSet))
		switch c.tier(columns, set) {
		case meetsSome:
			entries = append(entries, entry{set, rank})
		case meetsAll:
			entries = append(entries, entry{set, math.MaxInt - rank})
		}
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return cmp.Compare(x.position, y.position) })
	c.keys = slices.Repeat([]uint16{noKey}, 1<<c.width(columns))
	for key, e := range entries {
		c.keys[e.set] = uint16(key)
	}
	c.keyCount = len(entries) + kernel.KeyBatch // empty groups, for panels to round up into
}
