package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// Count adds the passes of a record. If the memory cannot hold all its minor matrices at once, it takes the
// major passes in several rounds, each after the minor passes that it needs.
func (s *strip) Count(record method.Record) (majors []*flow.Step) {
	s.turnTo(record.Units)
	rounds, effort := s.rounds(s.majorPasses(record.Units)), 0.0
	for _, round := range rounds {
		for _, p := range round.counted {
			effort += s.effort(p)
		}
		for _, p := range round.majors {
			effort += s.effort(p.pass)
		}
	}
	minors := map[pass]*minorPass{}
	for _, round := range rounds {
		for _, p := range round.counted {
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
		for _, p := range round.dropped {
			s.job.steps.Release(minors[p].step)
			delete(minors, p)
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

// majorPasses returns the passes that some units need.
func (s *strip) majorPasses(units []phase.Unit) []majorPass {
	var passes []majorPass
	index := map[pass]int{}
	for _, u := range units {
		pool, slot := s.poolings[major].find(u.Rows[major])
		minorPool, minorSlot := s.poolings[minor].find(u.Rows[minor])
		own := pass{pool, u.Rows[major][s.colours[major].streamed]}
		i, found := index[own]
		if !found {
			i, index[own], passes = len(passes), len(passes), append(passes, majorPass{pass: own, factors: make([]factor, 0, 2*len(pool.sets))})
		}
		p, needed := &passes[i], pass{minorPool, u.Rows[minor][s.colours[minor].streamed]}
		if p.factors = append(p.factors, factor{slot, needed, minorSlot, u.Copies}); !slices.Contains(p.minors, needed) {
			p.minors = append(p.minors, needed)
		}
	}
	return passes
}

// effort is roughly in proportion to the time of a pass. It serves only to report progress within a record.
func (d *stripData) effort(p pass) float64 {
	r := p.pool.role
	return float64(len(p.pool.sets)) * float64(1+d.size.entries(r)) * (1 + d.colours[r].meanList(d.colours[r].sliced))
}

// matrixBytes bounds the matrices of one minor pass over a pool.
func (d *stripData) matrixBytes(p *pool) int64 {
	return int64(len(p.sets)) * d.size.entries(minor) * d.entryBytes()
}
