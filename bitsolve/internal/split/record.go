package split

import (
	"context"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
)

// A sum is a record, or a cell, as far as the planner cares: some units of a strip.
type sum struct {
	units    []unit
	weights  [columnKinds]uint32
	progress func(share float64) // is told of each further share that is done
	finish   func(total *big.Int) error
}

// addSum adds the steps of a record. If the budget cannot hold all its minor matrices,
// it takes the major passes in several rounds, each with the matrices that it needs.
func (pl *planner) addSum(s *stripPlan, record sum) {
	rounds, effort := s.rounds(s.majorPasses(record.units))
	total := new(lockedSum)
	var majors []*flow.Step
	for _, round := range rounds {
		minors := map[pass]*minorPass{}
		for _, p := range round.minors {
			minors[p] = pl.addMinorPass(s, p, record.progress, s.effort(p)/effort)
		}
		for _, p := range round.majors {
			majors = append(majors, pl.addMajorPass(s, p, minors, record, total, s.effort(p.pass)/effort))
		}
		for _, p := range round.minors {
			pl.replace(minors[p].step)
		}
	}
	finish := record.finish
	pl.add(&flow.Step{Needs: majors, Do: func(context.Context, int, int) error { return finish(total.sum.big()) }})
}

// majorPasses returns those of each pool together, in case its lanes cannot be kept.
func (s *stripPlan) majorPasses(units []unit) []majorPass {
	var passes []majorPass
	index := map[pass]int{}
	for _, u := range units {
		pool, slot := s.poolings[major].find(u.rows[major])
		minorPool, minorSlot := s.poolings[minor].find(u.rows[minor])
		own := pass{pool, u.rows[major][odd]}
		i, found := index[own]
		if !found {
			i, index[own], passes = len(passes), len(passes), append(passes, majorPass{own, make([]factor, 0, 2*len(pool.sets))})
		}
		passes[i].factors = append(passes[i].factors, factor{slot, pass{minorPool, u.rows[minor][odd]}, minorSlot, u.copies})
	}
	slices.SortFunc(passes, func(x, y majorPass) int { return x.compare(y.pass) })
	return passes
}

// A round is some major passes, and the minor ones that they need.
type round struct {
	minors []pass
	majors []majorPass
}

// rounds also returns the effort of them all.
func (s *stripPlan) rounds(passes []majorPass) (rounds []round, effort float64) {
	for len(passes) > 0 {
		var r round
		needed, bytes := map[pass]bool{}, int64(0)
		for i, p := range passes {
			minors := r.minors
			for _, f := range p.factors {
				if !needed[f.minor] {
					needed[f.minor], minors, bytes = true, append(minors, f.minor), bytes+s.matrixBytes(f.minor.pool)
				}
			}
			if i > 0 && bytes > s.limits.roundBytes {
				break
			}
			r, effort = round{minors, passes[:i+1]}, effort+s.effort(p.pass)
		}
		slices.SortFunc(r.minors, pass.compare)
		for _, p := range r.minors {
			effort += s.effort(p)
		}
		rounds, passes = append(rounds, r), passes[len(r.majors):]
	}
	return rounds, effort
}

// effort is roughly in proportion to the time of a pass.
func (s *stripPlan) effort(p pass) float64 {
	r := p.pool.role
	return float64(len(p.pool.sets)) * float64(1+s.size.entries(r)) * (1 + s.colours[r].meanRow(even))
}

func (s *stripPlan) matrixBytes(p *pool) int64 {
	return int64(len(p.sets)) * s.size.entries(minor) * entryBytes
}
