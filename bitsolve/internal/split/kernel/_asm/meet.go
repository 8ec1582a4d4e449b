package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const piecesInRegister = ymmBytes / 4

// pieces returns a register with one value in each 32 bits.
func (g generator) pieces(value uint32) reg.VecVirtual {
	r := build.GP64()
	build.MOVL(operand.U32(value), r.As32())
	return g.broadcast(build.VPBROADCASTD, r)
}

// unpack takes eight words at a time.
func (g generator) unpack() {
	g.begin("Unpack", "func(to *unpacked, words []Word, step uint32, first uint)")
	to, word, first, step := argument("to"), sliceBase("words"), argument("first"), build.GP64()
	build.Load(build.Param("step"), step.As32())
	steps, nameMask := g.broadcast(build.VPBROADCASTD, step), g.pieces(1<<kernelConstant("NameBits")-1)
	keyShift := g.broadcast(build.VPBROADCASTQ, first)
	restShift := g.broadcast(build.VPBROADCASTQ, address(at(first, kernelConstant("keyTables")*kernelConstant("keyBits"))))
	store := func(r reg.VecVirtual, name string) {
		offset, _ := field("unpacked", name)
		g.move(r, at(to, offset))
	}
	while("words", word, address(indexed(word, sliceLen("words"), 8)), func() {
		// A shuffle keeps to each half of a register. So these have the words 0, 1, 4, 5 and 2, 3, 6, 7.
		x, y := build.YMM(), build.YMM()
		for i, r := range []reg.VecVirtual{x, y} {
			build.VMOVDQU(at(word, 16*i), r.AsX())
			build.VINSERTI128(operand.U8(1), at(word, 16*i+ymmBytes), r, r)
		}
		lowHalves := func(x, y reg.VecVirtual) reg.VecVirtual {
			r := build.YMM()
			build.VSHUFPS(operand.U8(0b10_00_10_00), y, x, r)
			return r
		}
		shifted := func(shift reg.VecVirtual) reg.VecVirtual {
			first, second := build.YMM(), build.YMM()
			build.VPSRLVQ(shift, x, first)
			build.VPSRLVQ(shift, y, second)
			return lowHalves(first, second)
		}
		store(shifted(keyShift), "keys")
		store(shifted(restShift), "rests")
		offsets := lowHalves(x, y)
		g.and(nameMask, offsets, offsets)
		build.VPMULLD(steps, offsets, offsets)
		store(offsets, "offsets")
		build.ADDQ(operand.U8(ymmBytes), to)
		build.ADDQ(operand.U8(2*ymmBytes), word)
	})
	end()
}

// nonZeroFirst defines, for each choice of the pieces of a register that are 0, the numbers of the others.
func nonZeroFirst() operand.Mem {
	orders := make([]uint64, 1<<piecesInRegister)
	for zeros := range orders {
		for piece := piecesInRegister - 1; piece >= 0; piece-- {
			if zeros>>piece&1 == 0 {
				orders[zeros] = orders[zeros]<<8 | uint64(piece)
			}
		}
	}
	return constant("nonZeroFirst", orders...)
}

// findPairs has no branch that depends on a single word or hit, since that would be a coin toss:
//
//	for each streamed word {
//		AND the entries that its key names
//		append the pieces of that which are not 0 to hits, and their places to places
//	}
//	for len(hits) > 0 {
//		for each register of hits {
//			take the lowest bit out of each, and append the pairs that those stand for
//			keep the hits that have bits left
//		}
//	}
func (g generator) findPairs() {
	nonZero := nonZeroFirst()
	g.begin("FindPairs", "func(s *joinScratch, streamed int) int")
	s, orders, none, hits := argument("s"), address(nonZero), g.zeroed(), zero()
	hit := func(i reg.Register) operand.Mem { return indexed(s, i, 4).Offset(joinArray("hits").offset) }
	place := func(i reg.Register) operand.Mem { return indexed(s, i, 4).Offset(joinArray("places").offset) }
	// keep appends the pieces that are not 0. Given their numbers, places turns those into their places.
	keep := func(pieces reg.VecVirtual, places func(numbers reg.VecVirtual)) {
		order, zeros := build.YMM(), build.GP64()
		build.VPCMPEQD(none, pieces, order)
		build.VMOVMSKPS(order, zeros.As32())
		build.VPMOVZXBD(indexed(orders, zeros, 8), order)
		build.VPERMD(pieces, order, pieces)
		g.move(pieces, hit(hits))
		places(order)
		g.move(order, place(hits))
		build.POPCNTL(zeros.As32(), zeros.As32())
		build.ADDQ(operand.U8(piecesInRegister), hits)
		build.SUBQ(zeros, hits)
	}

	key, firstPlaces, nextWord := address(at(s, unpacked("stream", "keys"))), []reg.VecVirtual{g.zeroed(), g.pieces(piecesInRegister)}, g.pieces(1<<16)
	while("word", key, address(indexed(key, argument("streamed"), 4)), func() {
		for half, pieces := range g.passed(s, key) {
			keep(pieces, func(numbers reg.VecVirtual) { g.or(firstPlaces[half], numbers, numbers) })
			build.VPADDD(nextWord, firstPlaces[half], firstPlaces[half])
		}
		build.ADDQ(operand.U8(4), key)
	})

	// As a float, bit i has the exponent 127 + i. Its place in the float is 19 bits above that of 16i.
	pairs, minusOne, bias, laneMask := zero(), g.pieces(1<<32-1), g.pieces(127<<4), g.pieces(255<<4)
	build.Label("round")
	next, limit, found := zero(), address(at(hits, 0)), address(indexed(s, pairs, 4).Offset(joinArray("pairs").offset))
	g.move(none, hit(hits))
	build.ADDQ(hits, pairs)
	build.XORL(hits.As32(), hits.As32())
	while("hits", next, limit, func() {
		lowest, left, places := build.YMM(), build.YMM(), build.YMM()
		g.move(hit(next), lowest)
		g.move(place(next), places)
		build.VPADDD(minusOne, lowest, left)
		g.and(lowest, left, left)
		g.xor(left, lowest, lowest)
		build.VCVTDQ2PS(lowest, lowest)
		build.VPSRLD(operand.U8(19), lowest, lowest)
		g.and(laneMask, lowest, lowest)
		build.VPSUBD(bias, lowest, lowest)
		g.or(places, lowest, lowest)
		g.move(lowest, indexed(found, next, 4))
		keep(left, func(numbers reg.VecVirtual) { build.VPERMD(places, numbers, numbers) })
		build.ADDQ(operand.U8(piecesInRegister), next)
	})
	build.TESTQ(hits, hits)
	build.JNZ(operand.LabelRef("round"))
	build.Store(pairs, build.ReturnIndex(0))
	end()
}

