// Package kernel holds the inner loops of the colour split, each as portable Go
// and as AVX2 assembly with the same results. It starts no goroutines and does
// no I/O.
//
// The kernels find the pairs of placements, one from each of two lists, that
// share no diagonal. One list is bit-sliced into blocks of 512 lanes and the
// other is streamed past each block. With four lanes in place of 512:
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
package kernel

//go:generate go run -C _asm . -out avx2_amd64.s -stubs avx2_stubs_amd64.go -pkg kernel

const (
	// Lanes is the number of placements in a block.
	Lanes = 512
	// LanesPerByte lanes in a row must share a matrix row for Dense.
	LanesPerByte = 8
	// MaxRows is the most queens in a streamed placement.
	MaxRows = 2 * maxTables
	// Quad divides the length of every group of streamed placements.
	Quad = 4
	// MaxSieved placements, with 2^9 lanes each and weights below 2^32, cannot
	// overflow the sum of Sieve.
	MaxSieved = 1 << 22
	// KeyBatch divides the number of groups given to Dense.
	KeyBatch = 8

	maxTables       = 6
	maxScaledTables = 3
	maxColumns      = 16
)

// A Vector has one bit for each lane of a block.
type Vector [Lanes / 64]uint64

// A Placement is a streamed placement: its entry in each table, and in the top 16
// bits the key of its column set.
type Placement uint64

// EntryShift returns the position of a Placement's entry in one of so many tables.
// An entry is a byte. If there is room it stands in 16 bits, already multiplied by
// the size of a Vector, which saves the assembly an instruction.
func EntryShift(table, tables int) int {
	if tables <= maxScaledTables {
		return 16*table + 6
	}
	return 8 * table
}

const (
	// KeyShift is the position of a Placement's key.
	KeyShift = 48

	// Padding fills a group up to a multiple of Quad. It fits no lane, since entry 0
	// of the first table is kept empty.
	Padding Placement = 0
	// PaddingDiagonals goes with Padding, so that every Filter drops it.
	PaddingDiagonals = ^uint64(0)
)

// A Stream is a list of placements in groups of equal key.
type Stream struct {
	Placements []Placement
	Diagonals  []uint64 // of each placement
	Sizes      []uint32 // of each group
}

// A Square names the planes of the two diagonals through a square.
type Square struct{ Sum, Difference uint8 }

// An Edge joins an entry of one matrix to an entry of another.
type Edge struct{ From, To uint32 }

// A Set is one implementation of the kernels. Callers keep every index in
// range: the assembly does not check.
type Set struct {
	Name string

	// Filter copies the placements of src that avoid a diagonal to dst, pads
	// each group, and returns the new length. The placements and diagonals of
	// dst need room for Quad more than those of src.
	Filter func(dst, src Stream, diagonal int) int

	// Dense counts, for each byte of lanes and each group g of the stream, the
	// pairs that fit, and adds that to matrix[rows[byte]+g].
	Dense func(t *Tables, stream Stream, rows *[Lanes / LanesPerByte]uint32, matrix []uint32)

	// Sieve returns the sum of weights[rows[lane]+key-firstKey] over the pairs
	// that fit. It takes whole quads, and at most MaxSieved placements.
	Sieve func(t *Tables, placements []Placement, rows *[Lanes]uint32, weights []uint32, firstKey int) uint64

	// Fold adds factor*src[From] to dst[To] for each edge.
	Fold func(dst, src []uint32, edges []Edge, factor uint32)

	// Or returns the OR of entries, whose number is a multiple of KeyBatch.
	Or func(entries []uint32) uint32

	// AddScaled adds factor*src to dst, whose length is a multiple of KeyBatch.
	AddScaled func(dst, src []uint32, factor uint32)

	// Dot returns the dot product of x and y as high*2^32 + low. Their length is
	// a multiple of KeyBatch and below 2^32, so neither half overflows.
	Dot func(x, y []uint32) (high, low uint64)

	fillTable func(table *table, planes []Vector, first, second []Square)
}

// Fastest returns the best kernels that this CPU can run.
func Fastest() *Set {
	sets := Available()
	return sets[len(sets)-1]
}
