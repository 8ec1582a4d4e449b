package film

import (
	"context"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/localsearch"
)

// plotPoints is about how many points of a plot can be told apart.
const plotPoints = 300

// A narrator makes the frames of a randomised method from the moments that the library traces.
type narrator struct {
	*camera
	request Request
	method  localsearch.Method
	n       grid

	before, now localsearch.Moment // their Columns are copies
	attempts    int
	choicesUsed int
	levels      []int // of the steps before the reel

	solutions map[string]int // the number of each one, by its printed columns
	solution  int            // the number of the present board, or 0
	isRepeat  bool           // an earlier attempt found that solution too
}

func newNarrator(c *camera, r Request) *narrator {
	return &narrator{camera: c, request: r, method: localsearch.Method(r.Method), n: grid(r.Position.N()), solutions: map[string]int{}}
}

// search runs the method again and again, with a new seed each time, until the reel is full.
func (t *narrator) search(ctx context.Context) {
	for seed := t.request.Seed; !t.full && ctx.Err() == nil; seed++ {
		if t.method == localsearch.HillClimb {
			t.climb(ctx, seed)
			continue
		}
		t.trace(ctx, seed, func(m localsearch.Moment) bool {
			if t.advance(m) {
				t.keep(t.frame())
			}
			return !t.full
		})
	}
	t.reel.Plotted, _ = t.level()
	for step := 0; step < len(t.levels); step += 1 + len(t.levels)/plotPoints {
		t.reel.Earlier = append(t.reel.Earlier, [2]int{step, t.levels[step]})
	}
}

func (t *narrator) trace(ctx context.Context, seed uint64, visit func(localsearch.Moment) bool) {
	// Shoot has checked the method, and looks at ctx itself. A search that gives up is followed by another.
	_ = localsearch.Trace(ctx, int(t.n), localsearch.Options{Method: t.method, Seed: seed}, visit)
}

// advance goes on to the next moment, and reports whether its frame is wanted.
func (t *narrator) advance(m localsearch.Moment) bool {
	m.Columns = append(t.before.Columns[:0], m.Columns...)
	t.before, t.now = t.now, m
	if m.Steps == 0 {
		t.attempts++
	}
	t.solution = 0
	if t.solves(m) {
		t.numberSolution()
		t.landmark()
	}
	if !t.skip() {
		return true
	}
	_, level := t.level()
	t.levels = append(t.levels, level)
	return false
}

func (t *narrator) numberSolution() {
	key := fmt.Sprint(t.now.Columns)
	if _, t.isRepeat = t.solutions[key]; !t.isRepeat {
		t.solutions[key] = len(t.solutions) + 1
	}
	t.solution = t.solutions[key]
}

func (t *narrator) solves(m localsearch.Moment) bool {
	return m.Pairs == 0 && len(m.Columns) == int(t.n)
}

// level measures how far the board is from a solution.
func (t *narrator) level() (name string, value int) {
	if t.method == localsearch.LasVegas { // which never lets a queen be attacked
		return "empty rows", int(t.n) - len(t.now.Columns)
	}
	return "attacking pairs", t.now.Pairs
}

func (t *narrator) frame() Frame {
	var f Frame
	if t.now.Steps == 0 {
		f.Says = t.opening()
	} else {
		f = scripts[t.method].step(t.latestStep())
	}
	f.Queens = t.n.queensOn(t.now.Columns)
	name, level := t.level()
	f.Level = level
	f.Counters = []counter{{"attempt", t.attempts}, {"steps", t.now.Steps}, {name, level}, {"solutions", len(t.solutions)}}
	f.Solution, f.Pause = t.solution, t.solution > 0
	switch {
	case t.solution > 0 && t.isRepeat:
		f.Says += fmt.Sprintf(" That is solution %d again.", t.solution)
	case t.solution > 0:
		f.Says += fmt.Sprintf(" That is solution %d.", t.solution)
	}
	return f
}

// opening says why an attempt begins, and how.
func (t *narrator) opening() string {
	script := scripts[t.method]
	start := fmt.Sprintf("Attempt %d starts with %s", t.attempts, script.start)
	if t.method != localsearch.LasVegas {
		start += ". The board has " + pairs(t.now.Pairs)
	}
	start += "."
	switch {
	case t.attempts == 1 && !t.startsOpen():
		return start + " Only backtracking can start from your position."
	case t.attempts == 1 || t.solves(t.before):
		return start
	}
	return script.failure + " " + start
}

// startsOpen reports whether the position has no queens or blocks, which this method would leave out.
func (t *narrator) startsOpen() bool {
	for s := range square(t.n * t.n) {
		if r, col := int(t.n.rowOf(s)), t.n.colOf(s); t.request.Position.Given(r, col) || t.request.Position.Blocked(r, col) {
			return false
		}
	}
	return true
}

func (t *narrator) latestStep() step {
	s := step{
		n: t.n, number: t.now.Steps, temperature: t.now.Temperature,
		before: t.n.queensOn(t.before.Columns), after: t.n.queensOn(t.now.Columns),
		pairsBefore: t.before.Pairs, pairsAfter: t.now.Pairs,
		to: t.n.at(row(t.now.Tried.Row), t.now.Tried.Col),
	}
	s.made = slices.Contains(s.after, s.to)
	return s
}
