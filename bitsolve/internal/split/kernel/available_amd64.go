//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() (sets []InstructionSet) {
	x86 := &cpu.X86
	if !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPOPCNT {
		return nil
	}
	sets = append(sets, avx2.named("avx2", avx2Join, avx2Merge))
	if x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ {
		sets = append(sets, avx512.named("avx512", avx512Join, avx2Merge))
	}
	return sets
}

// avx2Groups is the number of groups that AVX2 adds at a time, a byte for each.
const avx2Groups = 32

var avx2 = loops{
	fillTables: avx2FillTables, filter: avx2Filter, addCounts: avx2AddCounts, addStep: avx2Groups,
	drainNarrow: avx2Drain, narrow: avx2Narrow, weigh: avx2Weigh,
	countGroups: [...]groupCounter{avx2Count1, avx2Count2, avx2Count3, avx2Count4},
}

var avx512 = loops{
	fillTables: avx512FillTables, filter: avx512Filter, addCounts: widestAddCounts, addStep: avx2Groups,
	drainNarrow: avx512Drain, narrow: avx2Narrow, weigh: avx512Weigh,
	countGroups: [...]groupCounter{avx512Count1, avx512Count2, avx512Count3, avx512Count4},
}

// widestAddCounts leaves a short batch to AVX2, since AVX-512 would spend half of its time on groups that are not there.
func widestAddCounts(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int) {
	if groups <= avx2Groups {
		avx2AddCounts(s, groups, rows, m, first)
	} else {
		avx512AddCounts(s, groups, rows, m, first)
	}
}

var avx2Join = joinLoops{
	divide: avx2Divide, spare: avx2Spare, unpack: avx2Unpack, slice: avx2Slice,
	findHits: avx2FindHits, listPairs: avx2ListPairs, indexPairs: avx2IndexPairs,
}

var avx512Join = joinLoops{
	divide: avx512Divide, spare: avx512Spare, unpack: avx2Unpack, slice: avx2Slice,
	findHits: avx512FindHits, listPairs: avx512ListPairs, indexPairs: avx2IndexPairs,
}
