package split

import (
	"cmp"
	"slices"
)

// maxPool is the most sets of even rows whose lanes are clustered together: all
// that a bracelet has.
const maxPool = MaxN

// A pool is some sets of even rows; the rest of its array is zero.
type pool struct {
	sets [maxPool]Set
	len  int
}

func poolOf(sets ...Set) (p pool) {
	p.len = copy(p.sets[:], sets)
	return p
}

// A job streams one set of the major colour's odd rows past a pool of its even
// rows. A term says which minor counts multiply the result.
type job struct {
	pool    pool
	oddRows Set
	terms   []term
}

// A term stands for the units whose colours have the same two representatives.
type term struct {
	slot      int // of the major colour's even rows in the pool
	minorRows Lines
	units     uint32
}

// jobs plans the units that pair each of some sets of even dark rows with each
// of some sets of odd ones.
func (p *phase) jobs(darkRows [2][]Set, poolSize int) []*job {
	type pairing struct{ major, minor Lines }
	units := map[pairing]uint32{}
	var pairings []pairing
	var evenSets [meetsAll + 1][]Set
	for _, evens := range darkRows[even] {
		for _, odds := range darkRows[odd] {
			major, minor := p.linesOf(p.major.colour, Lines{evens, odds}), p.linesOf(p.minor.colour, Lines{evens, odds})
			if !p.hasRoom(major.spread(), p.greatestSpread) {
				continue
			}
			both := pairing{p.major.representative(major), p.minor.representative(minor)}
			if units[both]++; units[both] == 1 {
				pairings = append(pairings, both)
				tier := p.major.tier(even, both.major[even])
				evenSets[tier] = append(evenSets[tier], both.major[even])
			}
		}
	}

	pools := map[Set]pool{}
	for _, sets := range evenSets {
		slices.Sort(sets)
		for chunk := range slices.Chunk(slices.Compact(sets), poolSize) {
			for _, set := range chunk {
				pools[set] = poolOf(chunk...)
			}
		}
	}

	var jobs []*job
	byRows := map[Lines]*job{}
	for _, both := range pairings {
		pool := pools[both.major[even]]
		rows := Lines{pool.sets[0], both.major[odd]}
		if byRows[rows] == nil {
			byRows[rows] = &job{pool: pool, oddRows: both.major[odd]}
			jobs = append(jobs, byRows[rows])
		}
		slot := slices.Index(pool.sets[:], both.major[even])
		byRows[rows].terms = append(byRows[rows].terms, term{slot, both.minor, units[both]})
	}
	if p.major.method.sieve {
		// Its lanes cost the most to build, so keep each pool's jobs together.
		slices.SortStableFunc(jobs, func(x, y *job) int { return cmp.Compare(x.pool.sets[0], y.pool.sets[0]) })
		return jobs
	}
	return chained(jobs)
}

// chained orders jobs so that those which share minor counts follow each other.
// Few of those then need keeping at a time, and they are still in the CPU's cache.
func chained(jobs []*job) []*job {
	users := map[Lines][]*job{}
	for _, j := range jobs {
		for _, t := range j.terms {
			users[t.minorRows] = append(users[t.minorRows], j)
		}
	}
	order := make([]*job, 0, len(jobs))
	seen := map[*job]bool{}
	var visit func(j *job)
	visit = func(j *job) {
		if seen[j] {
			return
		}
		seen[j] = true
		order = append(order, j)
		for _, t := range j.terms {
			for _, next := range users[t.minorRows] {
				visit(next)
			}
		}
	}
	for _, j := range jobs {
		visit(j)
	}
	return order
}
