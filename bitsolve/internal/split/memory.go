package split

import "fmt"

const (
	// fixedMemory covers the program, its runtime and the grid.
	fixedMemory = 16 << 20
	// liveShare of the rest may be live; the garbage collector needs the remainder.
	liveShare = 0.75
	// workerShare of live data may go to the workers before they have to economise.
	// The rest keeps lists that would otherwise be built again.
	workerShare = 0.6
)

func usableMemory(budget int64) int64 { return int64(liveShare * float64(budget-fixedMemory)) }

func budgetFor(usable int64) int64 { return int64(float64(usable+1)/liveShare) + 1 + fixedMemory }

// A MemoryError reports a budget that is too small for one worker.
type MemoryError struct{ Needed int64 }

func (e *MemoryError) Error() string { return fmt.Sprintf("%d bytes of memory are needed", e.Needed) }

// limits is how a phase fits the budget.
type limits struct {
	poolSize, wantedPool int
	keptMatrices         int   // of minor counts, by each worker
	perWorker            int64 // bytes
	workers              int   // that fit at once
	strips               int   // whose lanes fit at once
}

// Economy says what the budget costs in the tightest phase: the workers that fit,
// and whether they must pool fewer lists than they would like.
func (c *Counter) Economy() (workers int, smallerPools bool) {
	workers = c.workers
	for _, p := range c.phases {
		if !p.empty() {
			workers = min(workers, p.limits.workers)
			smallerPools = smallerPools || p.limits.poolSize < p.limits.wantedPool
		}
	}
	return workers, smallerPools
}

// PeakMemory forecasts the most memory that the count would use.
func (c *Counter) PeakMemory() int64 {
	peak := int64(fixedMemory)
	for _, p := range c.phases {
		if !p.empty() {
			live := int64(p.limits.workers)*p.limits.perWorker + p.streamBytes() + int64(p.limits.strips)*p.stripBytes()
			peak = max(peak, min(budgetFor(live), c.budget))
		}
	}
	return peak
}

func (c *Counter) planMemory() error {
	var needed int64
	for _, p := range c.phases {
		if !p.empty() {
			p.fit(c.usable, c.workers)
			needed = max(needed, p.limits.perWorker)
		}
	}
	if needed > c.usable {
		return &MemoryError{budgetFor(needed)}
	}
	return nil
}

// fit gives up kept matrices, then pooling, and only then workers.
func (p *phase) fit(usable int64, workers int) {
	const (
		maxKeptBytes = 64 << 20 // keeping them spares a sieve phase only a few per cent
		maxPoolLanes = 1 << 26
		maxPoolBytes = 1 << 30
		fewKept      = 4 // enough for chained jobs
	)
	l := &p.limits
	l.poolSize, l.keptMatrices = p.major.method.poolSize, fewKept
	if l.poolSize > 1 {
		minorShapes := 2 * p.width(even) * p.width(odd) // half of a record's units
		l.keptMatrices = min(minorShapes, int(maxKeptBytes/p.matrixBytes()))
	}
	// Keep each pass over a pool short, as only between passes can it be cancelled.
	// That also keeps matrix rows within 32 bits.
	l.poolSize = max(1, min(l.poolSize, maxPoolLanes/(1+p.longestList()), int(maxPoolBytes/p.matrixBytes())))
	l.wantedPool = l.poolSize

	share := int64(workerShare*float64(usable)) / int64(workers)
	for l.perWorker = p.workerBytes(); l.perWorker > share && (l.keptMatrices > 0 || l.poolSize > 1); l.perWorker = p.workerBytes() {
		if l.keptMatrices > fewKept || l.poolSize == 1 {
			l.keptMatrices /= 2
		} else {
			l.poolSize = (l.poolSize + 1) / 2
		}
	}
	l.workers = int(min(int64(workers), max(usable/l.perWorker, 1)))
	left := usable - int64(l.workers)*l.perWorker
	l.strips = int(max(1, min(int64(workers), left/2/p.stripBytes())))
}

func (p *phase) cells() int64 {
	return int64(len(p.columnSets[even])+8) * int64(len(p.columnSets[odd])+8)
}

// matrixBytes bounds a matrix, which has at most an entry for each set of columns.
func (p *phase) matrixBytes() int64 {
	return 4 * int64(p.major.keyCount+8) * int64(max(len(p.allSets[even]), len(p.allSets[odd])))
}

// blockLaneBytes is a lane's share of a block: a bit a plane, and its matrix row.
func (p *phase) blockLaneBytes() float64 { return float64(p.livePlane()+1)/8 + 4 }

// workerBytes bounds a workspace and the cached items that it has in use.
func (p *phase) workerBytes() int64 {
	const (
		tables = 128 << 10
		// Each depth of a tree of clusters copies about 0.6 of the one above.
		treeCopies = 2.5
	)
	longest := float64(p.longestList())
	found, stream := placementBytes*longest, placementBytes*longest
	filtered := treeCopies * placementBytes * min(longest, 2*chunkLength)
	lanes := float64(p.limits.poolSize) * longest * (treeCopies*placementBytes + p.blockLaneBytes())
	matrices := int64(1+p.limits.poolSize+p.limits.keptMatrices) * p.matrixBytes()
	return tables + int64(found+stream+filtered+lanes) + matrices + 8*p.cells()
}

// streamBytes estimates all the streams of the phase.
func (p *phase) streamBytes() int64 {
	return int64(placementBytes * float64(len(p.columnSets[odd])) * (p.major.lengths[odd].mean + p.minor.lengths[odd].mean))
}

// stripBytes estimates a strip with all its lanes.
func (p *phase) stripBytes() int64 {
	lanes := 2 * float64(p.width(even)) * (p.major.lengths[even].mean + p.minor.lengths[even].mean)
	return int64(lanes*p.blockLaneBytes()) + 8*p.cells()
}
