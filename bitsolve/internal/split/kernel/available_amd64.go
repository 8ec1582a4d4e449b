//go:build !purego

package kernel

import (
	"github.com/klauspost/cpuid/v2"
	"golang.org/x/sys/cpu"
)

var (
	hasAVX2   = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT
	hasAVX512 = hasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512DQ
	// Gathers pay on Intel's CPUs from Sapphire Rapids on, which are those with both BF16 and VBMI. On earlier ones
	// the microcode against the Downfall attack makes them slow. AMD's take about four operations for each element.
	hasFastGathers = cpuid.CPU.IsVendor(cpuid.Intel) && cpu.X86.HasAVX512BF16 && cpu.X86.HasAVX512VBMI
)

func vectorSets() (sets []InstructionSet) {
	if hasAVX2 {
		sets = append(sets, avx2.named("avx2", avx2Join, avx2Merge))
	}
	if hasAVX512 {
		sets = append(sets, avx512Set(hasFastGathers))
	}
	return sets
}

// avx2Groups is the number of groups that AVX2 adds at a time, a byte for each.
const avx2Groups = 32

var avx2 = loops{
	fillTables: avx2FillTables, filter: avx2Filter, addCounts: avx2AddCounts, addStep: avx2Groups,
	drainNarrow: avx2Drain, narrow: avx2Narrow, weigh: avx2Weigh, spread: avx2Spread,
	countGroups: [...]groupCounter{avx2Count1, avx2Count2, avx2Count3, avx2Count4},
}

var avx2Join = joinLoops{
	divide: avx2Divide, spare: avx2Spare, unpack: avx2Unpack, slice: avx2Slice,
	findHits: avx2FindHits, listPairs: avx2ListPairs, indexPairs: avx2IndexPairs, addWeights: avx2AddWeights,
}

// avx512Set keeps those loops of AVX2 that gain nothing from wider registers.
func avx512Set(gathers bool) InstructionSet {
	l, join := avx2, avx2Join
	l.fillTables, l.filter, l.addCounts, l.drainNarrow = avx512FillTables, avx512Filter, widestAddCounts, avx512Drain
	l.countGroups = [...]groupCounter{avx512Count1, avx512Count2, avx512Count3, avx512Count4}
	join.divide, join.spare, join.slice = avx512Divide, avx512Spare, avx512Slice
	join.findHits, join.listPairs = avx512FindHits, avx512ListPairs
	if gathers {
		l.weigh = avx512GatherWeigh
		join.unpack, join.findHits = avx512UnpackKeys, avx512FindHitsToGather
		join.indexPairs, join.addWeights = avx512GatherPairs, avx512GatherWeights
	}
	return l.named("avx512", join, avx2Merge)
}

// widestAddCounts leaves a short batch to AVX2, since AVX-512 would spend half of its time on groups that are not there.
func widestAddCounts(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int) {
	if groups <= avx2Groups {
		avx2AddCounts(s, groups, rows, m, first)
	} else {
		avx512AddCounts(s, groups, rows, m, first)
	}
}
