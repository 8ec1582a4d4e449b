package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// pieceBytes is the size of a piece of a register, or of a Vector.
const pieceBytes = 4

// These loops have a second form, in gather.go.
const (
	unpackSignature     = "func(to *unpacked, words []Word, step, start uint32, first uint)"
	indexPairsSignature = "func(s *joinScratch, pairs int, narrow []uint16) int"
	addWeightsSignature = "func(indexes []uint32, narrow []uint16, wide []uint64) uint64"
)

// pieces returns a register with one value in each 32 bits.
func (g generator) pieces(value uint32) reg.VecVirtual {
	r := build.GP64()
	build.MOVL(operand.U32(value), r.As32())
	return g.broadcast(build.VPBROADCASTD, r)
}

// unpack takes eight words at a time.
func (g generator) unpack() {
	g.begin("Unpack", unpackSignature)
	to, word, first := argument("to"), sliceBase("words"), argument("first")
	inEachPiece := func(name string) reg.VecVirtual {
		r := build.GP64()
		build.Load(build.Param(name), r.As32())
		return g.broadcast(build.VPBROADCASTD, r)
	}
	steps, starts, nameMask := inEachPiece("step"), inEachPiece("start"), g.pieces(1<<kernelConstant("NameBits")-1)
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
		build.VPADDD(starts, offsets, offsets)
		store(offsets, "offsets")
		build.ADDQ(operand.U8(ymmBytes), to)
		build.ADDQ(operand.U8(2*ymmBytes), word)
	})
	end()
}

// A weightFetching says how findHits fetches the weights that are waiting.
type weightFetching struct {
	every       int // it takes one weight in so many
	instruction func(address operand.Op)
}

var (
	// The scalar indexPairs has fetched the others.
	everyOtherWeight = weightFetching{2, build.PREFETCHT0}
	// So many at once arrive sooner if they are fetched only as far as the second-level cache.
	everyWeight = weightFetching{1, build.PREFETCHT1}
)

// findHits has no branch that depends on a single word, since that would be a coin toss. It is faster as two
// loops than as one. Each turn of either also fetches a few of the weights that are waiting, while any are left.
//
//	for i, key := range the streamed keys { passed[i] = the AND of the entries that the key names }
//	for each register of passed { append its pieces that are not 0 to hits, and their places to places }
func (g generator) findHits(name string, keeping operand.Mem, fetching weightFetching) {
	g.begin(name, "func(s *joinScratch, streamed int, waiting []uint32, narrow []uint16) int")
	s, narrow, index := argument("s"), sliceBase("narrow"), sliceBase("waiting")
	lastIndex, passed := address(indexed(index, sliceLen("waiting"), 4)), joinArray("passed")
	// eachWord runs body with a pointer to each Vector of passed.
	eachWord := func(fetches int, body func(lanes reg.Register)) {
		lanes, limit := address(at(s, passed.offset)), argument("streamed")
		build.IMUL3Q(operand.U8(passed.stride), limit, limit)
		build.ADDQ(lanes, limit)
		done := newLabel("fetched")
		while("fetching", lanes, limit, func() {
			build.CMPQ(index, lastIndex)
			build.JAE(operand.LabelRef(done))
			for i := range fetches {
				r := build.GP64()
				build.MOVL(at(index, 4*(fetching.every*(i+1)-1)), r.As32())
				fetching.instruction(indexed(narrow, r, 2))
			}
			build.ADDQ(operand.U8(4*fetching.every*fetches), index)
			body(lanes)
			build.ADDQ(operand.U8(passed.stride), lanes)
		})
		build.Label(done)
		while("word", lanes, limit, func() {
			body(lanes)
			build.ADDQ(operand.U8(passed.stride), lanes)
		})
	}

	key := address(at(s, unpacked("stream", "keys")))
	eachWord(2, func(lanes reg.Register) {
		g.store(g.passed(s, key), at(lanes, 0))
		build.ADDQ(operand.U8(4), key)
	})
	hits, nextWord := g.newHitList(s, keeping), g.pieces(1<<16)
	firstPlaces := g.eachRegister(func(_, offset int) reg.VecVirtual { return g.pieces(uint32(offset / pieceBytes)) })
	eachWord(kernelConstant("mostFetches"), func(lanes reg.Register) {
		for i, pieces := range g.andOf(1, func(int) operand.Mem { return at(lanes, 0) }) {
			hits.keepNumbered(pieces, firstPlaces[i])
			build.VPADDD(nextWord, firstPlaces[i], firstPlaces[i])
		}
	})
	build.Store(hits.length, build.ReturnIndex(0))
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

// listPairs takes one lane of each hit in a round, since the end of each hit would be a mispredicted branch:
//
//	for len(hits) > 0 {
//		for each register of hits {
//			take the lowest bit out of each, and append the pairs that those stand for
//			keep the hits that have bits left
//		}
//	}
func (g generator) listPairs(keeping operand.Mem) {
	g.begin("ListPairs", "func(s *joinScratch, hits int) int")
	s := argument("s")
	hits := g.newHitList(s, keeping)
	build.Load(build.Param("hits"), hits.length)
	// As a float, bit i has the exponent 127 + i. Shifted down by 19, that exponent is multiplied by 16.
	pairs, minusOne, bias, exponent := zero(), g.pieces(1<<32-1), g.pieces(127<<4), g.pieces(255<<4)
	build.Label("round")
	next, limit, found := zero(), address(at(hits.length, 0)), address(indexed(s, pairs, 4).Offset(joinArray("pairs").offset))
	g.move(hits.none, hits.hit(hits.length))
	build.ADDQ(hits.length, pairs)
	build.XORL(hits.length.As32(), hits.length.As32())
	while("hits", next, limit, func() {
		lowest, left, places := g.register(), g.register(), g.register()
		g.move(hits.hit(next), lowest)
		g.move(hits.place(next), places)
		build.VPADDD(minusOne, lowest, left)
		g.and(lowest, left, left)
		g.xor(left, lowest, lowest)
		build.VCVTDQ2PS(lowest, lowest)
		build.VPSRLD(operand.U8(19), lowest, lowest)
		g.and(exponent, lowest, lowest)
		build.VPSUBD(bias, lowest, lowest)
		g.or(places, lowest, lowest)
		g.move(lowest, indexed(found, next, 4))
		hits.keep(left, places)
		build.ADDQ(operand.U8(g.registerBytes()/pieceBytes), next)
	})
	build.TESTQ(hits.length, hits.length)
	build.JNZ(operand.LabelRef("round"))
	build.Store(pairs, build.ReturnIndex(0))
	end()
}
