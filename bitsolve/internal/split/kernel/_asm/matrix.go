package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addCounts generates
//
//	for j := range 4, for each 16 bytes of a Vector, for each register's worth of groups {
//		transpose those bytes of their nibbles[j]
//		for each four of the 16 registers {
//			for each of their 8 nibbles { narrow[its lane's row][the groups] += the nibbles }
//			if any sum is over 127 { spill those of the 8 rows that have one }
//		}
//	}
//	add what was spilled to the wide parts
func (g generator) addCounts() {
	lowNibbles := g.repeated("lowNibbles", 0x0f)
	g.begin("AddCounts", "func(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int)")
	s, nibbles, offsets := argument("s"), scratchArray("nibbles"), scratchArray("offsets")
	g.findRows(at(s, offsets.offset))
	lowNibble := g.register()
	g.move(lowNibbles, lowNibble)

	var outOfLine []func()
	narrow, step, spills := matrixField("narrow"), zero(), zero()
	build.ADDQ(argument("first"), narrow)
	groupsEnd := address(indexed(narrow, argument("groups"), 1))
	while("step", step, operand.U8(16), func() {
		j, quarter := build.GP64(), build.GP64()
		build.MOVQ(step, j)
		build.SHRQ(operand.U8(2), j)
		build.MOVQ(step, quarter)
		build.ANDQ(operand.U8(3), quarter)
		build.SHLQ(operand.U8(7), quarter) // its first lane
		build.ADDQ(quarter, j)
		firstOffset, source := address(indexed(s, j, 4).Offset(offsets.offset)), build.GP64()
		build.IMUL3Q(operand.U8(16), step, source)
		build.LEAQ(indexed(s, source, 1).Offset(nibbles.offset), source)

		column := address(at(narrow, 0))
		while("groups", column, groupsEnd, func() {
			var union reg.VecVirtual
			g.transposeBytes(source, nibbles.stride, func(i int, counts reg.VecVirtual) {
				upper := g.register()
				build.VPSRLW(operand.U8(4), counts, upper)
				for nibble, sums := range []reg.VecVirtual{counts, upper} {
					row := build.GP64()
					build.MOVL(at(firstOffset, 4*(8*i+4*nibble)), row.As32())
					g.and(lowNibble, sums, sums)
					build.VPADDB(indexed(column, row, 1), sums, sums)
					g.move(sums, indexed(column, row, 1))
				}
				if i%4 == 0 {
					union = counts
					g.or(upper, union, union)
				} else {
					g.orBoth(counts, upper, union)
				}
				if i%4 == 3 {
					g.testTopBits(union)
					outOfLine = append(outOfLine, rarely("full", func() { g.spillFull(s, spills, at(firstOffset, 4*8*(i-3)), column) }))
				}
			})
			build.ADDQ(operand.U32(g.registerBytes()*nibbles.stride), source)
			build.ADDQ(operand.U8(g.registerBytes()), column)
		})
		build.INCQ(step)
	})
	g.addSpilled(s, spills)
	end()
	for _, generate := range outOfLine {
		generate()
	}
}

// findRows stores the offset of each lane's row.
func (g generator) findRows(offsets operand.Mem) {
	rows, width, lane := argument("rows"), g.broadcast(build.VPBROADCASTD, matrixField("width")), zero()
	while("lanes", lane, operand.U32(kernelConstant("Lanes")), func() {
		r := g.register()
		build.VPMOVZXWD(indexed(rows, lane, 2), r)
		build.VPMULLD(width, r, r)
		g.move(r, offsets.Idx(lane, 4))
		build.ADDQ(operand.U8(g.registerBytes()/4), lane)
	})
}

