package clustered

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// Count adds the passes of a record. If the memory cannot hold all its minor matrices at once, it takes the
// major passes in several rounds, each after the minor passes that it needs.
func (s *strip) Count(record method.Record) (majors []*flow.Step) {
	rounds, effort := s.rounds(s.majorPasses(record.Units))
	for _, round := range rounds {
		minors := map[pass]*minorPass{}
		for _, p := range round.minors {
			minors[p] = s.addMinorPass(p, record.Progress, s.effort(p)/effort)
		}
		for passes := round.majors; len(passes) > 0; {
			inPool := 1
			for inPool < len(passes) && passes[inPool].pool == passes[0].pool {
				inPool++
			}
			work := recordWork{record, minors, s.effort(passes[0].pass) / effort}
			majors, passes = append(majors, s.colours[major].addMajorPasses(s, passes[:inPool], work)...), passes[inPool:]
		}
		for _, p := range round.minors {
			s.job.steps.Release(minors[p].step)
		}
	}
	return majors
}

// recordWork is what some major passes need to know of their record.
type recordWork struct {
	method.Record
	minors    map[pass]*minorPass // all that their factors name
	passShare float64             // of the record's work, for each of them
}

// majorPasses returns the passes that some units need. Those over one pool follow each other, so that its
// lanes are built only once even if they cannot be kept.
func (s *strip) majorPasses(units []phase.Unit) []majorPass {
	var passes []majorPass
	index := map[pass]int{}
	for _, u := range units {
		pool, slot := s.poolings[major].find(u.Rows[major])
		minorPool, minorSlot := s.poolings[minor].find(u.Rows[minor])
		own := pass{pool, u.Rows[major][odd]}
		i, found := index[own]
		if !found {
			i, index[own], passes = len(passes), len(passes), append(passes, majorPass{own, make([]factor, 0, 2*len(pool.sets))})
		}
		passes[i].factors = append(passes[i].factors, factor{slot, pass{minorPool, u.Rows[minor][odd]}, minorSlot, u.Copies})
	}
	slices.SortFunc(passes, func(x, y majorPass) int { return x.compare(y.pass) })
	return passes
}

// A round is some major passes, and the minor ones that they need.
type round struct {
	minors []pass
	majors []majorPass
}

// rounds divides the major passes so that the minor matrices of each round fit the strip's limit. It also
// returns the effort of all the rounds' passes, minor and major.
func (s *strip) rounds(passes []majorPass) (rounds []round, effort float64) {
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

// effort is roughly in proportion to the time of a pass. It serves only to report progress within a record.
func (d *stripData) effort(p pass) float64 {
	r := p.pool.role
	return float64(len(p.pool.sets)) * float64(1+d.size.entries(r)) * (1 + d.colours[r].meanList(even))
}

// matrixBytes bounds the matrices of one minor pass over a pool.
func (d *stripData) matrixBytes(p *pool) int64 {
	return int64(len(p.sets)) * d.size.entries(minor) * entryBytes
}
