package cover

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/nqueens/bitsolve/internal/bound"
)

const (
	// With fewQueens left the cover search is the faster: a step of the bound costs 35 of its own.
	fewQueens = 18
	// The weights start from nothing at the root, and below it from the parent's.
	rootRounds, nodeRounds = 2000, 120
)

// bounded reports whether the bound may pay for a node.
func (p *Problem) bounded(n *node) bool { return p.frame != nil && n.open > fewQueens+2 }

// decide returns a completion of a node, if there is one. Which one depends on chance.
func (s *searcher) decide(ctx context.Context, root *node, workers int) (_ Placement, found bool, _ error) {
	if !s.bounded(root) {
		return s.find(ctx, root, workers)
	}
	if quick := s.run(&task{node: *root}); quick.solutions > 0 || quick.rest == nil {
		return quick.first, quick.solutions > 0, ctx.Err()
	}
	start, prover := s.frame.toBoard(root), provers.Get().(*bound.Prover)
	dead := !start.Settle() || start.Open() > 0 && prover.Tighten(start, rootRounds) < 1
	if provers.Put(prover); dead {
		return Placement{}, false, ctx.Err()
	}
	d := &decision{Problem: s.Problem, root: root, shared: []bound.Node{*start}}
	d.changed.L = &d.mu
	d.hungry.Store(-1)
	defer context.AfterFunc(ctx, d.end)()
	var helpers sync.WaitGroup
	for range min(workers, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(d.work)
	}
	d.work()
	helpers.Wait()
	if d.found {
		return d.witness, true, nil
	}
	return Placement{}, false, ctx.Err()
}

var provers = sync.Pool{New: func() any { return bound.NewProver() }}

// A decision is a search for any completion, under the bound. Each worker goes depth first, and
// hands its oldest node to one that has none.
type decision struct {
	*Problem
	root   *node
	ended  atomic.Bool
	hungry atomic.Int32 // workers that wait, less the nodes that wait for them

	mu      sync.Mutex
	changed sync.Cond
	shared  []bound.Node
	busy    int
	found   bool
	witness Placement
}

func (d *decision) end() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ended.Store(true)
	d.changed.Broadcast()
}

func (d *decision) succeed(witness Placement) {
	d.mu.Lock()
	d.found, d.witness = true, witness
	d.mu.Unlock()
	d.end()
}

// take waits for a node. It reports false once there will be no more.
func (d *decision) take(wasBusy bool) (n bound.Node, more bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.hungry.Add(1); wasBusy {
		d.busy--
	}
	for len(d.shared) == 0 && d.busy > 0 && !d.ended.Load() {
		d.changed.Wait()
	}
	if len(d.shared) == 0 || d.ended.Load() {
		d.changed.Broadcast()
		return n, false
	}
	n, d.shared, d.busy = d.shared[0], d.shared[1:], d.busy+1
	return n, true
}

func (d *decision) give(n *bound.Node) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.shared = append(d.shared, *n)
	d.hungry.Add(-1)
	d.changed.Signal()
}

func (d *decision) work() {
	prover, s := provers.Get().(*bound.Prover), &searcher{Problem: d.Problem}
	defer provers.Put(prover)
	var stack []bound.Node
	for n, more := d.take(false); more; n, more = d.take(true) {
		for stack = append(stack[:0], n); len(stack) > 0 && !d.ended.Load(); {
			if len(stack) > 1 && d.hungry.Load() > 0 {
				d.give(&stack[0])
				stack = slices.Delete(stack, 0, 1)
			}
			switch last := len(stack) - 1; {
			case !stack[last].Settle(), stack[last].Open() > fewQueens && prover.Tighten(&stack[last], nodeRounds) < 1:
				stack = stack[:last]
			case stack[last].Open() <= fewQueens:
				d.cover(s, &stack[last])
				stack = stack[:last]
			default:
				if square, found := prover.Choose(&stack[last]); found { // or else the node is dead, as Settle will find
					stack = append(stack, stack[last])
					stack[last].Forbid(square)
					stack[last+1].Place(square)
				}
			}
		}
	}
}

func (d *decision) cover(s *searcher, n *bound.Node) {
	var whole task
	d.frame.fromBoard(&whole.node, n, d.root)
	for tasks := []*task{&whole}; len(tasks) > 0 && !d.ended.Load(); {
		result := s.run(tasks[len(tasks)-1])
		if tasks = append(tasks[:len(tasks)-1], result.rest...); result.solutions > 0 {
			d.succeed(result.first)
		}
	}
}
