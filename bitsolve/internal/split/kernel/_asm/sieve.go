package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func sieve() {
	for tables := 1; tables <= maxTables; tables++ {
		findFits(tables)
	}
	listHits()
	weighHits()
}

// findFits generates
//
//	for i, p := range placements {
//		fits[i] = fit(p)
//		zeroWords[i] = a flag for each word of fits[i] that is 0
//	}
//	set the next 8 zeroWords to all ones
func findFits(tables int) {
	begin(fmt.Sprint("findFits", tables), "func(t *Tables, placements []Placement)", "fills t.fits and t.zeroWords.")
	t, placement := argument("t"), sliceBase("placements")
	limit := address(indexed(placement, sliceLen("placements"), 8))
	fits, zeroWords, zero := address(at(t, fitsOffset)), address(at(t, zeroWordsOffset)), zeroed()
	while("quad", placement, limit, func() {
		for i := range 4 {
			lanes, flags := fit(t, placement, i, tables), build.GP32()
			for half, y := range lanes {
				build.VMOVDQU(y, at(fits, i*vectorBytes+half*ymmBytes))
				build.VPCMPEQQ(zero, y, y)
			}
			build.VPACKSSDW(lanes[1], lanes[0], lanes[0])
			build.VMOVMSKPS(lanes[0], flags)
			build.MOVB(flags.As8(), at(zeroWords, i))
		}
		build.ADDQ(operand.U32(4*vectorBytes), fits)
		build.ADDQ(operand.U8(4), zeroWords)
		build.ADDQ(operand.U8(4*8), placement)
	})
	build.MOVQ(operand.I32(-1), at(zeroWords, 0))
	end()
}

// listHits generates
//
//	for each 64 flags of zeroWords {
//		append the index of each clear flag to hits, several at a time
//	}
//
// Writing past the last hit costs less than a branch for each would.
func listHits() {
	const unrolled = 6
	begin("listHits", "func(t *Tables, placements int) int", "lists the non-zero words of t.fits in t.hits, and returns their number.")
	t, words := argument("t"), argument("placements")
	build.SHLQ(operand.U8(3), words)
	first, found, middleFlags, flagAddress := build.GP64(), build.GP64(), build.GP64(), address(at(t, zeroWordsOffset))
	build.XORL(first.As32(), first.As32())
	build.XORL(found.As32(), found.As32())
	build.MOVQ(operand.U64(0x0c0c0c0c0c0c0c0c), middleFlags)

	while("flags", first, words, func() {
		flags, swap, count := build.GP64(), build.GP64(), build.GP64()
		build.MOVQ(at(flagAddress, 0), flags)
		build.NOTQ(flags)
		out := address(indexed(t, found, 2).Offset(hitsOffset))
		build.POPCNTQ(flags, count)
		build.ADDQ(count, found)
		// Packing works within 128 bits, so flags 2 and 3 changed places with 4 and 5.
		build.MOVQ(flags, swap)
		build.SHRQ(operand.U8(2), swap)
		build.XORQ(flags, swap)
		build.ANDQ(middleFlags, swap)
		build.LEAQ(indexed(swap, swap, 4), swap)
		build.XORQ(swap, flags)

		build.Label("several")
		for i := range unrolled {
			hit := build.GP64()
			build.TZCNTQ(flags, hit)
			build.ADDL(first.As32(), hit.As32())
			build.MOVW(hit.As16(), at(out, 2*i))
			build.BLSRQ(flags, flags)
		}
		build.LEAQ(at(out, 2*unrolled), out)
		build.JNZ(operand.LabelRef("several"))
		build.ADDQ(operand.U8(8), flagAddress)
		build.ADDQ(operand.U8(64), first)
	})
	build.Store(found, build.ReturnIndex(0))
	build.RET()
}

// weighHits takes one lane of each word first, with no branch to mispredict, and
// comes back for the few words that have more:
//
//	for each 64 hits {
//		for each of them { prefetch the weight of its first lane; note if it has more }
//		for each one noted { prefetch the weights of its other lanes }
//		sum += those weights
//	}
func weighHits() {
	begin("weighHits", "func(t *Tables, hits int, placements []Placement, rows *[512]uint32, weights []uint32, firstKey int) uint64",
		"returns the total weight of the lanes in the words that listHits found.")
	t, placements, rows := argument("t"), sliceBase("placements"), argument("rows")
	weights, firstKey := sliceBase("weights"), argument("firstKey")
	build.SHLQ(operand.U8(2), firstKey)
	build.SUBQ(firstKey, weights)
	cursor := address(at(t, hitsOffset))
	limit := address(indexed(cursor, argument("hits"), 2))
	sum, pending := build.AllocLocal(8), build.GP64()
	build.MOVQ(operand.U32(0), sum)

	// load returns a hit's word, the rows of its lanes, and its placement's key.
	load := func(source operand.Mem) (word, wordRows, key reg.GPVirtual) {
		word, wordRows, key = build.GP64(), build.GP64(), build.GP64()
		build.MOVWLZX(source, key.As32())
		build.MOVQ(indexed(t, key, 8).Offset(fitsOffset), word)
		build.MOVL(key.As32(), wordRows.As32())
		build.ANDL(operand.U8(7), wordRows.As32())
		build.SUBL(wordRows.As32(), key.As32())
		build.SHLL(operand.U8(8), wordRows.As32())
		build.ADDQ(rows, wordRows)
		build.MOVWLZX(indexed(placements, key, 1).Offset(6), key.As32())
		return word, wordRows, key
	}
	takeLane := func(word, wordRows, key reg.GPVirtual) {
		lane := build.GP64()
		build.TZCNTQ(word, lane)
		build.MOVL(indexed(wordRows, lane, 4), lane.As32())
		build.ADDL(key.As32(), lane.As32())
		build.PREFETCHT0(indexed(weights, lane, 4))
		build.MOVL(lane.As32(), at(pending, 0))
		build.ADDQ(operand.U8(4), pending)
		build.BLSRQ(word, word)
	}

	while("batch", cursor, limit, func() {
		batchEnd, more := address(at(cursor, 2*64)), build.GP64()
		build.CMPQ(limit, batchEnd)
		build.CMOVQCS(limit, batchEnd)
		build.XORL(more.As32(), more.As32())
		build.LEAQ(at(t, pendingOffset), pending)
		while("first", cursor, batchEnd, func() {
			word, wordRows, key := load(at(cursor, 0))
			takeLane(word, wordRows, key)
			build.NEGQ(word)
			build.ADCQ(more, more)
			build.ADDQ(operand.U8(2), cursor)
		})
		build.TESTQ(more, more)
		build.JZ(operand.LabelRef("weighed"))
		build.Label("noted")
		back := build.GP64()
		build.TZCNTQ(more, back)
		build.NOTQ(back)
		word, wordRows, key := load(indexed(cursor, back, 2))
		build.BLSRQ(word, word)
		build.Label("other")
		takeLane(word, wordRows, key)
		build.JNZ(operand.LabelRef("other"))
		build.BLSRQ(more, more)
		build.JNZ(operand.LabelRef("noted"))
		build.Label("weighed")

		next, total := address(at(t, pendingOffset)), build.GP64()
		build.MOVQ(sum, total)
		while("add", next, pending, func() {
			weight := build.GP64()
			build.MOVL(at(next, 0), weight.As32())
			build.MOVL(indexed(weights, weight, 4), weight.As32())
			build.ADDQ(weight, total)
			build.ADDQ(operand.U8(4), next)
		})
		build.MOVQ(total, sum)
	})
	total := build.GP64()
	build.MOVQ(sum, total)
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}
