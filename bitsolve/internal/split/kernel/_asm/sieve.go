package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func sieve() {
	// Packing works within 128 bits, which puts the 8 words' flags in this order.
	wordOfFlag := [8]uint64{0, 1, 4, 5, 2, 3, 6, 7}
	lists := make([]uint64, 256)
	for flags := range lists {
		for flag, word := range wordOfFlag {
			if flags>>flag&1 != 0 {
				lists[flags] = lists[flags]<<8 | word
			}
		}
	}
	flaggedWords := constant("flaggedWords", lists...)
	eights := constant("eights", 0x0008000800080008)
	for tables := 1; tables <= maxTables; tables++ {
		findFits(tables, flaggedWords, eights)
	}
	weighFits()
}

// findFits generates, without a branch in the loop,
//
//	for i, p := range placements {
//		fits[i] = fit(p)
//		for w, word := range fits[i] {
//			if word != 0 { hitWords = append(hitWords, 8*i+w) }
//		}
//	}
func findFits(tables int, flaggedWords, eights operand.Mem) {
	begin(fmt.Sprint("findFits", tables), "func(t *Tables, placements []Placement) int",
		"fills t.fits, lists its non-zero words in t.hitWords, and returns their number.")
	t, placement := argument("t"), sliceBase("placements")
	limit := address(indexed(placement, sliceLen("placements"), 8))
	fits, lists := address(at(t, fitsOffset)), address(flaggedWords)
	zero, firstWord, step := zeroed(), zeroed(), build.XMM()
	build.VPBROADCASTQ(eights, step)
	found := build.GP64()
	build.XORL(found.As32(), found.As32())

	while("placement", placement, limit, func() {
		lanes := andEntries(t, placement, 0, tables, tableBytes)
		for half, y := range lanes {
			build.VMOVDQU(y, at(fits, half*ymmBytes))
			build.VPCMPEQQ(zero, y, y)
		}
		flags, words := build.GP64(), build.XMM()
		build.VPACKSSDW(lanes[1], lanes[0], lanes[0])
		build.VMOVMSKPS(lanes[0], flags.As32())
		build.XORL(operand.U32(255), flags.As32())
		build.VPMOVZXBW(indexed(lists, flags, 8), words)
		build.VPADDW(firstWord.AsX(), words, words)
		build.VMOVDQU(words, indexed(t, found, 2).Offset(hitWordsOffset))
		build.POPCNTL(flags.As32(), flags.As32())
		build.ADDQ(flags, found)
		build.VPADDW(step, firstWord.AsX(), firstWord.AsX())
		build.ADDQ(operand.U8(vectorBytes), fits)
		build.ADDQ(operand.U8(8), placement)
	})
	build.Store(found, build.ReturnIndex(0))
	end()
}

// weighFits takes one lane from each word a pass, since a loop over a word's
// lanes would end unpredictably:
//
//	for len(hitWords) > 0 {
//		for _, h := range hitWords {
//			lane := h%8*64 + lowest bit of fits[h], which is cleared
//			sum += weights[rows[lane] + key of placements[h/8] - firstKey]
//			keep h if fits[h] != 0
//		}
//	}
func weighFits() {
	begin("weighFits", "func(t *Tables, words int, placements []Placement, rows *[512]uint32, weights []uint32, firstKey int) uint64",
		"returns the total weight of the lanes that findFits found.")
	t, words, placements, rows := argument("t"), argument("words"), sliceBase("placements"), argument("rows")
	weights, firstKey := sliceBase("weights"), argument("firstKey")
	build.SHLQ(operand.U8(2), firstKey)
	build.SUBQ(firstKey, weights)
	sum, i, kept := build.GP64(), build.GP64(), build.GP64()
	build.XORL(sum.As32(), sum.As32())

	build.Label("pass")
	build.XORL(i.As32(), i.As32())
	build.XORL(kept.As32(), kept.As32())
	while("word", i, words, func() {
		hit, word, lane, scratch := build.GP64(), build.GP64(), build.GP64(), build.GP64()
		build.MOVWLZX(indexed(t, i, 2).Offset(hitWordsOffset), hit.As32())
		build.MOVW(hit.As16(), indexed(t, kept, 2).Offset(hitWordsOffset))
		build.MOVQ(indexed(t, hit, 8).Offset(fitsOffset), word)
		build.TZCNTQ(word, lane)
		build.BLSRQ(word, word)
		build.MOVQ(word, indexed(t, hit, 8).Offset(fitsOffset))
		build.CMPQ(word, operand.U8(1))
		build.SBBQ(operand.I8(-1), kept)

		build.MOVL(hit.As32(), scratch.As32())
		build.SHLL(operand.U8(6), scratch.As32())
		build.ANDL(operand.U32(511), scratch.As32())
		build.ADDL(scratch.As32(), lane.As32())
		build.MOVL(indexed(rows, lane, 4), lane.As32())
		build.ANDL(operand.I8(-8), hit.As32())
		build.MOVWLZX(indexed(placements, hit, 1).Offset(6), scratch.As32())
		build.ADDQ(scratch, lane)
		build.MOVL(indexed(weights, lane, 4), lane.As32())
		build.ADDQ(lane, sum)
		build.INCQ(i)
	})
	build.MOVQ(kept, words)
	build.TESTQ(words, words)
	build.JNZ(operand.LabelRef("pass"))
	build.Store(sum, build.ReturnIndex(0))
	build.RET()
}
