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
		body(andEntries(planes, square, 0, 2, 0))
		build.ADDQ(operand.U8(2), square)
	})
}

// andEntries returns the AND of count vectors. Vector i is the one that byte
// offset+i of indexes selects in the array at base + i*stride.
func andEntries(base, indexes reg.Register, offset, count, stride int) vector {
	lanes := newVector()
	for i := range count {
		entry := build.GP64()
		build.MOVBLZX(at(indexes, offset+i), entry.As32())
		build.SHLL(operand.U8(6), entry.As32())
		for half, y := range lanes {
			source := indexed(base, entry, 1).Offset(i*stride + half*ymmBytes)
			if i == 0 {
				build.VMOVDQU(source, y)
			} else {
				build.VPAND(source, y, y)
			}
		}
	}
	return lanes
}
