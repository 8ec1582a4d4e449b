package matrices

import (
	"cmp"
	"maps"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A round is some major passes whose minor matrices are all in memory at once. Its lists are in the order
// of their pools, so that the lanes of each are built only once in a round even if they cannot be kept.
type round struct {
	counted []pass // the minor passes that it needs, unless the round before had them
	majors  []majorPass
	dropped []pass // the minor passes that it needs and the next round does not
}

// minorSet is some minor passes.
type minorSet map[pass]bool

// missingBytes bounds the matrices that a major pass needs beside those of some minor passes.
func (s *strip) missingBytes(p majorPass, held minorSet) (bytes int64) {
	for _, needed := range p.minors {
		if !held[needed] {
			bytes += s.matrixBytes(needed.pool)
		}
	}
	return bytes
}

// rounds divides the major passes so that the minor matrices of each round fit the strip's limit.
//
// A major pass needs the minor passes for its own streamed rows, shifted a little either way. So passes whose rows
// are alike need nearly the same ones, and if those follow each other, few minor passes are counted twice.
func (s *strip) rounds(passes []majorPass) (rounds []round) {
	var before minorSet
	for len(passes) > 0 {
		taken, needed := s.fillRound(passes, before)
		r := round{majors: passes[:taken], counted: needed.without(before)}
		slices.SortFunc(r.majors, func(x, y majorPass) int { return x.compare(y.pass) })
		if len(rounds) > 0 {
			rounds[len(rounds)-1].dropped = before.without(needed)
		}
		r.dropped = needed.without(nil)
		rounds, passes, before = append(rounds, r), passes[taken:], needed
	}
	return rounds
}

// fillRound moves the passes of the next round to the front, and returns their number and what they need.
// It takes at least one.
func (s *strip) fillRound(passes []majorPass, before minorSet) (taken int, needed minorSet) {
	needed, all := minorSet{}, int64(0)
	for _, p := range passes {
		all += s.missingBytes(p, needed)
		for _, source := range p.minors {
			needed[source] = true
		}
	}
	if all <= s.limits.roundBytes {
		return len(passes), needed
	}
	// A candidate has the bytes that a pass would add to the round, and how many of those must be counted.
	type candidate struct {
		majorPass
		added, counted int64
	}
	candidates, users := make([]*candidate, len(passes)), map[pass][]*candidate{}
	for i, p := range passes {
		candidates[i] = &candidate{p, s.missingBytes(p, nil), s.missingBytes(p, before)}
		for _, source := range p.minors {
			users[source] = append(users[source], candidates[i])
		}
	}
	clear(needed)
	for bytes := int64(0); len(candidates) > 0; taken++ {
		best := slices.MinFunc(candidates, func(x, y *candidate) int {
			return cmp.Or(cmp.Compare(x.counted, y.counted), cmp.Compare(x.added, y.added))
		})
		if bytes += best.added; bytes > s.limits.roundBytes && taken > 0 {
			break
		}
		passes[taken], candidates = best.majorPass, slices.DeleteFunc(candidates, func(c *candidate) bool { return c == best })
		for _, source := range best.minors {
			size := s.matrixBytes(source.pool)
			for _, user := range users[source] {
				if user.added -= size; !before[source] {
					user.counted -= size
				}
			}
			needed[source], users[source] = true, nil
		}
	}
	for i, c := range candidates {
		passes[taken+i] = c.majorPass
	}
	return taken, needed
}

// without lists the passes that another set lacks.
func (m minorSet) without(other minorSet) []pass {
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(m), pass.compare), func(p pass) bool { return other[p] })
}

// dividePools makes the pools as large as the limits allow, if a round then has room for any one major pass
// and for some more. Otherwise it halves those of the minor colour, and then those of the major one.
func (s *strip) dividePools(units [][]phase.Unit, allMatrices int64) {
	size := &s.limits.poolSize
	for {
		for _, r := range roles {
			s.poolings[r].divide(size[r])
		}
		if allMatrices <= s.limits.roundBytes || *size == [2]int{1, 1} || 5*s.greatestNeed(units) <= 4*s.limits.roundBytes {
			return
		}
		if size[minor] > 1 {
			size[minor] /= 2
		} else {
			size[major] /= 2
		}
	}
}

// greatestNeed bounds the minor matrices that any one major pass of some records needs.
func (s *strip) greatestNeed(units [][]phase.Unit) (bytes int64) {
	for _, ofRecord := range units {
		s.turnTo(ofRecord)
		for _, p := range s.majorPasses(ofRecord) {
			bytes = max(bytes, s.missingBytes(p, nil))
		}
	}
	return bytes
}
