package matrices

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func TestLaneShelfGivesOnlyLanesWithTheSameSetsInTheSameOrder(t *testing.T) {
	shelf, lanes := &laneShelf{room: 100, kept: map[laneKey]*pairs.Lanes{}}, new(pairs.Lanes)
	shelf.keep([]grid.Set{3, 5}, []grid.Set{6, 9}, lanes)
	if shelf.find([]grid.Set{3, 5}, []grid.Set{6, 9}) != lanes {
		t.Error("the lanes are not kept")
	}
	for _, other := range [][2][]grid.Set{
		{{5, 3}, {6, 9}}, {{3, 5}, {9, 6}}, {{3}, {5, 6, 9}}, {{3, 5, 6}, {9}}, {{3, 5}, {6}}, {{3, 5}, {6, 9 + 1<<8}}, {{6, 9}, {3, 5}},
	} {
		if shelf.find(other[0], other[1]) != nil {
			t.Errorf("the rows %v with the columns %v are given the lanes of others", other[0], other[1])
		}
	}
}

// stepsAtOnce does each preparing step as it is added, and counts their parts.
type stepsAtOnce struct {
	method.Steps
	t     *testing.T
	parts int
}

func (s *stepsAtOnce) AddPreparingOfRecord(step *flow.Step) *flow.Step {
	for part := range step.Parts() {
		if err := step.Do(s.t.Context(), 0, part); err != nil {
			s.t.Fatal(err)
		}
		s.parts++
	}
	if step.Done != nil {
		step.Done()
	}
	return step
}

func (*stepsAtOnce) Release(...*flow.Step) {}

func TestATurnedColourBuildsEachPoolOnceWhileItsShelfHasRoom(t *testing.T) {
	p := Method{Prefer: Streamed}.Plans(phase.New(grid.Symmetry{Side: 21}, 6, nil, phase.Standard), kernel.Fastest())[0].(*plan)
	e, steps := Method{}.Combine([]method.Plan{p}).(*engine), &stepsAtOnce{t: t}
	use := e.Accept(method.Grant{Workers: 1, Shared: 1 << 30, Spare: 1 << 30})
	j := &job{engine: e, steps: steps, workspaces: make([]workspace, 1)}
	d := &stripData{plan: p, job: j, size: p.largestStrip, shelves: j.shelvesOf(p), linking: new(linking)}
	sets, shelf := grid.Subsets(10, 5), d.shelves.lanes[major]
	d.layouts[major].laneColumns[0] = sets
	if sizes := p.shelfSizes(1<<29, 1); shelf == nil || use.Caches < 2*(shelf.room+sizes.streams[minor]+sizes.streams[major]) {
		t.Fatalf("the shelf is %v, and %d bytes are planned for all those of two phases", shelf, use.Caches)
	}
	build := func(rows []grid.Set) (lanes *pairs.Lanes, parts int) {
		built := new(builtPool)
		steps.parts = 0
		p.colours[major].addPool(d, &pool{role: major, sets: rows}, 0, built)
		return built.lanes[0], steps.parts
	}

	first, _ := build(sets[:2])
	if again, parts := build(sets[:2]); again != first || parts != 0 {
		t.Errorf("a shelved pool took %d parts", parts)
	}
	shelf.room = first.Bytes() / 2
	build(sets[2:4])
	if lanes, parts := build(sets[2:4]); lanes == nil || parts == 0 {
		t.Error("a pool was shelved without room for it")
	}
}
