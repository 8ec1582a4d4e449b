package matrices

import (
	"math"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

const (
	even, odd    = grid.Even, grid.Odd
	minor, major = phase.Minor, phase.Major
)

var (
	parities = [2]grid.Parity{even, odd}
	roles    = [2]phase.Role{minor, major}
)

// A Way is how the fits of a colour are found.
type Way int

// The minor colour is always streamed, and the major one takes either way.
const (
	Streamed Way = 1 + iota // by package pairs, which counts them without visiting each
	Joined                  // by package join, which tests fewer pairs but visits each fit
)

// These are the smallest boards on which a join, and pools of odd rows, repay the memory that they set up.
const leastJoined, leastTurned = 19, 21

// Method implements [method.Method].
type Method struct {
	// Prefer, unless it is 0, is the only way that is offered for the major colour wherever it is possible.
	Prefer Way
}

// Plans has a plan for each way that can count the major colour. There is always one.
func (m Method) Plans(p *phase.Phase, instructions kernel.InstructionSet) []method.Plan {
	colours := [2]*colourFacts{newColourFacts(p, minor), newColourFacts(p, major)}
	ways := []Way{Streamed, Joined}
	switch {
	case slices.Max(p.Colours[major].Sizes[:]) > pairs.MaxCounted:
		ways = []Way{Joined}
	case m.Prefer != 0:
		ways = []Way{m.Prefer}
	case p.Side < leastJoined:
		ways = []Way{Streamed}
	}
	var plans []method.Plan
	for _, way := range ways {
		plans = append(plans, newPlan(p, instructions, colours, way))
	}
	return plans
}

// A plan is how a phase is counted.
type plan struct {
	*phase.Phase
	instructions kernel.InstructionSet
	colours      [2]*colourPlan // by role
	strips       map[grid.Set]*stripSize
	// largestStrip is the size of a strip that needs every set of columns, which no real one exceeds.
	largestStrip *stripSize
}

func newPlan(ph *phase.Phase, instructions kernel.InstructionSet, facts [2]*colourFacts, way Way) *plan {
	p := &plan{Phase: ph, instructions: instructions, strips: map[grid.Set]*stripSize{}}
	for r, colour := range facts {
		if phase.Role(r) == major && way == Joined {
			p.colours[r] = &colourPlan{colour, newJoining(colour, ph.Tuning)}
		} else {
			colour = colour.fewerSliced()
			p.colours[r] = &colourPlan{colour, newStreaming(colour)}
		}
	}
	p.largestStrip = p.sizeOfStrip(0)
	for _, a := range p.Strips() {
		p.strips[a] = p.sizeOfStrip(a)
	}
	return p
}

// A colourPlan is how one colour of a phase is counted.
type colourPlan struct {
	*colourFacts
	way
}

// rowCut returns the cut for rows. Cutting by the streamed sets puts most of the work in a product that has
// all the sliced ones, so their pools are large. But it lists some of those again for the other product. That
// is not repaid if each record lists its own and the board is small.
func (c *colourPlan) rowCut() cut {
	if c.turned() && c.meanList(c.streamed) < 200 {
		return bySliced
	}
	return byStreamed
}

// A way is all that differs between streaming a colour (streaming.go) and joining it (joining.go).
type way interface {
	// bandWidth returns the width of the bands into which so many sets of streamed columns are cut. It is
	// never more than widestBand.
	bandWidth(sets int) int
	widestBand() int
	// poolLimit returns the most sets of rows in a pool with so many sets of columns, up to largest.
	poolLimit(columns, largest int) int

	// poolBytes bounds the placements of a pool with so many sets of rows, and what else it takes to use it.
	poolBytes(sets int, columns [products]productSize) (kept, passing int64)
	// spareBytes is the further memory with which such a pool is counted fastest.
	spareBytes(sets int, columns [products]productSize) int64
	// worthKeeping returns how much of some room the pools of a strip may take if they are all kept.
	worthKeeping(room int64) int64
	// include adds what the colour needs of a workspace, if its pools have so many sets of columns.
	include(load *workspaceLoad, columns, largestPool int)

	// costs returns the nanoseconds that a product of rows takes with a product of columns, and its pieces.
	costs(m *costModel, rows, columns productSize) (preparing, counting float64)
	addPieces(pieces *method.Pieces, r phase.Role, rows, columns productSize)

	// addPool adds the steps that list the placements of a pool for one product of columns.
	addPool(d *stripData, p *pool, product int, built *builtPool) *flow.Step
	// addMajorPasses adds the steps for some passes over one pool, and returns those that count.
	addMajorPasses(s *strip, passes []majorPass, work recordWork) []*flow.Step
}

// colourFacts is what is known of a colour, whichever way it is counted. Its arrays go by the parity of the rows.
type colourFacts struct {
	*phase.Colour
	// sliced is the parity of the rows that are gathered in pools, and streamed that of the rows of passes.
	sliced, streamed grid.Parity
	boards           [2]*subboard.Board
	// lengths estimates the number of placements on one set of rows, with any columns.
	lengths [2]subboard.Lengths
	// columnSets is the number of sets of columns over which those placements are spread.
	columnSets [2]int
	// tiers has the tier of each set of lines, by their own parity. Planning asks for them very often.
	tiers [2][]uint8
	// byBracelet has those sets in the order that they take in a matrix. A link joins sets whose bracelets are
	// the same for the dark colour. So if those stand together, nearby entries are linked to nearby entries.
	byBracelet [2][]grid.Set
}

func newColourFacts(p *phase.Phase, r phase.Role) *colourFacts {
	c := &colourFacts{Colour: p.Colours[r], sliced: even, streamed: odd}
	for _, rows := range parities {
		c.boards[rows] = subboard.New(p.Side, rows, c.ColumnParity(rows), c.Allowed)
		c.lengths[rows], c.columnSets[rows] = c.boards[rows].Lengths(c.Sizes[rows]), len(p.DarkSets[c.ColumnParity(rows)])
		c.tiers[rows] = make([]uint8, 1<<p.Width(rows))
		for _, dark := range p.DarkSets[rows] {
			own := c.Own(rows, dark.Set)
			c.tiers[rows][own] = uint8(c.Tier(rows, own))
		}
		for _, dark := range p.ByBracelet(rows) {
			c.byBracelet[rows] = append(c.byBracelet[rows], c.Own(rows, dark))
		}
	}
	return c
}

// tier is Tier, for a set with as many lines as the colour has of that parity.
func (c *colourFacts) tier(lines grid.Parity, set grid.Set) phase.Tier {
	return phase.Tier(c.tiers[lines][set])
}

// fewerSliced returns a copy that slices the sub-board with fewer queens. Each lane costs time for each cell of
// its matrix row, and one queen less leaves about a quarter of the lanes.
func (c colourFacts) fewerSliced() *colourFacts {
	if c.Sizes[odd] < c.Sizes[even] && c.Side >= leastTurned {
		c.sliced, c.streamed = odd, even
	}
	return &c
}

// turned reports whether the odd rows are the sliced ones. The records of a strip share only their even
// rows, so each then has its own pools.
func (c *colourFacts) turned() bool { return c.sliced == odd }

// fitsPerCell estimates how many pairs fit on one choice of rows and columns.
func (c *colourFacts) fitsPerCell() float64 {
	// This is about the chance that two queens of one colour do not attack each other.
	safe := max(1-6.7*float64(c.Queens())/float64(c.Side*c.Side), 0)
	return c.meanList(even) * c.meanList(odd) * math.Pow(safe, float64(c.Sizes[even]*c.Sizes[odd]))
}

// probeError allows for the error of subboard.Lengths, which is sampled.
const probeError = 1.2

// meanList estimates the number of placements on one set of rows with one set of columns.
func (c *colourFacts) meanList(rows grid.Parity) float64 {
	return c.lengths[rows].Mean / float64(c.columnSets[rows])
}

// longestList is like meanList, but for the set of rows that has the most placements, and it errs on the
// high side. Memory is reserved by it.
func (c *colourFacts) longestList(rows grid.Parity) float64 {
	return probeError * c.lengths[rows].Longest / float64(c.columnSets[rows])
}

// partsOf returns how many parts of at most some size a whole is cut into.
func partsOf(whole, size int) int { return (whole + size - 1) / size }
