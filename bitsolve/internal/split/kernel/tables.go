package kernel

type table [maxColumns * maxColumns]Vector

// sieveBatch placements are tested before their hits are looked up: enough to
// hide the mispredicted end of each loop, few enough to leave L1 to the tables.
const sieveBatch = 128

// denseBatch groups are counted before their counts are added to the matrix.
const denseBatch = 4 * KeyBatch

// Tables holds the tables of one block, and the kernels' scratch space. The
// generator knows the order of the fields.
type Tables struct {
	entries [maxTables]table

	fits       [sieveBatch]Vector
	zeroWords  [sieveBatch + 64]uint8 // this and hits have a cache line to overrun into
	hits       [sieveBatch*len(Vector{}) + 32]uint16
	byteCounts [denseBatch][Lanes / LanesPerByte]uint16
	noCounts   [Lanes / LanesPerByte]uint16
	pending    [64 * 64]uint32 // weights on their way into the cache

	used                  int
	firstShift, entryBits int
}

// Load fills t for one block. planes[d] has the lanes that leave diagonal d
// free. rows lists the squares of each streamed row and has an even length: the
// entry for squares i and j of two rows is i*len(second row) + j. The first squares
// of the first two rows must not go together: that entry is for Padding.
func (s *Set) Load(t *Tables, planes []Vector, rows [][]Square) {
	t.used = len(rows) / 2
	t.firstShift = EntryShift(0, t.used)
	t.entryBits = EntryShift(1, t.used) - t.firstShift
	for i := range t.used {
		s.fillTable(&t.entries[i], planes, rows[2*i], rows[2*i+1])
	}
	t.entries[0][Padding] = Vector{}
}
