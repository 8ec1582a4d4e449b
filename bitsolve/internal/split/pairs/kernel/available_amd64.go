//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorSets() (sets []InstructionSet) {
	x86 := &cpu.X86
	if !x86.HasAVX2 || !x86.HasBMI1 || !x86.HasBMI2 || !x86.HasPOPCNT {
		return nil
	}
	sets = append(sets, avx2.named("avx2"))
	if x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ {
		sets = append(sets, avx512.named("avx512"))
	}
	return sets
}

var avx2 = loops{
	fillTables: avx2FillTables, filter: avx2Filter, addCounts: avx2AddCounts, addFits: avx2AddFits,
	drainNarrow: avx2Drain, weigh: avx2Weigh,
	countGroups: [...]groupCounter{avx2Count1, avx2Count2, avx2Count3, avx2Count4, avx2Count5, avx2Count6},
	findFits:    [...]fitFinder{avx2Find1, avx2Find2, avx2Find3, avx2Find4, avx2Find5, avx2Find6},
}

var avx512 = loops{
	fillTables: avx512FillTables, filter: avx512Filter, addCounts: avx512AddCounts, addFits: avx512AddFits,
	drainNarrow: avx512Drain, weigh: avx512Weigh,
	countGroups: [...]groupCounter{avx512Count1, avx512Count2, avx512Count3, avx512Count4, avx512Count5, avx512Count6},
	findFits:    [...]fitFinder{avx512Find1, avx512Find2, avx512Find3, avx512Find4, avx512Find5, avx512Find6},
}
