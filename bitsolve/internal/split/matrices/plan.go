package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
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

const (
	// These are the smallest boards on which a join, and pools of odd rows, repay the memory that they set up.
	leastJoined, leastTurned = 19, 21
	// From this size on a record takes so long that it matters little whether it shares its pools.
	leastExchanged = 26
)

// Method implements [method.Method].
type Method struct {
	// Prefer, unless it is 0, is the only way that is offered for the major colour wherever it is possible.
	// Small boards are then counted as large ones are, which lets tests check that in full.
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
		plans = append(plans, m.newPlan(p, instructions, colours, way))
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

func (m Method) newPlan(ph *phase.Phase, instructions kernel.InstructionSet, facts [2]*colourFacts, way Way) *plan {
	p := &plan{Phase: ph, instructions: instructions, strips: map[grid.Set]*stripSize{}}
	for r, colour := range facts {
		if phase.Role(r) == major && way == Joined {
			p.colours[r] = &colourPlan{colour, newJoining(colour, ph.Tuning)}
		} else {
			if m.turns(ph, colour) {
				colour = colour.withOddRowsSliced()
			}
			p.colours[r] = &colourPlan{colour, newStreaming(colour)}
		}
	}
	p.largestStrip = p.sizeOfStrip(0)
	for _, a := range p.Strips() {
		p.strips[a] = p.sizeOfStrip(a)
	}
	return p
}

// turns reports whether a streamed colour slices its odd rows. It does if those have fewer queens: each lane
// costs time for each cell of its matrix row, and one queen less leaves about a quarter of the lanes. Where
// both have as many, the alternative tuning does, so that each list takes the other path through the kernels.
func (m Method) turns(p *phase.Phase, c *colourFacts) bool {
	if c.Sizes[odd] == c.Sizes[even] {
		return p.Tuning == phase.Alternative && (p.Side >= leastExchanged || m.Prefer != 0)
	}
	return c.Sizes[odd] < c.Sizes[even] && (p.Side >= leastTurned || m.Prefer != 0)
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

// partsOf returns how many parts of at most some size a whole is cut into.
func partsOf(whole, size int) int { return (whole + size - 1) / size }
