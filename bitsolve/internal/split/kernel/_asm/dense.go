package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const maxByteRun = 31 * 4

func dense() {
	const fourAndOne = 0x0104010401040104
	constants := constant("denseConstants",
		0x0302020102010100, 0x0403030203020201, // bits set in each nibble
		0x0f0f0f0f0f0f0f0f,
		fourAndOne)
	for tables := 1; tables <= maxTables; tables++ {
		countBytes(tables, constants)
	}
	addCounts()
}

// countBytes generates
//
//	for g, size := range sizes {
//		for each run of the group {
//			for each quad {
//				add its 4 fits to the bit counters ones and twos
//				fourCounts += countPerByte(carry out of twos)
//			}
//			byteCounts[g] += 4*fourCounts + 2*countPerByte(twos) + countPerByte(ones)
//		}
//	}
func countBytes(tables int, constants operand.Mem) {
	begin(fmt.Sprint("countBytes", tables), "func(t *Tables, placements []Placement, sizes []uint32)",
		"sets t.byteCounts[g] to the fits of group g in each byte of lanes.")
	t, placement, size := argument("t"), sliceBase("placements"), sliceBase("sizes")
	sizesEnd := address(indexed(size, sliceLen("sizes"), 4))
	counts := address(at(t, byteCountsOffset))

	nibbleBits, lowNibbles, fourAndOne := build.YMM(), build.YMM(), build.YMM()
	build.VBROADCASTI128(constants, nibbleBits)
	build.VPBROADCASTQ(constants.Offset(16), lowNibbles)
	build.VPBROADCASTQ(constants.Offset(24), fourAndOne)
	countPerByte := func(x reg.VecVirtual) {
		high := build.YMM()
		build.VPSRLW(operand.U8(4), x, high)
		for _, nibbles := range []reg.VecVirtual{x, high} {
			build.VPAND(lowNibbles, nibbles, nibbles)
			build.VPSHUFB(nibbles, nibbleBits, nibbles)
		}
		build.VPADDB(high, x, x)
	}

	while("group", size, sizesEnd, func() {
		length := build.GP64()
		build.MOVL(at(size, 0), length.As32())
		groupEnd := address(indexed(placement, length, 8))
		earlierRuns := address(at(t, noCountsOffset))

		build.Label("run")
		runEnd := address(at(placement, 8*maxByteRun))
		build.CMPQ(groupEnd, runEnd)
		build.CMOVQCS(groupEnd, runEnd)
		ones, twos, fourCounts := vector{zeroed(), zeroed()}, vector{zeroed(), zeroed()}, vector{zeroed(), zeroed()}
		while("quad", placement, runEnd, func() {
			fours := addBits(twos, func(pair int) vector {
				return addBits(ones, func(i int) vector { return fit(t, placement, 2*pair+i, tables) })
			})
			for half, y := range fours {
				countPerByte(y)
				build.VPADDB(y, fourCounts[half], fourCounts[half])
			}
			build.ADDQ(operand.U8(32), placement)
		})
		for half, low := range ones {
			countPerByte(low)
			countPerByte(twos[half])
			build.VPADDB(twos[half], low, low)
			build.VPADDB(twos[half], low, low)
			for i, interleave := range []func(...operand.Op){build.VPUNPCKLBW, build.VPUNPCKHBW} {
				words, offset := build.YMM(), (2*half+i)*ymmBytes
				interleave(low, fourCounts[half], words)
				build.VPMADDUBSW(fourAndOne, words, words)
				build.VPADDW(at(earlierRuns, offset), words, words)
				build.VMOVDQU(words, at(counts, offset))
			}
		}
		build.MOVQ(counts, earlierRuns)
		build.CMPQ(placement, groupEnd)
		build.JB(operand.LabelRef("run"))

		build.ADDQ(operand.U32(countsBytes), counts)
		build.ADDQ(operand.U8(4), size)
	})
	end()
}

// addBits adds input(0) and input(1) to the bit counter sum, and returns the
// carry. It asks for each input late, to keep few registers live.
func addBits(sum vector, input func(int) vector) vector {
	carry := newVector()
	for half, y := range input(0) {
		build.VPAND(y, sum[half], carry[half])
		build.VPXOR(y, sum[half], sum[half])
	}
	for half, y := range input(1) {
		second := build.YMM()
		build.VPAND(y, sum[half], second)
		build.VPXOR(y, sum[half], sum[half])
		build.VPOR(second, carry[half], carry[half])
	}
	return carry
}

// addCounts generates
//
//	for each 16 bytes of lanes, for each 8 groups {
//		transpose their byteCounts
//		for each of the bytes { matrix[rows[byte]+g : +8] += its 8 counts }
//	}
func addCounts() {
	begin("addCounts", "func(t *Tables, groups int, rows *[64]uint32, matrix []uint32)",
		"adds t.byteCounts[g][byte] to matrix[rows[byte]+g].")
	t, rows, groups := argument("t"), argument("rows"), argument("groups")
	matrix := sliceBase("matrix")
	matrixEnd := address(indexed(matrix, groups, 4))
	for quarter := range 4 {
		// Interleaving works within 128 bits, so a register holds bytes i and i+16.
		firstByte := quarter/2*32 + quarter%2*8
		counts, column := address(at(t, byteCountsOffset+quarter*ymmBytes)), address(at(matrix, 0))
		while(fmt.Sprint("quarter", quarter), column, matrixEnd, func() {
			for i, words := range loadTransposed(counts) {
				upper := build.XMM()
				build.VEXTRACTI128(operand.U8(1), words, upper)
				for j, eight := range []reg.Register{words.AsX(), upper} {
					row, sums := build.GP64(), build.YMM()
					build.MOVL(at(rows, 4*(firstByte+i+16*j)), row.As32())
					build.VPMOVZXWD(eight, sums)
					build.VPADDD(indexed(column, row, 4), sums, sums)
					build.VMOVDQU(sums, indexed(column, row, 4))
				}
			}
			build.ADDQ(operand.U32(8*countsBytes), counts)
			build.ADDQ(operand.U8(ymmBytes), column)
		})
	}
	end()
}

// loadTransposed loads 8 rows of byteCounts as two transposed 8×8 squares.
func loadTransposed(counts reg.Register) (rows [8]reg.VecVirtual) {
	for i := range rows {
		rows[i] = build.YMM()
		build.VMOVDQU(at(counts, i*countsBytes), rows[i])
	}
	for range 3 {
		var next [8]reg.VecVirtual
		for i := range 4 {
			next[2*i], next[2*i+1] = build.YMM(), build.YMM()
			build.VPUNPCKLWD(rows[i+4], rows[i], next[2*i])
			build.VPUNPCKHWD(rows[i+4], rows[i], next[2*i+1])
		}
		rows = next
	}
	return rows
}
