package main

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// slice does each register's worth of a Vector in turn:
//
//	for i := range 32 { planes[i] = the keys of the lanes 16i to 16i + 15 }
//	transpose each 32 × 32 bits of the planes: first their bytes, and then the bits of those
//	for each table, for each choice of its diagonals { entry = the lanes present, less those planes }
func (g generator) slice() {
	masks := map[int]operand.Mem{} // by the distance over which bits are swapped
	for distance := 1; distance <= 16; distance *= 2 {
		everyOther := uint64(math.MaxUint64) / (1<<distance + 1)
		masks[distance] = constant(fmt.Sprint("swapped", distance), slices.Repeat([]uint64{everyOther}, g.registerBytes()/8)...)
	}
	roundings := constant("roundings", 15|14<<32, 13|12<<32, 11|10<<32, 9|8<<32, 7|6<<32, 5|4<<32, 3|2<<32, 1)
	g.begin("Slice", "func(s *joinScratch, lanes int)")
	s, rounding := argument("s"), address(roundings)
	planes, tables, vectorBytes := joinArray("planes"), joinArray("tables"), sizeOf("Vector")

	while("register", s, address(at(s, vectorBytes)), func() {
		halfMask, byteMask := g.keep(masks[16]), g.keep(masks[8])
		line := zero()
		while("bytes", line, operand.U32(8*vectorBytes), func() {
			keys := make([]reg.VecVirtual, 4)
			for i := range keys {
				keys[i] = g.register()
				g.move(indexed(s, line, 1).Offset(unpacked("lanes", "keys")+8*i*vectorBytes), keys[i])
			}
			g.swapBits(keys[0], keys[2], 16, halfMask)
			g.swapBits(keys[1], keys[3], 16, halfMask)
			g.swapBits(keys[0], keys[1], 8, byteMask)
			g.swapBits(keys[2], keys[3], 8, byteMask)
			for i, r := range keys {
				g.move(r, indexed(s, line, 1).Offset(planes.offset+8*i*vectorBytes))
			}
			build.ADDQ(operand.U8(vectorBytes), line)
		})
		plane := address(at(s, planes.offset))
		while("bits", plane, address(at(plane, 32*vectorBytes)), func() {
			g.transposeBits(plane, masks)
			build.ADDQ(operand.U32(8*vectorBytes), plane)
		})

		present, table := g.presentLanes(at(rounding, 0)), address(at(s, tables.offset))
		plane = address(at(s, planes.offset))
		while("table", table, address(at(table, kernelConstant("keyTables")*tables.stride)), func() {
			g.fillKeyTable(table, plane, present)
			build.ADDQ(operand.U32(kernelConstant("keyBits")*vectorBytes), plane)
			build.ADDQ(operand.U32(tables.stride), table)
		})
		for _, pointer := range []reg.Register{s, rounding} {
			build.ADDQ(operand.U8(g.registerBytes()), pointer)
		}
	})
	end()
}

// transposeBits transposes the bits of each byte across eight planes.
func (g generator) transposeBits(plane reg.Register, masks map[int]operand.Mem) {
	rows := make([]reg.VecVirtual, 8)
	for i := range rows {
		rows[i] = g.register()
		g.move(at(plane, i*sizeOf("Vector")), rows[i])
	}
	for distance := 1; distance < len(rows); distance *= 2 {
		mask := g.register()
		g.move(masks[distance], mask)
		for i := range rows {
			if i&distance == 0 {
				g.swapBits(rows[i], rows[i+distance], operand.U8(distance), mask)
			}
		}
	}
	for i, r := range rows {
		g.move(r, at(plane, i*sizeOf("Vector")))
	}
}

// presentLanes has a bit for each lane that is present. Piece p has (lanes + 15 − p) / 16 of those, as its lowest bits.
func (g generator) presentLanes(rounding operand.Mem) reg.VecVirtual {
	present, ones := g.broadcast(build.VPBROADCASTD, argument("lanes")), g.pieces(math.MaxUint32)
	build.VPADDD(rounding, present, present)
	build.VPSRLD(operand.U8(4), present, present)
	build.VPSLLVD(present, ones, present)
	g.xor(ones, present, present)
	return present
}

// fillKeyTable keeps the first eight entries in registers, and makes each other one from one of those.
func (g generator) fillKeyTable(table, planes reg.Register, present reg.VecVirtual) {
	union := func(key int) reg.VecVirtual {
		r := g.register()
		g.move(at(planes, bits.TrailingZeros(uint(key))*sizeOf("Vector")), r)
		for key &= key - 1; key != 0; key &= key - 1 {
			g.or(at(planes, bits.TrailingZeros(uint(key))*sizeOf("Vector")), r, r)
		}
		return r
	}
	kept := []reg.VecVirtual{present}
	g.move(present, at(table, 0))
	for key := 1; key < 1<<kernelConstant("keyBits"); {
		users := union(key)
		for _, lanes := range kept {
			entry := g.register()
			g.andNot(lanes, users, entry)
			g.move(entry, at(table, key*sizeOf("Vector")))
			if key++; key <= 8 {
				kept = append(kept, entry)
			}
		}
	}
}
