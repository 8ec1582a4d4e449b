package matrices

import (
	"slices"

	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A strip adds the steps for the records that have one bracelet of even rows.
//
// The functions of those steps must not refer to the strip itself, only to what they need of its
// stripData. The strip knows all its pools, so it would keep their placements in memory after they are released.
type strip struct {
	*stripData
	limits   stripLimits
	poolings [2]*pooling // by role
	held     []*pool     // the pools whose placements have not been released
}

// stripData is what the workers need to know of a strip.
type stripData struct {
	*plan
	*linking
	job     *job
	size    *stripSize
	shelves shelves
}

// open is the job's [method.Opener].
func (j *job) open(ph *phase.Phase, columns phase.Columns, units [][]phase.Unit) method.Strip {
	p := j.plans[ph]
	size := p.sizeFor(columns)
	s := &strip{stripData: &stripData{plan: p, job: j, size: size, shelves: j.shelvesOf(p), linking: j.addLinking(p, size, columns)}}
	for _, r := range roles {
		s.poolings[r] = newPooling(p.colours[r], r, units)
	}
	demand := s.demandOf(units)
	s.limits = j.allowance.fit(p, size, demand)
	s.dividePools(units, p.recordBytes(size, demand))
	return s
}

// demandOf returns the sets of rows that some records have.
func (s *strip) demandOf(units [][]phase.Unit) (demand rowDemand) {
	for _, ofRecord := range units {
		for r, g := range s.poolings {
			if g.colour.turned() {
				g = newPooling(g.colour, g.role, [][]phase.Unit{ofRecord})
			}
			for product, streamed := range g.streamedSets(ofRecord) {
				most := &demand[r][product]
				*most = productSize{max(most.sliced, len(g.sets[product])), max(most.streamed, streamed)}
			}
		}
	}
	return demand
}

// turnTo gives each colour that is turned the pools of a record.
func (s *strip) turnTo(units []phase.Unit) {
	for r, g := range s.poolings {
		if g.colour.turned() {
			s.releasePools(g.role)
			s.poolings[r] = newPooling(g.colour, g.role, [][]phase.Unit{units})
			s.poolings[r].divide(s.limits.poolSize[r])
		}
	}
}

func (s *strip) Close() {
	s.releasePools(minor, major)
	s.job.steps.Release(s.linked)
}

// hold returns the placements of a pool. Unless they are still held, it adds the steps that build them.
func (s *strip) hold(p *pool) *builtPool {
	if p.built == nil {
		if !s.limits.keepPools {
			s.releasePools(minor, major)
		}
		p.built, s.held = s.build(p), append(s.held, p)
	}
	return p.built
}

// releasePools lets go of the pools of some roles.
func (s *strip) releasePools(of ...phase.Role) {
	s.held = slices.DeleteFunc(s.held, func(p *pool) bool {
		if slices.Contains(of, p.role) {
			s.job.steps.Release(p.built.steps...)
			p.built = nil
		}
		return p.built == nil
	})
}
