package kernel

// joinScratch is the memory that the assembly of a Joiner works in. Vectors come first, so that each fills
// a cache line. The assembly takes a Vector as 16 pieces of 32 bits, and bit i of piece p is lane 16i + p.
//
//nolint:unused // Only the assembly names most fields.
type joinScratch struct {
	tables        [keyTables][1 << keyBits]Vector
	planes        [32]Vector         // the lanes that use each diagonal of a key
	passed        [MaxMeeting]Vector // the lanes that the tables leave for each streamed word
	lanes, stream unpacked
	// A hit is a piece of passed that is not 0. Its place is the pair that its lowest bit would stand for.
	hits, places [MaxMeeting*Lanes/32 + 16]uint32
	// A pair has the number of a lane in its low half, and that of a streamed word in its high half.
	// Its index in the weights then takes its place.
	pairs [MaxMeeting*Lanes + 16]uint32
	first uint    // the first diagonal of a key
	sides [2]Side // the lanes and the stream, as they were given
}

// unpacked has each field of some words in an array of its own.
//
//nolint:unused // Only the assembly names the fields.
type unpacked struct {
	keys    [Lanes]uint32 // the diagonals that the tables are for
	rests   [Lanes]uint32 // the diagonals after those
	offsets [Lanes]uint32 // the part of an index
}

// joinLoops is the assembly of a Joiner for one instruction set.
type joinLoops struct {
	// divide and spare are Divide and Spare.
	divide, spare func(list, room []Word, diagonal uint) int
	// unpack may also unpack up to Slack words after the last. It may fill only the keys, if indexPairs gathers
	// the words from s.sides.
	unpack func(to *unpacked, words []Word, step, start uint32, first uint)
	// slice fills s.planes from the keys of so many lanes, and s.tables from those.
	slice func(s *joinScratch, lanes int)
	// findHits fills s.passed, s.hits and s.places for so many streamed words, and returns the number of hits.
	// Meanwhile it starts to fetch the weights at some indexes. It may read 2*mostFetches past the last of those.
	findHits func(s *joinScratch, streamed int, waiting []uint32, narrow []uint16) int
	// listPairs fills s.pairs from so many hits, at least one, and returns their number.
	listPairs func(s *joinScratch, hits int) int
	// indexPairs turns so many pairs into indexes, and returns the number that fit. The others get the index 0.
	// It may start to fetch their weights.
	indexPairs func(s *joinScratch, pairs int, narrow []uint16) int
	// addWeights returns the sum of the weights at some indexes. It may read 15 past the last of those.
	addWeights func(indexes []uint32, narrow []uint16, wide []uint64) uint64
}

// mostFetches is the most weights that findHits fetches at a time.
//
//nolint:unused // The generator reads it.
const mostFetches = 4

var _ Joiner = (*assemblyJoiner)(nil)

// assemblyJoiner is the Joiner that runs some loops.
type assemblyJoiner struct {
	joinScratch
	joinLoops
	tally
	// waiting is the number of indexes in pairs whose weights are not yet added. They wait for the next
	// meeting, so that the CPU has other work while it fetches them.
	waiting int
}

func (j *assemblyJoiner) Divide(list, room []Word, diagonal uint) int {
	return j.divide(list, room, diagonal)
}

func (j *assemblyJoiner) Spare(list, room []Word, diagonal uint) int {
	return j.spare(list, room, diagonal)
}

func (j *assemblyJoiner) Slice(lanes Side, first uint) {
	j.sides[0], j.first = lanes, first
	j.unpack(&j.lanes, lanes.Words, lanes.Step, lanes.Start, first)
	j.slice(&j.joinScratch, len(lanes.Words))
}

func (j *assemblyJoiner) Meet(stream Side) {
	j.sides[1] = stream
	j.unpack(&j.stream, stream.Words, stream.Step, stream.Start, j.first)
	hits := j.findHits(&j.joinScratch, len(stream.Words), j.pairs[:j.waiting], j.weights.Narrow)
	if j.addWaiting(); hits > 0 {
		j.waiting = j.listPairs(&j.joinScratch, hits)
		j.total.Fits += int64(j.indexPairs(&j.joinScratch, j.waiting, j.weights.Narrow))
	}
}

func (j *assemblyJoiner) addWaiting() {
	j.add(j.addWeights(j.pairs[:j.waiting], j.weights.Narrow, j.weights.Wide))
	j.waiting = 0
}

func (j *assemblyJoiner) End() Total {
	j.addWaiting()
	j.sides = [2]Side{} // so that their memory can be freed
	return j.tally.End()
}
