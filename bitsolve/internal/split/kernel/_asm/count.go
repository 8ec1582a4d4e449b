package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g generator) count() {
	everyOtherBit, everyOtherPair := g.repeated("everyOtherBit", 0x55), g.repeated("everyOtherPair", 0x33)
	for tables := 1; tables <= kernelConstant("maxTables"); tables++ {
		g.countGroups(tables, everyOtherBit, everyOtherPair)
	}
}

// uncheckedQuads and the three placements before them cannot take a count past 15.
const uncheckedQuads = 3

// countGroups generates
//
//	for each group {
//		start to fetch eight of the matrix rows that addCounts will need
//		ones, twos := the sum of the fits of its first size%4 placements
//		for each quad of the others {
//			add their fits to ones, twos, fours and eights
//			if it is not among the first quads, and any lane overflows { ripple its carry through the high planes }
//		}
//		nibbles[group] = the four planes, interleaved
//	}
func (g generator) countGroups(tables int, bitMask, pairMask operand.Mem) {
	g.begin(fmt.Sprint("Count", tables), "func(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)")
	s, first, ends, groups := argument("s"), sliceBase("placements"), sliceBase("ends"), sliceLen("ends")
	placement, noLanes, group, carried := build.GP64(), build.GP64(), zero(), zero()
	build.Load(build.Param("start"), placement.As32())
	build.LEAQ(indexed(first, placement, 8), placement)
	build.MOVL(operand.U32(scratchArray("noLanes").offset-scratchArray("tables").offset), noLanes.As32())
	everyOtherBit, everyOtherPair := g.keep(bitMask), g.keep(pairMask)

	entries := tableEntries(s, placement)
	zeroed := func(_, _ int) reg.VecVirtual { return g.zeroed() }

	var overflow func()
	while("group", group, groups, func() {
		fetchRows(group)
		groupEnd, few := build.GP64(), build.GP64()
		build.MOVL(indexed(ends, group, 4), groupEnd.As32())
		build.LEAQ(indexed(first, groupEnd, 8), groupEnd)
		build.MOVL(groupEnd.As32(), few.As32())
		build.SUBL(placement.As32(), few.As32())
		build.ANDL(operand.U8(3*8), few.As32())
		// Three placements are always tested. Those that are not among the few take no lanes from the first table.
		fitIfAmongFew := func(i int) vector {
			return g.andOf(tables, func(table int) operand.Mem {
				entry := entries(i)(table)
				if table == 0 {
					build.CMPL(few.As32(), operand.U8(8*i))
					build.CMOVQLS(noLanes, entry.Index)
				}
				return entry
			})
		}
		ones := fitIfAmongFew(2)
		twos, fours, eights := g.addBits(ones, fitIfAmongFew), g.eachRegister(zeroed), g.eachRegister(zeroed)
		build.ADDQ(few, placement)

		addQuad := func() (carry vector) {
			carry = g.addBits(twos, func(pair int) vector {
				return g.addBits(ones, func(i int) vector { return g.andOf(tables, entries(2*pair+i)) })
			})
			build.ADDQ(operand.U8(4*8), placement)
			return carry
		}
		counted := newLabel("counted")
		for quad := range uncheckedQuads {
			build.CMPQ(placement, groupEnd)
			build.JAE(operand.LabelRef(counted))
			for i, carry := range addQuad() {
				if quad == 0 {
					g.move(carry, fours[i])
				} else {
					g.orAnd(carry, fours[i], eights[i])
					g.xor(carry, fours[i], fours[i])
				}
			}
		}
		while("quad", placement, groupEnd, func() {
			carry := addQuad()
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
		})
		build.Label(counted)

		for i := range ones {
			g.swapBits(ones[i], twos[i], 1, everyOtherBit)
			g.swapBits(fours[i], eights[i], 1, everyOtherBit)
			g.swapBits(ones[i], fours[i], 2, everyOtherPair)
			g.swapBits(twos[i], eights[i], 2, everyOtherPair)
		}
		nibbles := build.GP64()
		build.IMUL3Q(operand.U32(scratchArray("nibbles").stride), group, nibbles)
		for j, v := range []vector{ones, twos, fours, eights} {
			g.store(v, indexed(s, nibbles, 1).Offset(scratchArray("nibbles").offset+j*sizeOf("Vector")))
		}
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
