package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// countConstants are shared by the loops for every number of tables.
type countConstants struct {
	// Read from i registers before its middle, firstFew starts with i registers of ones.
	firstFew                      operand.Mem
	everyOtherBit, everyOtherPair operand.Mem
}

func (g generator) count() {
	words := 3 * g.registerBytes() / 8
	c := countConstants{
		constant("firstFew", append(slices.Repeat([]uint64{^uint64(0)}, words), make([]uint64, words)...)...),
		g.repeated("everyOtherBit", 0x55), g.repeated("everyOtherPair", 0x33),
	}
	for tables := 1; tables <= kernelConstant("maxTables"); tables++ {
		g.countGroups(tables, c)
	}
}

// countGroups generates
//
//	for each group {
//		start to fetch eight of the matrix rows that addCounts will need
//		ones, twos := the sum of the fits of its first size%4 placements
//		for each quad of the others {
//			add their fits to ones, twos, fours and eights
//			if any lane overflows { ripple its carry through the high planes }
//		}
//		nibbles[group] = the four planes, interleaved
//	}
func (g generator) countGroups(tables int, c countConstants) {
	g.begin(fmt.Sprint("Count", tables), "func(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)")
	s, first, ends, groups := argument("s"), sliceBase("placements"), sliceBase("ends"), sliceLen("ends")
	nibbles, masks := address(at(s, scratchArray("nibbles").offset)), address(c.firstFew.Offset(3*g.registerBytes()))
	placement, group, carried := build.GP64(), zero(), zero()
	build.Load(build.Param("start"), placement.As32())
	build.LEAQ(indexed(first, placement, 8), placement)
	everyOtherBit, everyOtherPair := g.keep(c.everyOtherBit), g.keep(c.everyOtherPair)

	entries := tableEntries(s, placement)
	zeroed := func(_, _ int) reg.VecVirtual { return g.zeroed() }

	var overflow func()
	while("group", group, groups, func() {
		fetchRows(group)
		groupEnd, few, mask := build.GP64(), build.GP64(), build.GP64()
		build.MOVL(indexed(ends, group, 4), groupEnd.As32())
		build.LEAQ(indexed(first, groupEnd, 8), groupEnd)
		build.MOVL(groupEnd.As32(), few.As32())
		build.SUBL(placement.As32(), few.As32())
		build.ANDL(operand.U8(3*8), few.As32())
		build.IMUL3Q(operand.I8(-g.registerBytes()/8), few, mask)
		build.ADDQ(masks, mask)
		fitIfAmongFew := func(i int) vector {
			lanes := g.andOf(tables, entries(i))
			for _, r := range lanes {
				g.and(at(mask, i*g.registerBytes()), r, r)
			}
			return lanes
		}
		ones := fitIfAmongFew(2)
		twos, fours, eights := g.addBits(ones, fitIfAmongFew), g.eachRegister(zeroed), g.eachRegister(zeroed)
		build.ADDQ(few, placement)

		while("quad", placement, groupEnd, func() {
			carry := g.addBits(twos, func(pair int) vector {
				return g.addBits(ones, func(i int) vector { return g.andOf(tables, entries(2*pair+i)) })
			})
			g.addCarry(fours, carry)
			g.test(carry, eights)
			for i, r := range carry {
				g.xor(r, eights[i], eights[i])
			}
			overflow = rarely("overflow", func() {
				for i, r := range carry {
					g.andNot(r, eights[i], r)
				}
				g.rippleHigh(s, group, carry)
				build.BTSQ(group, carried)
			})
			build.ADDQ(operand.U8(4*8), placement)
		})

		for i := range ones {
			g.swapBits(ones[i], twos[i], 1, everyOtherBit)
			g.swapBits(fours[i], eights[i], 1, everyOtherBit)
			g.swapBits(ones[i], fours[i], 2, everyOtherPair)
			g.swapBits(twos[i], eights[i], 2, everyOtherPair)
		}
		for j, v := range []vector{ones, twos, fours, eights} {
			g.store(v, at(nibbles, j*sizeOf("Vector")))
		}
		build.ADDQ(operand.U32(scratchArray("nibbles").stride), nibbles)
		build.INCQ(group)
	})
	build.Store(carried, build.Return("carried"))
	end()
	overflow()
}

// fetchRows starts to fetch a group's share of the rows that the argument ahead names, unless that is nil.
func fetchRows(group reg.Register) {
	ahead, done := argument("ahead"), newLabel("fetched")
	build.TESTQ(ahead, ahead)
	build.JZ(operand.LabelRef(done))
	load := func(name string) reg.Register {
		offset, _ := field("rowsAhead", name)
		r := build.GP64()
		build.MOVQ(at(ahead, offset), r)
		return r
	}
	const rowBytes = 2
	share, rows := kernelConstant("Lanes")/kernelConstant("GroupBatch"), build.GP64()
	build.IMUL3Q(operand.U8(rowBytes*share), group, rows)
	build.ADDQ(load("rows"), rows)
	narrow, width := load("narrow"), load("width")
	for i := range share {
		row := build.GP64()
		build.MOVWLZX(at(rows, rowBytes*i), row.As32())
		build.IMULQ(width, row)
		build.PREFETCHT1(indexed(narrow, row, 1))
	}
	build.Label(done)
}

// addCarry adds carry to a plane of counters, and leaves in it the carry from that.
func (g generator) addCarry(plane, carry vector) {
	for i, r := range carry {
		g.xor(r, plane[i], plane[i])
		g.andNot(r, plane[i], r)
	}
}

// rippleHigh adds carry to a group's high counters.
func (g generator) rippleHigh(s, group reg.Register, carry vector) {
	high, plane, label := scratchArray("high"), build.GP64(), newLabel("ripple")
	build.IMUL3Q(operand.U32(high.stride), group, plane)
	build.LEAQ(indexed(s, plane, 1).Offset(high.offset), plane)
	build.Label(label)
	counters := g.andOf(1, func(int) operand.Mem { return at(plane, 0) })
	g.addCarry(counters, carry)
	g.store(counters, at(plane, 0))
	build.ADDQ(operand.U8(sizeOf("Vector")), plane)
	g.test(carry, carry)
	build.JNZ(operand.LabelRef(label))
}
