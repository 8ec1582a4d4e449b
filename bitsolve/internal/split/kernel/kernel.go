// Package kernel holds the inner loops of the colour split, once for each
// instruction set and once in Go, with the same results. It starts no goroutines
// and does no I/O.
//
// The loops find the pairs of placements, one from each of two lists, that share no
// diagonal: the pairs that fit. One list is bit-sliced into blocks of 512 lanes,
// and the other is streamed past each block. With four lanes in place of 512:
//
//	lane                    0 1 2 3
//	diagonal 5 is free      1 0 1 1    a plane
//	diagonal 9 is free      1 1 0 1    another
//	queen on both           1 0 0 1    the lanes that this square leaves alone
//	queen in the next row   0 1 1 1
//	both queens             0 0 0 1    a table entry
//
// A streamed placement names one entry in each table, a table for every two of
// its rows. The AND of those entries is the set of lanes that fit it.
//
// A stream comes in groups. Each lane has a counter for each group, bit-sliced too:
//
//	first placement fits    0 0 0 1
//	second one fits         0 1 0 1
//	ones                    0 1 0 0
//	twos                    0 0 0 1
//
// The counters of 64 groups are then transposed, so that a lane's 64 counts go to its
// row of a matrix as one cache line of bytes. No fit is visited by itself.
//
// That is a Kernel. Where few pairs fit it is faster to visit each, and a Joiner (joiner.go) has the
// loops for that.
package kernel

//go:generate go run -C _asm . -set avx2 -out avx2_amd64.s -stubs avx2_stubs_amd64.go -pkg kernel
//go:generate go run -C _asm . -set avx512 -out avx512_amd64.s -stubs avx512_stubs_amd64.go -pkg kernel

const (
	// Lanes is the number of placements in a block.
	Lanes = 512
	// MaxRows is the most queens in a streamed placement.
	MaxRows = 2 * maxTables
	// GroupBatch groups are counted at a time.
	GroupBatch = 64
	// MaxGroups is the most in a stream.
	MaxGroups = 128
	// MaxCall is the most placements, lanes, entries or links in one call. Go cannot
	// preempt assembly, and the garbage collector stops every worker to wait for it.
	MaxCall = 1 << 15
	// Slack is the capacity that a stream needs beyond its length.
	Slack = 8

	maxTables  = 4
	maxColumns = 16
)

// A Vector has one bit for each lane of a block.
type Vector [Lanes / 64]uint64

func (v *Vector) empty() bool { return v[0]|v[1]|v[2]|v[3]|v[4]|v[5]|v[6]|v[7] == 0 }

// A table has an entry for each pair of squares in two streamed rows.
type table [maxColumns * maxColumns]Vector

// A Row is a streamed row of Width squares. Square j lies on the diagonals Sum+j and
// Difference−j.
type Row struct {
	Sum, Difference, Width uint8
	Used                   uint16 // has a bit for each square that the stream may have a queen on
}

// A Placement is a streamed placement: a byte for its entry in each table, and in the
// other bits tags, which its owner gives a meaning.
type Placement uint64

// entryShift is the position of the first entry. From there each entry, read
// through a mask, is already multiplied by the size of a Vector.
const entryShift = 6

// Entries packs a byte for each table, the first in the lowest.
func Entries(bytes uint64) Placement { return Placement(bytes << entryShift) }

// Entry unpacks that of a table. Beyond the tables in use, it returns tags.
func (p Placement) Entry(table int) uint8 { return uint8(p >> (entryShift + 8*uint(table))) }

// Tags returns the bits that so many tables leave.
func Tags(tables int) Placement { return ^Entries(1<<(8*tables) - 1) }

// A Stream is a list of placements in groups.
type Stream struct {
	Placements []Placement
	Ends       []uint32 // of each group
}

// A Link joins an entry of one matrix to an entry of another.
type Link struct{ X, Y uint32 }

// A Kernel is the loops of one instruction set, with their scratch space. It serves
// one goroutine. Callers keep every index in range: the assembly does not check.
type Kernel interface {
	Divider // with which lanes are sorted before they are bit-sliced

	// Filter copies the placements of src that have none of the tags to dst, sets
	// dst.Ends, and returns their number. The capacity of dst must do for src.
	Filter(dst, src Stream, tags Placement) int

	// Load fills the tables for a block. planes[d] has the lanes that leave diagonal
	// d free. There is a table for each two rows: the entry for their squares i and j
	// is i*(the second row's Width) + j.
	Load(planes []Vector, rows []Row)

	// Count adds the number of placements of group g that fit a lane to entry g of the
	// matrix row rows[lane]. The caller sees to it that no entry passes 32 bits.
	Count(stream Stream, rows *[Lanes]uint16, m *Matrix)

	// Drain fills dst with whole rows of a matrix, and clears them.
	Drain(dst []uint32, m *Matrix, firstRow int)

	// Narrow stores the low 16 bits of each entry of some drained rows, and returns the OR of all those entries.
	Narrow(lower []uint16, counts []uint32) uint32

	// Weigh returns the sum of x[link.X]*(y[link.Y]+z[link.Y]). With MaxCall links that is below 2^64.
	// z is as long as y, or nil for zeros. It is fastest if the links come nearly in the order of Y.
	Weigh(x []uint32, y, z []uint16, links []Link) uint64

	// Spread adds factor*(y[link.Y]+z[link.Y]) to each x[link.X]. It takes z as Weigh does. The caller sees
	// to it that no entry passes 32 bits.
	Spread(x []uint32, y, z []uint16, links []Link, factor uint32)
}

// An InstructionSet makes kernels.
type InstructionSet struct {
	Name      string
	New       func() Kernel
	NewJoiner func() Joiner
	Merge     Merge
}

// Available returns the instruction sets that this CPU can run, slowest first.
func Available() []InstructionSet {
	return append([]InstructionSet{{"go", func() Kernel { return new(portable) }, func() Joiner { return new(portableJoiner) }, portableMerge}}, vectorSets()...)
}

// Fastest returns the last of Available.
func Fastest() InstructionSet {
	sets := Available()
	return sets[len(sets)-1]
}
