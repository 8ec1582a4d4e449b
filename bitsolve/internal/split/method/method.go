// Package method is the seam between what a record needs and the ways to count it.
//
// Package split has the records, their weights, the memory budget and the workers. Package phase says
// which cells a record is the sum of. A method does the rest: for each of those cells it finds the
// number of ways to place either colour, and it adds up their products. One method counts both colours
// of a phase, since the two counts must be laid out to match. Different phases may have different methods.
//
// To add a method, write a package that implements [Method], and add it to the table in package split.
// A count then calls it in this order:
//
//	Method.Plans      for each phase; the phase goes to the Plan that costs least
//	Method.Combine    with the plans of all phases that it got, giving an Engine
//	Engine.Needs      how much memory it needs and wants
//	Engine.Accept     how much it gets
//	Engine.Begin      at the start of each job, giving an Opener
//	Opener            for each strip of records, giving a Strip
//	Strip.Count       for each record of the strip
//	Strip.Close       after the last
//
// A method starts no goroutines. It describes its work as steps of package flow, and the workers do those.
package method

import (
	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A Method is one way to find the placements of a colour's queens.
type Method interface {
	// Plans works out each way in which the method could count a phase that is not empty. There may be
	// none. It is called for several phases at the same time.
	Plans(p *phase.Phase, instructions kernel.InstructionSet) []Plan
	// Combine takes at least one plan that Plans has returned for the same board. They are put
	// together because a worker keeps its scratch memory from one phase to the next.
	Combine(plans []Plan) Engine
}

// A Plan is how one method would count one phase.
type Plan interface {
	// Costs forecasts the time of a record, if that is the only one of its strip to be counted.
	Costs(record grid.Record) Costs
	// Pieces estimates what a sample of a record has to choose from.
	Pieces(record grid.Record) Pieces
}

// Pieces are the numbers of things that a method gives to Steps for a record.
type Pieces struct {
	Tasks    [2]int // the parts of the steps for AddCounting, by role
	Portions int    // the calls of AddPortion
}

// Costs are seconds on one core. Only their ratios need be right, between records and between methods,
// since a forecast scales them by a timed sample.
type Costs struct {
	Preparing float64 // what the records of a strip share, and so pay for only once
	Counting  float64 // what each record pays for itself
}

// Total is the sum of both.
func (c Costs) Total() float64 { return c.Preparing + c.Counting }

// An Engine counts all the phases that one method was given.
type Engine interface {
	Needs() Needs
	// Accept is called once, before any job. The engine must not change after that, because several
	// jobs may use it at the same time.
	Accept(Grant) Use
	// Begin starts a job. The engine adds its steps for that job to steps.
	Begin(steps Steps) Opener
}

// Needs is the memory that an engine asks for, in bytes.
type Needs struct {
	// Workspaces lists the sizes that each worker's scratch memory could have, from the one that is
	// fastest to the smallest. There is at least one.
	Workspaces []int64
	// Least and Wanted are for the results of steps, which all workers share. With less than Least
	// the engine cannot count. With more than Wanted it counts no faster.
	Least, Wanted int64
}

// A Grant is the memory that an engine gets.
type Grant struct {
	Workers   int
	Workspace int   // an index of Needs.Workspaces
	Shared    int64 // bytes for the results of steps; at least Needs.Least
	Spare     int64 // further bytes, which the engine may use for caches
}

// Use is what an engine makes of its Grant.
type Use struct {
	Caches  int64 // the bytes of Spare that it takes
	Cramped bool  // it would be much faster with more memory
}

// An Opener adds the steps that prepare a strip. It is given the columns that the strip's records share,
// and the units of each record that is to be counted. At least one record has a unit.
type Opener func(p *phase.Phase, columns phase.Columns, units [][]phase.Unit) Strip

// A Strip adds the steps of the records of one strip. Its methods are called by one goroutine at a time.
type Strip interface {
	// Count adds the steps of a record. It returns those after which the record's result is complete.
	Count(Record) []*flow.Step
	// Close releases the steps whose results the records have shared.
	Close()
}

// A Record is the units of one record, and where its result goes. Any worker may call its functions.
type Record struct {
	// Units is one of the lists that the Opener was given, and is not empty.
	Units []phase.Unit
	// Weights has the weight of a cell for each kind of columns.
	Weights [phase.Kinds]uint64
	// Add takes a part of the result. All parts together must give the sum, over all units and all
	// columns, of: weight × copies × major count × minor count.
	Add func(Sum)
	// Progress takes a further share of the record's work that is done. The shares add up to 1.
	Progress func(share float64)
}

// Steps is the sequence of steps of one job. Adding a step waits until the workers want more.
type Steps interface {
	// AddPreparing adds a step that many others will wait for, so workers take it first.
	AddPreparing(step *flow.Step) *flow.Step
	// AddPreparingOfRecord does the same for a step that serves only one record, and so is part of its Counting.
	AddPreparingOfRecord(step *flow.Step) *flow.Step
	// AddCounting adds a step that counts one colour for a record. It must have Parts. A forecast
	// does only a sample of those, some of them twice, and scales their time up by their sizes.
	AddCounting(step *flow.Step, role phase.Role, size func(part int) float64) *flow.Step
	// AddPortion adds a portion of the major colour's counting that has a preparing step of its own, and
	// returns its counting step. A forecast does only some portions, and scales their time up by their
	// sizes. For the others it does not call steps, and returns nil. It does each preparing part twice.
	AddPortion(size float64, steps func() (preparing, counting *flow.Step)) *flow.Step
	// Release says that no step that is still to be added needs the results of these.
	Release(steps ...*flow.Step)
	// Sampling reports whether the job is such a sample. Its results are thrown away.
	Sampling() bool
	// Observe tells a sample what a task of the major colour has done. Any worker may call it.
	Observe(Effort)
}

// An Effort is the amount of work in some tasks.
type Effort struct {
	Fits  float64 // pairs of placements that share no diagonal
	Tests float64 // comparisons of one placement with a block of lanes
}