// passed returns the lanes that the tables leave for the key at some address.
func (g generator) passed(s, keyAddress reg.Register) vector {
	tables, keyBits, entryShift := joinArray("tables"), kernelConstant("keyBits"), bits.TrailingZeros(uint(sizeOf("Vector")))
	key := build.GP32()
	build.MOVL(at(keyAddress, 0), key)
	return g.andOf(kernelConstant("keyTables"), func(table int) operand.Mem {
		offset := build.GP64()
		build.RORXL(operand.U8((keyBits*table-entryShift)&31), key, offset.As32())
		build.ANDL(operand.U32((1<<keyBits-1)<<entryShift), offset.As32())
		return indexed(s, offset, 1).Offset(tables.offset + table*tables.stride)
	})
}

// weighPairs stores nothing, so that the loads of many weights can be under way at once:
//
//	for each pair {
//		index := 1 + their offsets, or 0 if their rests share a diagonal
//		sum += narrow[index], or wide[index] if that is Heavy
//	}
func (g generator) weighPairs() {
	g.begin("WeighPairs", "func(s *joinScratch, pairs int, narrow []uint16, wide []uint64) (sum uint64, fits int)")
	s, narrow, sum, fits, nowhere := argument("s"), sliceBase("narrow"), zero(), zero(), build.GP64()
	build.MOVQ(operand.I32(-1), nowhere)
	pair := address(at(s, joinArray("pairs").offset))
	var outOfLine []func()
	for _, unrolled := range []int{4, 1} {
		limit := address(indexed(s, argument("pairs"), 4).Offset(joinArray("pairs").offset - 4*(unrolled-1)))
		while("pairs", pair, limit, func() {
			for i := range unrolled {
				lane, streamed, index, shared, weight := build.GP64(), build.GP64(), build.GP64(), build.GP32(), build.GP64()
				build.MOVL(at(pair, 4*i), streamed.As32())
				build.MOVWLZX(streamed.As16(), lane.As32())
				build.SHRL(operand.U8(16), streamed.As32())
				build.MOVL(indexed(s, lane, 4).Offset(unpacked("lanes", "offsets")), index.As32())
				build.ADDL(indexed(s, streamed, 4).Offset(unpacked("stream", "offsets")), index.As32())
				build.MOVL(indexed(s, lane, 4).Offset(unpacked("lanes", "rests")), shared)
				build.ANDL(indexed(s, streamed, 4).Offset(unpacked("stream", "rests")), shared)
				build.CMPL(shared, operand.U8(1))
				build.CMOVQCC(nowhere, index)
				build.ADCQ(operand.U8(0), fits)
				build.MOVWLZX(indexed(narrow, index, 2).Offset(2), weight.As32())
				build.CMPL(weight.As32(), operand.U32(kernelConstant("Heavy")))
				outOfLine = append(outOfLine, seldom(build.JEQ, "heavy", func() {
					build.MOVQ(indexed(sliceBase("wide"), index, 8).Offset(8), weight)
				}))
				build.ADDQ(weight, sum)
			}
			build.ADDQ(operand.U8(4*unrolled), pair)
		})
	}
	build.Store(sum, build.Return("sum"))
	build.Store(fits, build.Return("fits"))
	build.RET()
	for _, generate := range outOfLine {
		generate()
	}
}
