package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fillTable generates
//
//	for j := range second { lower[j] = unattacked(second[j]) }
//	for i := range first {
//		for j := range second { *table++ = unattacked(first[i]) & lower[j] }
//	}
func fillTable() {
	build.TEXT("fillTable", 0, "func(table *table, planes []Vector, first, second []Square)")
	build.Doc("fillTable is fillTableGo.")
	build.Pragma("noescape")
	table, planes := argument("table"), sliceBase("planes")

	lower := address(build.AllocLocal(17 * vectorBytes).Offset(vectorBytes - 1))
	build.ANDQ(operand.I8(-vectorBytes), lower)
	lowerEnd := address(at(lower, 0))
	eachSquare("second", planes, func(lanes vector) {
		for half, y := range lanes {
			build.VMOVDQU(y, at(lowerEnd, half*ymmBytes))
		}
		build.ADDQ(operand.U8(vectorBytes), lowerEnd)
	})
	eachSquare("first", planes, func(lanes vector) {
		cursor := address(at(lower, 0))
		while("entry", cursor, lowerEnd, func() {
			for half, y := range lanes {
				both := build.YMM()
				build.VPAND(at(cursor, half*ymmBytes), y, both)
				build.VMOVDQU(both, at(table, half*ymmBytes))
			}
			build.ADDQ(operand.U8(vectorBytes), table)
			build.ADDQ(operand.U8(vectorBytes), cursor)
		})
	})
	end()
}

// eachSquare gives body the lanes that each square of a row leaves unattacked.
func eachSquare(row string, planes reg.Register, body func(lanes vector)) {
	square := sliceBase(row)
	limit := address(indexed(square, sliceLen(row), 2))
	while(row, square, limit, func() {
		body(andOf(2, func(i int) operand.Mem { return indexed(planes, vectorOffset(at(square, i)), 1) }))
		build.ADDQ(operand.U8(2), square)
	})
}

// fit returns the lanes that fit placement i after the given one.
func fit(t, placement reg.Register, i, tables int) vector {
	return andOf(tables, func(table int) operand.Mem {
		var offset reg.GPVirtual
		if tables <= maxScaledTables {
			offset = build.GP64()
			build.MOVWLZX(at(placement, 8*i+2*table), offset.As32())
		} else {
			offset = vectorOffset(at(placement, 8*i+table))
		}
		return indexed(t, offset, 1).Offset(table * tableBytes)
	})
}

// vectorOffset turns a byte that indexes vectors into an offset.
func vectorOffset(index operand.Mem) reg.GPVirtual {
	offset := build.GP64()
	build.MOVBLZX(index, offset.As32())
	build.SHLL(operand.U8(6), offset.As32())
	return offset
}

// andOf returns the AND of count vectors in memory.
func andOf(count int, source func(i int) operand.Mem) vector {
	lanes := newVector()
	for i := range count {
		start := source(i)
		for half, y := range lanes {
			if i == 0 {
				build.VMOVDQU(start.Offset(half*ymmBytes), y)
			} else {
				build.VPAND(start.Offset(half*ymmBytes), y, y)
			}
		}
	}
	return lanes
}
