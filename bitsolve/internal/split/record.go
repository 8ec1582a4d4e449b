package split

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
	"time"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// No counter overflows up to n = MaxN; TestCountersAreWideEnough checks the
// figures below for every phase.
//
//   - Dense counts at most 16 queens, 8 a sub-board, so a matrix entry is at most
//     8!·8! < 2^31.
//   - A weight is a sum of minor counts. The major colour has at least half the
//     lines, so a shape has at most 9 shifts, each two ways round: a weight has at
//     most 18·18 terms. Each is scaled by at most 24, and 18·18·24 < 2^13. Minor
//     counts enter in digits of digitBits, one pass a digit, which keeps a weight
//     below 2^32.
//   - The kernels state why their sums fit 64 bits; those are added in 128.
const digitBits = 19

// A recordCount is one worker's count of one record, or of a cell.
type recordCount struct {
	*Counter
	*workspace
	phase   *phase
	strip   *strip
	factors [edgeKinds]uint32 // the weight of each kind of edge

	digit      int  // of the minor counts, in this pass
	moreDigits bool // some minor count has a higher one

	fetching time.Duration // spent on building lists, or waiting for them

	uses   map[Lines]int      // terms to come, for each set of minor rows
	folded map[Lines][]uint32 // minor counts kept for them, in the major layout
}

// sum returns the weighted number of solutions in the jobs. After each job it
// reports the share done.
func (r *recordCount) sum(ctx context.Context, jobs []*job, progress func(done float64)) (*big.Int, error) {
	total := new(big.Int)
	for r.digit, r.moreDigits = 0, true; r.moreDigits; r.digit++ {
		r.moreDigits, r.uses, r.folded = false, map[Lines]int{}, map[Lines][]uint32{}
		for _, j := range jobs {
			for _, t := range j.terms {
				r.uses[t.minorRows]++
			}
		}
		var pass wideSum
		for i, j := range jobs {
			if err := r.run(ctx, j, &pass); err != nil {
				return nil, err
			}
			if r.digit == 0 {
				progress(float64(i+1) / float64(len(jobs)))
			}
		}
		total.Add(total, new(big.Int).Lsh(pass.big(), uint(r.digit*r.digitBits)))
	}
	return total, nil
}

func (r *recordCount) run(ctx context.Context, j *job, total *wideSum) error {
	size := r.strip.major.size
	r.weights = zeroed(r.weights, j.pool.len*size)
	for _, t := range j.terms {
		if err := r.addMinor(ctx, r.weights[t.slot*size:][:size], t); err != nil {
			return err
		}
	}
	if r.phase.major.method.sieve {
		return r.eachPanel(ctx, r.phase.major, &r.strip.major, j.pool, j.oddRows, func(p *panel) blockVisit {
			return func(rows []uint32, survivors kernel.Stream, _ int) {
				for part := range slices.Chunk(survivors.Placements, kernel.MaxSieved) {
					total.add(0, r.kernels.Sieve(r.tables, part, (*[kernel.Lanes]uint32)(rows), r.weights, p.from))
				}
			}
		})
	}
	if err := r.countDense(ctx, r.phase.major, &r.strip.major, j.pool, j.oddRows); err != nil {
		return err
	}
	high, low := r.kernels.Dot(r.counts, r.weights)
	total.add(high>>32, high<<32)
	total.add(0, low)
	return nil
}

// addMinor adds a term's minor counts to a matrix of weights. It keeps them for
// later terms while there is room, and otherwise counts them again.
func (r *recordCount) addMinor(ctx context.Context, weights []uint32, t term) error {
	r.uses[t.minorRows]--
	folded, kept := r.folded[t.minorRows]
	if !kept {
		if r.uses[t.minorRows] == 0 || len(r.folded) >= r.phase.limits.keptMatrices {
			return r.foldMinor(ctx, weights, t.minorRows, t.units)
		}
		if last := len(r.spareMatrices) - 1; last >= 0 {
			folded, r.spareMatrices = r.spareMatrices[last], r.spareMatrices[:last]
		}
		folded = zeroed(folded, len(weights))
		if err := r.foldMinor(ctx, folded, t.minorRows, 1); err != nil {
			return err
		}
		r.folded[t.minorRows] = folded
	}
	r.kernels.AddScaled(weights, folded, t.units)
	if r.uses[t.minorRows] == 0 {
		delete(r.folded, t.minorRows)
		r.spareMatrices = append(r.spareMatrices, folded)
	}
	return nil
}

// foldMinor counts the minor colour on some rows, and adds the current digit of
// each count, weighted, to the entries of the major colour that complete it.
func (r *recordCount) foldMinor(ctx context.Context, weights []uint32, rows Lines, units uint32) error {
	if err := r.countDense(ctx, r.phase.minor, &r.strip.minor, poolOf(rows[even]), rows[odd]); err != nil {
		return err
	}
	if r.digit > 0 || r.kernels.Or(r.counts)>>r.digitBits != 0 {
		for i, value := range r.counts {
			value >>= r.digit * r.digitBits
			r.moreDigits = r.moreDigits || value>>r.digitBits != 0
			r.counts[i] = value & (1<<r.digitBits - 1)
		}
	}
	for kind, edges := range r.strip.edges {
		r.kernels.Fold(weights, r.counts, edges, units*r.factors[kind])
	}
	return nil
}

// countDense sets r.counts to the pool's matrices.
func (r *recordCount) countDense(ctx context.Context, c *colourPlan, l *layout, evenRows pool, oddRows Set) error {
	r.counts = zeroed(r.counts, evenRows.len*l.size)
	return r.eachPanel(ctx, c, l, evenRows, oddRows, func(p *panel) blockVisit {
		return func(rows []uint32, survivors kernel.Stream, firstKey int) {
			r.kernels.Dense(r.tables, survivors, (*[kernel.Lanes / kernel.LanesPerByte]uint32)(rows), r.counts[firstKey-p.from:])
		}
	})
}

// eachPanel fetches the lists of a colour's rows, and pairs them up.
func (r *recordCount) eachPanel(ctx context.Context, c *colourPlan, l *layout, evenRows pool, oddRows Set, visit func(*panel) blockVisit) error {
	began := time.Now()
	s, release, err := fetch(ctx, r.cache, cacheKey{phase: r.phase, kind: streamItem, colour: c.colour, rows: poolOf(oddRows)},
		func() (*stream, error) { return r.buildStream(ctx, c, oddRows) })
	if err != nil {
		return err
	}
	defer release()
	for i := range l.panels {
		p := &l.panels[i]
		if len(p.laneSets) == 0 {
			continue
		}
		lanes, release, err := fetch(ctx, r.cache, cacheKey{r.phase, lanesItem, r.strip.name, c.colour, i, evenRows},
			func() (*laneBlocks, error) { return r.buildLanes(ctx, c, l, p, evenRows.sets[:evenRows.len]) })
		if err != nil {
			return err
		}
		r.fetching += time.Since(began)
		err = r.pairUp(ctx, c.method, lanes, s, p, visit(p))
		began = time.Now()
		release()
		if err != nil {
			return err
		}
	}
	return nil
}

// A wideSum has 128 bits. That holds 24 times the 32! placements of rooks.
type wideSum struct{ high, low uint64 }

func (s *wideSum) add(high, low uint64) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, low, 0)
	s.high += high + carry
}

func (s *wideSum) big() *big.Int {
	sum := new(big.Int).SetUint64(s.high)
	return sum.Lsh(sum, 64).Or(sum, new(big.Int).SetUint64(s.low))
}
