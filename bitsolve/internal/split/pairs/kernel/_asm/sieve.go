package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The sieve is four short loops. As one, each step would wait for the one before.
func (g generator) sieve() {
	for tables := 1; tables <= kernelConstant("maxTables"); tables++ {
		g.findFits(tables)
	}
	g.addFits()
}

// findFits generates
//
//	for i, p := range placements {
//		fits[i] = the lanes that fit p
//		nonZero[i] = a bit for each word of fits[i] that is not 0
//	}
func (g generator) findFits(tables int) {
	g.begin(fmt.Sprint("Find", tables), "func(s *scratch, placements []Placement)")
	s, placement := argument("s"), sliceBase("placements")
	fits, nonZero := address(at(s, scratchArray("fits").offset)), address(at(s, scratchArray("nonZero").offset))
	entries, markWords := tableEntries(s, placement), g.wordMarker()
	while("placement", placement, address(indexed(placement, sliceLen("placements"), 8)), func() {
		lanes := g.andOf(tables, entries(0))
		g.store(lanes, at(fits, 0))
		markWords(lanes, at(nonZero, 0))
		build.INCQ(nonZero)
		build.ADDQ(operand.U8(sizeOf("Vector")), fits)
		build.ADDQ(operand.U8(8), placement)
	})
	build.MOVQ(operand.U32(0), at(nonZero, 0))
	end()
}

// listHits lists the bits of s.nonZero, and returns their number. It stores six at a
// time, whether or not there are so many, so that it seldom has to guess.
func listHits(s reg.Register) reg.GPVirtual {
	const unrolled = 6
	hits, first, words := zero(), zero(), sliceLen("placements")
	nonZero := address(at(s, scratchArray("nonZero").offset))
	build.SHLQ(operand.U8(3), words)
	while("word", first, words, func() {
		bits, found, next := build.GP64(), build.GP64(), address(indexed(s, hits, 2).Offset(scratchArray("hits").offset))
		build.MOVQ(at(nonZero, 0), bits)
		build.POPCNTQ(bits, found)
		build.JZ(operand.LabelRef("listed"))
		build.ADDQ(found, hits)
		build.Label("list")
		for i := range unrolled {
			build.TZCNTQ(bits, found)
			build.ADDL(first.As32(), found.As32())
			build.MOVW(found.As16(), at(next, 2*i))
			build.BLSRQ(bits, bits)
		}
		build.LEAQ(at(next, 2*unrolled), next)
		build.JNZ(operand.LabelRef("list"))
		build.Label("listed")
		build.ADDQ(operand.U8(8), nonZero)
		build.ADDQ(operand.U8(64), first)
	})
	return hits
}

// addFits takes one fit of each word in a round, since the end of each word would be a
// mispredicted branch:
//
//	hits := the words of fits that are not 0
//	for len(hits) > 0 {
//		for i, hit := range hits {
//			take the lowest bit out of its word, and keep the hit if more are left
//			entries[i] = that lane's row, and the placement's group
//		}
//		for each of those { narrow[entry]++; if that is over 127 { widen it } }
//	}
func (g generator) addFits() {
	g.begin("AddFits", "func(s *scratch, placements []Placement, rows *[Lanes]uint16, m *Matrix) int")
	s := argument("s")
	hits, placements, rows, total := listHits(s), sliceBase("placements"), argument("rows"), zero()
	narrow, width := matrixField("narrow"), matrixField("width")
	hit := func(i reg.Register) operand.Mem { return indexed(s, i, 2).Offset(scratchArray("hits").offset) }
	entryOf := func(i reg.Register) operand.Mem { return indexed(s, i, 4).Offset(scratchArray("entries").offset) }

	var full func()
	build.Label("round")
	build.ADDQ(hits, total)
	i, kept := zero(), zero()
	while("hit", i, hits, func() {
		index, word, lane, entry := build.GP64(), build.GP64(), build.GP64(), build.GP64()
		build.MOVWLZX(hit(i), index.As32())
		build.MOVW(index.As16(), hit(kept))
		place := indexed(s, index, 8).Offset(scratchArray("fits").offset)
		build.MOVQ(place, word)
		build.TZCNTQ(word, lane)
		build.BLSRQ(word, word)
		build.MOVQ(word, place)
		build.CMPQ(word, operand.U8(1))
		build.SBBQ(operand.I8(-1), kept)

		build.RORXL(operand.U8(32-6), index.As32(), word.As32())
		build.ADDL(word.As32(), lane.As32())
		build.ANDL(operand.U32(kernelConstant("Lanes")-1), lane.As32())
		build.MOVWLZX(indexed(rows, lane, 2), entry.As32())
		build.IMULQ(width, entry)
		build.ANDL(operand.I8(-8), index.As32())
		build.MOVQ(indexed(placements, index, 1), word)
		build.SHRQ(operand.U8(kernelConstant("groupShift")), word)
		build.ADDQ(word, entry)
		build.MOVL(entry.As32(), entryOf(i))
		build.INCQ(i)
	})
	i = zero()
	while("entry", i, hits, func() {
		entry, word := build.GP64(), build.GP64()
		build.MOVL(entryOf(i), entry.As32())
		build.MOVBLZX(indexed(narrow, entry, 1), word.As32())
		build.INCL(word.As32())
		build.MOVB(word.As8(), indexed(narrow, entry, 1))
		build.TESTB(operand.U8(kernelConstant("maxNarrow")+1), word.As8())
		full = rarely("full", func() {
			build.MOVB(operand.U8(0), indexed(narrow, entry, 1))
			build.ADDL(operand.U32(kernelConstant("maxNarrow")+1), at(widePart(entry), 0))
		})
		build.INCQ(i)
	})
	build.MOVQ(kept, hits)
	build.TESTQ(hits, hits)
	build.JNZ(operand.LabelRef("round"))
	build.Store(total, build.ReturnIndex(0))
	build.RET()
	full()
}
