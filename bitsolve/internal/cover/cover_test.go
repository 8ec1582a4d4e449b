package cover

import (
	"math"
	"math/rand/v2"
	"testing"
)

// randomProblem leaves free about perRow squares in each row of an n×n board.
func randomProblem(n int, perRow float64, seed uint64) *Problem {
	lines := make([]int, n)
	for i := range lines {
		lines[i] = i
	}
	random := rand.New(rand.NewPCG(seed, 0))
	return New(lines, lines, func(int, int) bool { return random.Float64()*float64(n) < perRow })
}

// findUnshared searches as one endless task, and says how many tasks' worth that took.
func findUnshared(p *Problem, seed uint64) (_ Placement, found bool, tasks int) {
	s := &searcher{Problem: p, goal: goal{seed: seed}, budget: math.MaxInt}
	s.nodes[0] = p.root
	found = s.visit(0, 1)
	return s.first, found, (math.MaxInt - s.budget) / branchesPerTask
}

func TestFindIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	shared := map[bool]int{}
	for instance := range uint64(36) {
		p, seed := randomProblem(40, 7.25+float64(instance%3)/2, instance), instance%2*instance
		want, solvable, tasks := findUnshared(p, seed)
		if tasks > 2 {
			shared[solvable]++
		}
		for _, workers := range []int{1, 2, 9} {
			if got, found, err := p.Find(t.Context(), workers, seed, nil); err != nil || found != solvable || got != want {
				t.Errorf("instance %d on %d workers: got %v, %v, %v; want %v", instance, workers, got, found, err, want)
			}
		}
		if len(shared) == 2 && testing.Short() {
			break
		}
	}
	if shared[true] == 0 || shared[false] == 0 {
		t.Errorf("too few instances were hard enough to share: %v", shared)
	}
}

func TestSeedsChooseAmongSolutions(t *testing.T) {
	p, seen := randomProblem(8, 8, 0), map[Placement]bool{}
	for seed := range uint64(300) {
		solution, _, _ := p.Find(t.Context(), 1, seed, nil)
		seen[solution] = true
	}
	if len(seen) < 60 {
		t.Errorf("300 seeds reached only %d of the 92 solutions", len(seen))
	}
}

func TestOpenBoardsOfEverySizeAreSolved(t *testing.T) {
	for n := 4; n <= MaxOpen; n++ {
		got, found, err := randomProblem(n, MaxOpen, 0).Find(t.Context(), 2, 0, nil)
		for a := range n {
			for b := range a {
				gap := int(got[a]) - int(got[b])
				found = found && gap != 0 && gap != a-b && gap != b-a
			}
		}
		if !found {
			t.Errorf("n = %d: got %v, %v", n, got[:n], err)
		}
	}
}

func TestCountAddsUpSharedWork(t *testing.T) {
	for _, workers := range []int{1, 5} {
		calls, last := 0, 0.0
		count, err := randomProblem(12, 12, 0).Count(t.Context(), workers, func(done float64) { calls, last = calls+1, done })
		if err != nil || count.Int64() != 14200 || calls < 10 || last < 0.999 {
			t.Errorf("%d workers: got %v, %v; %d progress calls ending at %v", workers, count, err, calls, last)
		}
	}
}

// BenchmarkFind searches random blocked boards near the edge of being solvable.
func BenchmarkFind(b *testing.B) {
	for b.Loop() {
		for instance := range uint64(8) {
			if _, _, err := randomProblem(48, 8.5, instance).Find(b.Context(), 2, 0, nil); err != nil {
				b.Fatal(err)
			}
		}
	}
}

func TestAllListsEachSolutionOnceOrGivesUp(t *testing.T) {
	p := randomProblem(10, 10, 0)
	all, complete, err := p.All(t.Context(), math.MaxInt)
	distinct := map[Placement]bool{}
	for _, solution := range all {
		distinct[solution] = true
	}
	if len(all) != 724 || len(distinct) != 724 || !complete || err != nil {
		t.Errorf("got %d solutions, %d of them distinct; %v, %v", len(all), len(distinct), complete, err)
	}
	if all, complete, err := p.All(t.Context(), 10); len(all) == 0 || len(all) >= 724 || complete || err != nil {
		t.Errorf("in 10 branches: got %d solutions, %v, %v", len(all), complete, err)
	}
}
