package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fillTables generates
//
//	for each two rows, and their table {
//		for j in second.Used { lower[j] = unattacked(second, j) }
//		for i in first.Used {
//			for j in second.Used { table[i*second.Width+j] = unattacked(first, i) & lower[j] }
//		}
//	}
//	prefetch the planes that follow, which are those of the next block
func (g generator) fillTables() {
	g.begin("FillTables", "func(s *scratch, planes []Vector, rows []Row)")
	s, row, rowsEnd := argument("s"), sliceBase("rows"), sliceLen("rows")
	build.IMUL3Q(operand.U8(sizeOf("Row")), rowsEnd, rowsEnd)
	build.ADDQ(row, rowsEnd)
	table, lower := address(at(s, scratchArray("tables").offset)), address(at(s, scratchArray("lower").offset))
	while("table", row, rowsEnd, func() {
		upperRow, lowerRow := at(row, 0), at(row, sizeOf("Row"))
		g.eachSquare(lowerRow, func(j reg.GPVirtual, lanes vector) { g.store(lanes, indexed(lower, j, 1)) })
		width := rowField(lowerRow, "Width")
		g.eachSquare(upperRow, func(i reg.GPVirtual, lanes vector) {
			build.IMULQ(width, i)
			build.ADDQ(table, i)
			eachUsed(lowerRow, func(j reg.GPVirtual) {
				g.store(g.eachRegister(func(part, offset int) reg.VecVirtual {
					both := g.register()
					g.and(indexed(lower, j, 1).Offset(offset), lanes[part], both)
					return both
				}), indexed(i, j, 1))
			})
		})
		build.ADDQ(operand.U32(scratchArray("tables").stride), table)
		build.ADDQ(operand.U8(2*sizeOf("Row")), row)
	})
	planes, count := sliceBase("planes"), sliceLen("planes")
	build.SHLQ(operand.U8(kernelConstant("entryShift")), count)
	build.ADDQ(count, planes)
	while("prefetch", planes, address(indexed(planes, count, 1)), func() {
		build.PREFETCHT1(at(planes, 0))
		build.ADDQ(operand.U8(sizeOf("Vector")), planes)
	})
	end()
}

func rowField(row operand.Mem, name string) reg.GPVirtual {
	offset, fieldType := field("Row", name)
	r := build.GP64()
	if sizes.Sizeof(fieldType) == 1 {
		build.MOVBLZX(row.Offset(offset), r.As32())
	} else {
		build.MOVWLZX(row.Offset(offset), r.As32())
	}
	return r
}

// eachUsed gives body the number of each used square, times the size of a Vector.
func eachUsed(row operand.Mem, body func(j reg.GPVirtual)) {
	squares, label := rowField(row, "Used").As32(), newLabel("square")
	build.TESTL(squares, squares)
	build.JZ(operand.LabelRef(label + "Done"))
	alignedLabel(label)
	j := build.GP64()
	build.TZCNTL(squares, j.As32())
	build.SHLL(operand.U8(kernelConstant("entryShift")), j.As32())
	body(j)
	build.BLSRL(squares, squares)
	build.JNZ(operand.LabelRef(label))
	build.Label(label + "Done")
}

// eachSquare also gives body the lanes that leave the square unattacked.
func (g generator) eachSquare(row operand.Mem, body func(j reg.GPVirtual, lanes vector)) {
	planes, sum, difference := sliceBase("planes"), rowField(row, "Sum"), rowField(row, "Difference")
	for _, plane := range []reg.GPVirtual{sum, difference} {
		build.SHLL(operand.U8(kernelConstant("entryShift")), plane.As32())
		build.ADDQ(planes, plane)
	}
	eachUsed(row, func(j reg.GPVirtual) {
		other := build.GP64()
		build.MOVQ(difference, other)
		build.SUBQ(j, other)
		body(j, g.andOf(2, func(i int) operand.Mem { return []operand.Mem{indexed(sum, j, 1), at(other, 0)}[i] }))
	})
}

// tableEntries returns a function that names the entries of the placement i places on.
func tableEntries(s, placement reg.Register) func(i int) func(table int) operand.Mem {
	notEntry, tables := build.GP32(), scratchArray("tables")
	build.MOVL(operand.U32(^uint32(0xff<<kernelConstant("entryShift"))), notEntry)
	return func(i int) func(int) operand.Mem {
		return func(table int) operand.Mem {
			offset := build.GP64()
			build.ANDNL(at(placement, 8*i+table), notEntry, offset.As32())
			return indexed(s, offset, 1).Offset(tables.offset + table*tables.stride)
		}
	}
}
