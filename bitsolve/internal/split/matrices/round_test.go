package matrices

import (
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// roundsOf plans a record whose rounds may hold a share of its minor matrices.
func roundsOf(p *plan, record grid.Record, share float64) (s *strip, rounds []round, all int64) {
	units := [][]phase.Unit{p.Units(p.DarkRows(record))}
	s = &strip{stripData: &stripData{plan: p, size: p.strips[record.Even]}}
	for _, r := range roles {
		s.poolings[r] = newPooling(p.colours[r], r, units)
	}
	all = p.recordBytes(s.size, s.demandOf(units))
	s.limits = stripLimits{poolSize: [2]int{32, 32}, roundBytes: max(int64(share*float64(all)), p.slotBytes(s.size))}
	s.dividePools(units, all)
	s.turnTo(units[0])
	return s, s.rounds(s.majorPasses(units[0])), all
}

func TestRoundsHoldWhatTheyNeedAndNoMoreThanTheyMay(t *testing.T) {
	for _, c := range []struct {
		n      grid.Side
		record grid.Record
	}{{22, grid.Record{Even: 47, Odd: 55}}, {23, grid.Record{Even: 661, Odd: 51}}, {23, grid.Record{Even: 1387, Odd: 219}}} {
		ph := phase.New(grid.Symmetry{Side: c.n}, c.record.Even.Len(), nil, phase.Standard)
		for _, offered := range (Method{}).Plans(ph, kernel.Fastest()) {
			for _, share := range []float64{0, 0.2, 0.6, 1} {
				s, rounds, all := roundsOf(offered.(*plan), c.record, share)
				held, done := minorSet{}, map[pass]bool{}
				var bytes, counted int64
				for _, r := range rounds {
					for _, p := range r.counted {
						held[p], bytes, counted = true, bytes+s.matrixBytes(p.pool), counted+s.matrixBytes(p.pool)
					}
					for _, p := range r.majors {
						if done[p.pass] || slices.ContainsFunc(p.factors, func(f factor) bool { return !held[f.minor] }) || bytes > s.limits.roundBytes {
							t.Fatalf("%+v, share %v: a pass comes twice or lacks a matrix, or %d bytes are held of %d", c, share, bytes, s.limits.roundBytes)
						}
						done[p.pass] = true
					}
					for _, p := range r.dropped {
						held[p], bytes = false, bytes-s.matrixBytes(p.pool)
					}
				}
				if bytes != 0 || len(done) != len(s.majorPasses(ph.Units(ph.DarkRows(c.record)))) || share >= 0.6 && 2*counted > 3*all || share == 1 && len(rounds) != 1 {
					t.Errorf("%+v, share %v: %d rounds of %d passes count %d bytes for %d, and leave %d", c, share, len(rounds), len(done), counted, all, bytes)
				}
			}
		}
	}
}
