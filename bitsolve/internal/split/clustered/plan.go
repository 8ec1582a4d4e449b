package clustered

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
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

// Method implements [method.Method].
type Method struct{}

// Plan suits every phase and every instruction set.
func (Method) Plan(p *phase.Phase, instructions kernel.InstructionSet) (method.Plan, bool) {
	return newPlan(p, instructions), true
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

func newPlan(ph *phase.Phase, instructions kernel.InstructionSet) *plan {
	p := &plan{Phase: ph, instructions: instructions, strips: map[grid.Set]*stripSize{}}
	for _, r := range roles {
		p.colours[r] = newColourPlan(ph, r)
	}
	p.largestStrip = p.sizeOfStrip(0)
	for _, a := range p.Strips() {
		p.strips[a] = p.sizeOfStrip(a)
	}
	return p
}

// A colourPlan is how one colour of a phase is counted. Its arrays go by the parity of the rows: the even
// ones give the lanes, and the odd ones the stream.
type colourPlan struct {
	*phase.Colour
	pairing *pairs.Colour
	// sieve says that the pairs that fit are visited one by one, and not added up in bit-sliced counters.
	// The minor colour is never sieved, because a sieve may hand a matrix over in several pieces.
	sieve bool
	// lengths estimates the number of placements on one set of rows, with any columns.
	lengths [2]pairs.Lengths
	// columnSets is the number of sets of columns over which those placements are spread.
	columnSets [2]int
}

func newColourPlan(p *phase.Phase, r phase.Role) *colourPlan {
	c := &colourPlan{Colour: p.Colours[r]}
	var boards [2]*pairs.SubBoard
	for _, rows := range parities {
		boards[rows] = pairs.NewSubBoard(p.Side, rows, c.ColumnParity(rows), c.Allowed)
		c.lengths[rows], c.columnSets[rows] = boards[rows].Lengths(c.Sizes[rows]), len(p.DarkSets[c.ColumnParity(rows)])
	}
	c.sieve = r == major && (max(c.Sizes[even], c.Sizes[odd]) > pairs.MaxCounted || prefersSieve(p.Tuning, c.fitsPerMeeting()))
	c.pairing = pairs.NewColour(boards[even], boards[odd], c.Sizes[odd], c.sieve)
	c.pairing.IgnoreLoads = !p.Tuning.Skips()
	return c
}

// prefersSieve decides by the number of fits in a meeting: a sieve is faster if there are few. The
// alternative tuning takes the other way wherever that is not much slower.
func prefersSieve(t phase.Tuning, fitsPerMeeting float64) bool {
	const breakEven, sparse, dense = 6, 2, 16
	if t == phase.Alternative && sparse < fitsPerMeeting && fitsPerMeeting < dense {
		return fitsPerMeeting >= breakEven
	}
	return fitsPerMeeting < breakEven
}

// fitsPerMeeting estimates how many pairs fit when one block of lanes meets the streamed placements on
// one set of columns.
func (c *colourPlan) fitsPerMeeting() float64 {
	// This is about the chance that two queens of one colour do not attack each other.
	safe := max(1-6.7*float64(c.Queens())/float64(c.Side*c.Side), 0)
	return kernel.Lanes * c.meanList(odd) * math.Pow(safe, float64(c.Sizes[even]*c.Sizes[odd]))
}

// probeError allows for the error of pairs.Lengths, which is sampled.
const probeError = 1.2

// meanList estimates the number of placements on one set of rows with one set of columns.
func (c *colourPlan) meanList(rows grid.Parity) float64 {
	return c.lengths[rows].Mean / float64(c.columnSets[rows])
}

// longestList is like meanList, but for the set of rows that has the most placements, and it errs on the
// high side. Memory is reserved by it.
func (c *colourPlan) longestList(rows grid.Parity) float64 {
	return probeError * c.lengths[rows].Longest / float64(c.columnSets[rows])
}
