package cover

import (
	"container/list"
	"context"
	"math/big"
	"runtime"
	"sync"
)

// find completes root. It starts other workers only if the first task leaves work.
func (s *searcher) find(ctx context.Context, root *node, workers int) (_ Placement, found bool, _ error) {
	a := &agenda{}
	err := a.search(ctx, s, root, workers)
	return a.first, err == nil && a.solutions.Sign() > 0, err
}

// Count returns the number of solutions. It calls progress, unless that is nil,
// from one goroutine at a time, with a rough fraction of the work done.
func (p *Problem) Count(ctx context.Context, workers int, progress func(done float64)) (*big.Int, error) {
	a := &agenda{progress: progress}
	if err := a.search(ctx, &searcher{Problem: p, goal: goal{countAll: true}}, &p.root, workers); err != nil {
		return nil, err
	}
	return &a.solutions, nil
}

// An agenda shares a search among workers. It keeps the unfinished tasks in
// depth-first order. A worker takes the earliest that is waiting, runs it for a
// short while and puts what is left in its place. So the workers stay close to
// where a single one would be, and the first solution in that order wins.
type agenda struct {
	progress func(done float64)

	mu        sync.Mutex
	changed   sync.Cond
	tasks     list.List // of *task
	done      float64
	solutions big.Int
	first     Placement
}

func (a *agenda) search(ctx context.Context, s *searcher, root *node, workers int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	a.changed.L = &a.mu
	whole := &task{node: *root, share: 1}
	a.record(a.tasks.PushBack(whole), s.run(whole), s.goal)
	if a.tasks.Len() == 0 {
		return nil
	}
	var helpers sync.WaitGroup
	// Far more workers than processors would only cost memory and search ahead in vain.
	for range min(workers, 8*runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(func() { a.work(ctx, &searcher{Problem: s.Problem, goal: s.goal}) })
	}
	a.work(ctx, s)
	helpers.Wait()
	if a.tasks.Len() > 0 {
		return ctx.Err()
	}
	return nil
}

func (a *agenda) work(ctx context.Context, s *searcher) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for a.tasks.Len() > 0 && ctx.Err() == nil {
		entry := a.tasks.Front()
		for entry != nil && entry.Value.(*task).running {
			entry = entry.Next()
		}
		if entry == nil {
			a.changed.Wait() // a running task ends soon, cancelled or not
			continue
		}
		t := entry.Value.(*task)
		t.running = true
		a.mu.Unlock()
		result := s.run(t)
		a.mu.Lock()
		if t.running {
			a.record(entry, result, s.goal)
		}
		a.changed.Broadcast()
	}
}

// record replaces a task with what is left of it.
func (a *agenda) record(entry *list.Element, result outcome, g goal) {
	a.done += entry.Value.(*task).share
	for _, t := range result.rest {
		a.tasks.InsertBefore(t, entry)
		a.done -= t.share
	}
	if result.solutions > 0 {
		a.solutions.Add(&a.solutions, new(big.Int).SetUint64(result.solutions))
		a.first = result.first
		// Only an earlier task can now give a different answer.
		for !g.countAll && entry.Next() != nil {
			a.tasks.Remove(entry.Next()).(*task).running = false
		}
	}
	a.tasks.Remove(entry)
	if a.progress != nil {
		a.progress(min(max(a.done, 0), 1))
	}
}
