package cover

import "context"

// All returns every solution, in an order that depends on the problem alone. If that takes more than about so
// many branching nodes, it returns those that it has found.
func (p *Problem) All(ctx context.Context, branches int) (all []Placement, complete bool, _ error) {
	s := &searcher{Problem: p, goal: goal{countAll: true}, keep: func(solution Placement) { all = append(all, solution) }}
	for waiting := []*task{{node: p.root}}; len(waiting) > 0; branches -= branchesPerTask - s.budget {
		if err := ctx.Err(); err != nil || branches <= 0 {
			return all, false, err
		}
		last := len(waiting) - 1
		waiting = append(waiting[:last], s.run(waiting[last]).rest...)
	}
	return all, true, nil
}