// spillFull looks at a register's worth of the rows of eight lanes, four apart. It moves those that have an
// entry over 127 to s.spilled, and starts to fetch their wide parts. Those are seldom in the cache.
func (g generator) spillFull(s, spills reg.Register, offsets operand.Mem, column reg.Register) {
	lane := zero()
	while("lane", lane, operand.U8(8*4), func() {
		narrow, counts, skip := build.GP64(), g.register(), newLabel("roomy")
		build.MOVL(offsets.Idx(lane, 4), narrow.As32())
		build.ADDQ(column, narrow)
		g.move(at(narrow, 0), counts)
		g.testTopBits(counts)
		build.JZ(operand.LabelRef(skip))
		g.move(g.zeroed(), at(narrow, 0))
		build.SUBQ(matrixField("narrow"), narrow)
		build.MOVL(narrow.As32(), indexed(s, spills, 4).Offset(scratchArray("spilledEntries").offset))
		wide := address(indexed(matrixField("wide"), narrow, 4))
		for line := 0; line < 4*g.registerBytes(); line += sizeOf("Vector") {
			build.PREFETCHT0(at(wide, line))
		}
		g.move(counts, g.spilled(s, spills))
		build.INCQ(spills)
		build.Label(skip)
		build.ADDQ(operand.U8(4), lane)
	})
}

// spilled returns the place of spill i.
func (g generator) spilled(s, i reg.Register) operand.Mem {
	offset := build.GP64()
	build.IMUL3Q(operand.U8(g.registerBytes()), i, offset)
	return indexed(s, offset, 1).Offset(scratchArray("spilled").offset)
}

func (g generator) addSpilled(s, spills reg.Register) {
	i := zero()
	while("spill", i, spills, func() {
		entry, counts := build.GP64(), g.spilled(s, i)
		build.MOVL(indexed(s, i, 4).Offset(scratchArray("spilledEntries").offset), entry.As32())
		wide := widePart(entry)
		for quarter := range 4 {
			sums, place := g.register(), at(wide, quarter*g.registerBytes())
			build.VPMOVZXBD(counts.Offset(quarter*g.registerBytes()/4), sums)
			build.VPADDD(place, sums, sums)
			g.move(sums, place)
		}
		build.INCQ(i)
	})
}

// matrixField loads a number, or the start of a slice, from the argument m.
func matrixField(name string) reg.Register {
	m := argument("m")
	offset, _ := field("Matrix", name)
	build.MOVQ(at(m, offset), m)
	return m
}

// widePart marks an entry as widened, which spoils it, and returns the address of its wide part.
func widePart(entry reg.Register) reg.Register {
	wide := address(indexed(matrixField("wide"), entry, 4))
	build.SHRQ(operand.U8(bits.TrailingZeros(uint(kernelConstant("GroupBatch")))), entry)
	build.MOVB(operand.U8(1), indexed(matrixField("widened"), entry, 1))
	return wide
}

// interleave transposes the elements in each 16 bytes of as many registers as there are
// such elements. It needs one spare register.
func interleave(rows []reg.VecVirtual, spare reg.VecVirtual, low, high func(...operand.Op)) []reg.VecVirtual {
	for size := 1; size < len(rows); size *= 2 {
		var next []reg.VecVirtual
		for i, row := range rows[:len(rows)/2] {
			partner := rows[i+len(rows)/2]
			low(partner, row, spare)
			high(partner, row, row)
			next, spare = append(next, spare, row), partner
		}
		rows = next
	}
	return rows
}

func (g generator) drain() {
	g.begin("Drain", "func(dst []uint32, narrow []uint8, m *Matrix)")
	dst, row, none := sliceBase("dst"), sliceBase("narrow"), g.zeroed()
	width, drainedWidth, step := matrixField("width"), matrixField("drainedWidth"), kernelConstant("drainStep")
	while("row", dst, address(indexed(dst, sliceLen("dst"), 4)), func() {
		narrow := address(at(row, 0))
		while("step", narrow, address(indexed(row, drainedWidth, 1)), func() {
			fetchAhead(at(narrow, 0), at(dst, 0), forward)
			for offset := 0; offset < step; offset += g.registerBytes() / 4 {
				counts := g.register()
				build.VPMOVZXBD(at(narrow, offset), counts)
				g.move(counts, at(dst, 4*offset))
			}
			build.VMOVDQU(none.AsX(), at(narrow, 0))
			build.ADDQ(operand.U8(step), narrow)
			build.ADDQ(operand.U8(4*step), dst)
		})
		build.ADDQ(width, row)
	})
	end()
}
