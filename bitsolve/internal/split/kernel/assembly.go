package kernel

import "math/bits"

// lowPlanes of a counter stay in registers. The others are seldom reached.
const lowPlanes = 4

// scratch is the memory that the assembly works in. Vectors come first, so that each
// fills a cache line.
//
//nolint:unused // Only the assembly names most fields.
type scratch struct {
	tables  [maxTables]table
	noLanes Vector // stays 0
	// nibbles[g][j] has the low counts of group g for the lanes 4i+j.
	nibbles [GroupBatch][lowPlanes]Vector
	high    [GroupBatch][counterPlanes - lowPlanes]Vector // 0 between calls
	lower   [maxColumns]Vector                            // the squares of a table's second row
	lanes   [16][GroupBatch]uint8                         // transposed nibbles, where registers are too few
	// spilled has narrow parts on their way to the wide ones, a register at a time.
	spilled        [Lanes][GroupBatch]uint8
	spilledEntries [2 * Lanes]uint32
	offsets        [Lanes]uint32         // of each lane's matrix row
	marks          [MaxCall/4 + 1]uint32 // filter's notes on each register of placements
}

// loops is the assembly of one instruction set.
type loops struct {
	// fillTables is Load.
	fillTables func(s *scratch, planes []Vector, rows []Row)
	// filter is Filter.
	filter func(s *scratch, to []Placement, toEnds []uint32, from []Placement, ends []uint32, tags uint64) int
	// countGroups, for each number of tables, counts a batch of groups from
	// placements[start] on. It fills s.nibbles, and has a bit for each group that
	// reached s.high. It may fetch the rows ahead, unless that is nil.
	countGroups [maxTables]groupCounter
	// addCounts adds s.nibbles to the lanes' rows, from group first on. After every
	// eight lanes, which add at most 8·15, it widens any of their rows that has a narrow
	// entry over maxNarrow. So none can pass 127 + 120.
	addCounts func(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int)
	// addStep is a power of two. addCounts rounds the number of groups up to a multiple of it.
	addStep int
	// drainNarrow moves the rows that narrow starts with to dst.
	drainNarrow func(dst []uint32, narrow []uint8, m *Matrix)
	// narrow is Narrow.
	narrow func(lower []uint16, counts []uint32) uint32
	// weigh is Weigh.
	weigh func(x []uint32, y, z []uint16, links []Link) uint64
	// spread is Spread.
	spread func(x []uint32, y, z []uint16, links []Link, factor uint32)
}

type groupCounter func(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)

// rowsAhead says where the counts of a batch of groups will be added, so that those cache lines can be fetched
// while the groups are counted.
//
//nolint:unused // Only the assembly reads the fields.
type rowsAhead struct {
	rows   *[Lanes]uint16
	narrow []uint8 // from the first group of the batch on
	width  int
}

// cachedEntries is the size of a matrix that stays in the second-level cache without being fetched.
const cachedEntries = 1 << 19

//nolint:unused // The portable build has no loops.
func (l loops) named(name string, join joinLoops, merge Merge) InstructionSet {
	newKernel := func() Kernel { return &assembly{loops: l, divide: join.divide} }
	return InstructionSet{name, newKernel, func() Joiner { return &assemblyJoiner{joinLoops: join} }, merge}
}

var _ Kernel = (*assembly)(nil)

// assembly is the Kernel that runs some loops.
type assembly struct {
	scratch
	loops
	divide func(list, room []Word, diagonal uint) int
	used   int // tables
	ahead  rowsAhead
}

func (k *assembly) Divide(list, room []Word, diagonal uint) int {
	return k.divide(list, room, diagonal)
}

func (k *assembly) Filter(dst, src Stream, tags Placement) int {
	return k.filter(&k.scratch, dst.Placements, dst.Ends, src.Placements, src.Ends, uint64(tags))
}

func (k *assembly) Load(planes []Vector, rows []Row) {
	k.used = len(rows) / 2
	k.fillTables(&k.scratch, planes, rows)
}

func (k *assembly) Count(stream Stream, rows *[Lanes]uint16, m *Matrix) {
	start := uint32(0)
	for first := 0; first < len(stream.Ends); first += GroupBatch {
		ends := stream.Ends[first:min(first+GroupBatch, len(stream.Ends))]
		if ends[len(ends)-1] == start {
			continue
		}
		var ahead *rowsAhead
		if len(m.narrow) > cachedEntries {
			k.ahead, ahead = rowsAhead{rows, m.narrow[first:], m.width}, &k.ahead
		}
		carried := k.countGroups[k.used-1](&k.scratch, stream.Placements, start, ends, ahead)
		clear(k.nibbles[len(ends) : (len(ends)+k.addStep-1)&-k.addStep])
		k.addCounts(&k.scratch, len(ends), rows, m, first)
		for ; carried != 0; carried &= carried - 1 {
			group := bits.TrailingZeros64(carried)
			m.addPlanes(k.high[group][:], 1<<lowPlanes, rows, first+group)
		}
		start = ends[len(ends)-1]
	}
}

func (k *assembly) Drain(dst []uint32, m *Matrix, firstRow int) {
	k.drainNarrow(dst, m.narrow[firstRow*m.width:], m)
	m.drainWide(dst, firstRow)
}

func (k *assembly) Narrow(lower []uint16, counts []uint32) uint32 { return k.narrow(lower, counts) }

func (k *assembly) Weigh(x []uint32, y, z []uint16, links []Link) uint64 {
	return k.weigh(x, y, z, links)
}

func (k *assembly) Spread(x []uint32, y, z []uint16, links []Link, factor uint32) {
	k.spread(x, y, z, links, factor)
}
