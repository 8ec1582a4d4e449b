package flow

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

func work(ctx context.Context, steps []*Step, workers int, budget int64) error {
	return Job{slices.Values(steps), workers, budget}.Run(ctx, nil)
}

// A trial is random steps, with its own account of what is done and what is in memory.
type trial struct {
	steps []*Step
	least int64 // the budget that one step after another would need

	mu            sync.Mutex
	needs         [][]int
	left, lastUse []int
	bytes         []int64
	started       []bool
	peak          int64
	tooEarly      bool // a task began, or a result was freed
}

func newTrial(random *rand.Rand, visit func(step int) error) *trial {
	tr := new(trial)
	var held []int
	for i := range 1 + random.IntN(60) {
		parts := random.IntN(4)
		step := &Step{Bytes: int64(random.IntN(3) * random.IntN(50)), Urgent: random.IntN(3) == 0, Parts: func() int { return parts }}
		step.Free = func() { tr.free(i) }
		var needs []int
		live := step.Bytes
		held = slices.DeleteFunc(held, func(old int) bool {
			if random.IntN(4) == 0 {
				step.Replaces = append(step.Replaces, tr.steps[old])
				return true
			}
			if live += tr.bytes[old]; random.IntN(3) == 0 {
				step.Needs, needs, tr.lastUse[old] = append(step.Needs, tr.steps[old]), append(needs, old), i
			}
			return false
		})
		step.Do = func(context.Context, int, int) error {
			tr.record(i)
			return visit(i)
		}
		tr.steps, tr.needs, tr.left, tr.lastUse = append(tr.steps, step), append(tr.needs, needs), append(tr.left, parts), append(tr.lastUse, i)
		tr.bytes, tr.started, tr.least, held = append(tr.bytes, step.Bytes), append(tr.started, false), max(tr.least, live), append(held, i)
	}
	return tr
}

func (tr *trial) record(step int) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	tr.started[step] = true
	var live int64
	for i, started := range tr.started {
		if started && tr.left[i]+tr.left[tr.lastUse[i]] > 0 {
			live += tr.bytes[i]
		}
	}
	tr.peak = max(tr.peak, live)
	tr.tooEarly = tr.tooEarly || slices.ContainsFunc(tr.needs[step], func(need int) bool { return tr.left[need] > 0 })
	tr.left[step]--
}

func (tr *trial) free(step int) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	for other, needs := range tr.needs {
		tr.tooEarly = tr.tooEarly || tr.left[other] > 0 && (other == step || slices.Contains(needs, step))
	}
}

func TestUrgentStepsGoFirstAndResultsAreFreedOnce(t *testing.T) {
	var events []string
	step := func(name string, urgent bool) *Step {
		return &Step{Urgent: urgent, Free: func() { events = append(events, "free "+name) }, Do: func(context.Context, int, int) error {
			events = append(events, name)
			return nil
		}}
	}
	a, b, c, d := step("a", false), step("b", false), step("c", true), step("d", true)
	b.Needs, c.Replaces, d.Needs = []*Step{a}, []*Step{a}, []*Step{b}
	err := work(t.Context(), []*Step{a, b, c, d}, 1, 0)
	if want := []string{"c", "a", "b", "free a", "d"}; err != nil || !slices.Equal(events, want) {
		t.Errorf("got %q, want %q: %v", events, want, err)
	}
}

func TestEveryTaskIsDoneOnceInOrderAndWithinTheBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		tr := newTrial(random, func(int) error { return nil })
		budget := tr.least * int64(random.IntN(3)) // too little must not stall
		if err := work(t.Context(), tr.steps, 1+random.IntN(9), budget); err != nil {
			t.Fatal(err)
		}
		if slices.Max(tr.left) != 0 || slices.Min(tr.left) != 0 || tr.tooEarly || tr.peak > max(budget, tr.least) {
			t.Fatalf("parts left: %v; one came too early: %t; %d bytes of %d", tr.left, tr.tooEarly, tr.peak, budget)
		}
	}
}

func TestAFailedOrCancelledTaskEndsTheWorkAndIsNotTriedAgain(t *testing.T) {
	random, errFailed := rand.New(rand.NewPCG(2, 2)), errors.New("failed")
	for round := range 300 {
		ctx, cancel := context.WithCancel(t.Context())
		failing, want := random.IntN(20), []error{errFailed, context.Canceled}[round%2]
		tr := newTrial(random, func(step int) error {
			if step != failing {
				return nil
			}
			if round%2 == 1 {
				cancel()
			}
			return want
		})
		if failing >= len(tr.steps) || tr.left[failing] == 0 {
			want = nil
		}
		if err := work(ctx, tr.steps, 1+random.IntN(9), tr.least); !errors.Is(err, want) || slices.Min(tr.left) < 0 {
			t.Fatalf("got %v, want %v; parts left: %v", err, want, tr.left)
		}
		for step, needs := range tr.needs {
			if want != nil && tr.started[step] && slices.Contains(needs, failing) {
				t.Fatalf("step %d ran without its need", step)
			}
		}
		cancel()
	}
}
