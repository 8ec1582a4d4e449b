package kernel

// joinScratch is the memory that the assembly of a Joiner works in. Vectors come first, so that each fills
// a cache line. The assembly takes a Vector as 16 pieces of 32 bits, and bit i of piece p is lane 16i + p.
//
//nolint:unused // Only the assembly names most fields.
type joinScratch struct {
	tables        [keyTables][1 << keyBits]Vector
	planes        [32]Vector // the lanes that use each diagonal of a key
	lanes, stream unpacked
	// A hit is a piece of the lanes that the tables leave for a streamed word, unless that is 0. Its place is
	// the pair that its lowest bit would stand for.
	hits, places [MaxMeeting*Lanes/32 + 16]uint32
	// A pair has the number of a lane in its low half, and that of a streamed word in its high half.
	pairs [MaxMeeting*Lanes + 8]uint32
}

// unpacked has each field of some words in an array of its own.
//
//nolint:unused // Only the assembly names the fields.
type unpacked struct {
	keys    [Lanes]uint32 // the diagonals that the tables are for
	rests   [Lanes]uint32 // the diagonals after those
	offsets [Lanes]uint32 // the name times the step
}

// joinLoops is the assembly of a Joiner for one instruction set.
type joinLoops struct {
	// divide and spare are Divide and Spare.
	divide, spare func(list, room []Word, diagonal uint) int
	// unpack may also unpack up to Slack words after the last.
	unpack func(to *unpacked, words []Word, step uint32, first uint)
	// slice fills s.planes from the keys of so many lanes, and s.tables from those.
	slice func(s *joinScratch, lanes int)
	// findPairs fills s.pairs with those that pass the tables, for so many streamed words. It returns their number.
	findPairs func(s *joinScratch, streamed int) int
	// weighPairs compares the rests of so many pairs, and adds the weights of those that fit.
	weighPairs func(s *joinScratch, pairs int, narrow []uint16, wide []uint64) (sum uint64, fits int)
}

// assemblyJoiner is the Joiner that runs some loops.
type assemblyJoiner struct {
	joinScratch
	joinLoops
	first uint
}

func (j *assemblyJoiner) Divide(list, room []Word, diagonal uint) int {
	return j.divide(list, room, diagonal)
}

func (j *assemblyJoiner) Spare(list, room []Word, diagonal uint) int {
	return j.spare(list, room, diagonal)
}

func (j *assemblyJoiner) Slice(lanes Side, first uint) {
	j.first = first
	j.unpack(&j.lanes, lanes.Words, lanes.Step, first)
	j.slice(&j.joinScratch, len(lanes.Words))
}

func (j *assemblyJoiner) Meet(stream Side, weights *Weights) (sum uint64, fits int) {
	j.unpack(&j.stream, stream.Words, stream.Step, j.first)
	return j.weighPairs(&j.joinScratch, j.findPairs(&j.joinScratch, len(stream.Words)), weights.Narrow, weights.Wide)
}
