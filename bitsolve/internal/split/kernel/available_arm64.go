//go:build !purego

package kernel

// Every arm64 CPU that Go runs on has NEON.
func vectorSets() []InstructionSet { return []InstructionSet{neon.named("neon", neonJoin, neonMerge)} }

var neon = loops{
	fillTables: neonFillTables, filter: neonFilter, addCounts: neonAddCounts, addStep: GroupBatch,
	drainNarrow: neonDrain, narrow: neonNarrow, weigh: neonWeigh, spread: neonSpread,
	countGroups: [...]groupCounter{neonCount1, neonCount2, neonCount3, neonCount4},
}

var neonJoin = joinLoops{
	divide: neonDivide, spare: neonSpare, unpack: neonUnpack, slice: neonSlice,
	findHits: neonFindHits, listPairs: neonListPairs, indexPairs: neonIndexPairs, addWeights: plainAddWeights,
}

func plainAddWeights(indexes []uint32, narrow []uint16, wide []uint64) (sum uint64) {
	weights := Weights{narrow, wide}
	for _, index := range indexes {
		sum += weights.at(index)
	}
	return sum
}

// untaggedFirst has, for each choice of tagged ones among four words, the order of bytes that moves those
// to the end. zeroPiecesLast does the same for four pieces of 32 bits.
//
//nolint:unused // The assembly reads them.
var untaggedFirst, zeroPiecesLast = func() (words [16][32]uint8, pieces [16][16]uint8) {
	for chosen := range 16 {
		fillOrder(words[chosen][:], chosen)
		fillOrder(pieces[chosen][:], chosen)
	}
	return words, pieces
}()

//nolint:unused // See untaggedFirst.
func fillOrder(order []uint8, chosen int) {
	next := 0
	for wanted := range 2 {
		for b := range order {
			if chosen>>(4*b/len(order))&1 == wanted {
				order[next], next = uint8(b), next+1
			}
		}
	}
}
