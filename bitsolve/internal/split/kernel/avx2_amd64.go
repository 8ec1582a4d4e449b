//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// Available returns the kernels that this CPU can run, slowest first.
func Available() []*Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return []*Set{Portable()}
	}
	return []*Set{Portable(), {
		Name:      "avx2",
		Filter:    filterAVX2,
		Dense:     denseAVX2,
		Sieve:     sieveAVX2,
		Fold:      fold,
		Or:        or,
		AddScaled: addScaled,
		Dot:       dot,
		fillTable: fillTable,
	}}
}

// The hot loops are generated once for each number of tables.
var (
	countBytes = [maxTables]func(*Tables, []Placement, []uint32){
		countBytes1, countBytes2, countBytes3, countBytes4, countBytes5, countBytes6,
	}
	findFits = [maxTables]func(*Tables, []Placement){
		findFits1, findFits2, findFits3, findFits4, findFits5, findFits6,
	}
)

// maxWordGroup is the longest group whose counts are sure to fit 16 bits.
const maxWordGroup = (1<<16 - 1) / LanesPerByte

func filterAVX2(dst, src Stream, diagonal int) int {
	return filter(dst.Placements, dst.Diagonals, dst.Sizes, src.Placements, src.Diagonals, src.Sizes, diagonal)
}

func denseAVX2(t *Tables, stream Stream, rows *[Lanes / LanesPerByte]uint32, matrix []uint32) {
	rest := stream.Placements
	for first := 0; first < len(stream.Sizes); first += denseBatch {
		sizes := stream.Sizes[first:min(first+denseBatch, len(stream.Sizes))]
		length, longest := 0, uint32(0)
		for _, size := range sizes {
			length += int(size)
			longest = max(longest, size)
		}
		if longest > maxWordGroup {
			denseGo(t, Stream{Placements: rest, Sizes: sizes}, rows, matrix[first:])
		} else {
			countBytes[t.used-1](t, rest, sizes)
			addCounts(t, len(sizes), rows, matrix[first:])
		}
		rest = rest[length:]
	}
}

func sieveAVX2(t *Tables, placements []Placement, rows *[Lanes]uint32, weights []uint32, firstKey int) (sum uint64) {
	for len(placements) > 0 {
		batch := placements[:min(sieveBatch, len(placements))]
		findFits[t.used-1](t, batch)
		sum += weighHits(t, listHits(t, len(batch)), batch, rows, weights, firstKey)
		placements = placements[len(batch):]
	}
	return sum
}
