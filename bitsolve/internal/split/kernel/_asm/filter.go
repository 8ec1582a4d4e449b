package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// filter generates
//
//	for each group {
//		for each quad {
//			keep := which of the 4 avoid the diagonal
//			store the quad with those moved to the front; kept += count(keep)
//		}
//		store a quad of padding; round kept up to a quad
//	}
func filter() {
	var shuffles []uint64
	for using := range 16 {
		var order [4]uint64
		kept := 0
		for i := range uint64(4) {
			if using>>i&1 == 0 {
				order[kept] = 2*i | (2*i+1)<<32
				kept++
			}
		}
		shuffles = append(shuffles, order[:]...)
	}
	keptFirst := constant("keptFirst", shuffles...)

	begin("filter", "func(toPlacements []Placement, toDiagonals []uint64, toSizes []uint32, "+
		"placements []Placement, diagonals []uint64, sizes []uint32, diagonal int) int", "is filterGo.")
	toPlacements, toDiagonals, toSize := sliceBase("toPlacements"), sliceBase("toDiagonals"), sliceBase("toSizes")
	placements, diagonals, size := sliceBase("placements"), sliceBase("diagonals"), sliceBase("sizes")
	sizesEnd := address(indexed(size, sliceLen("sizes"), 4))
	shuffleTable := address(keptFirst)

	toSign, shift := build.YMM(), argument("diagonal")
	build.XORQ(operand.U8(63), shift)
	build.VMOVQ(shift, toSign.AsX())
	build.VPBROADCASTQ(toSign.AsX(), toSign)
	padPlacements, padDiagonals := zeroed(), build.YMM()
	build.VPCMPEQQ(padPlacements, padPlacements, padDiagonals)

	read, kept := build.GP64(), build.GP64()
	build.XORL(read.As32(), read.As32())
	build.XORL(kept.As32(), kept.As32())
	while("group", size, sizesEnd, func() {
		groupEnd := build.GP64()
		build.MOVL(at(size, 0), groupEnd.As32())
		build.ADDQ(read, groupEnd)
		build.MOVL(kept.As32(), at(toSize, 0))
		while("quad", read, groupEnd, func() {
			quad, order, using, dropped := build.YMM(), build.YMM(), build.GP64(), build.GP64()
			build.VMOVDQU(indexed(diagonals, read, 8), quad)
			build.VPSLLVQ(toSign, quad, order)
			build.VMOVMSKPD(order, using.As32())
			build.POPCNTL(using.As32(), dropped.As32())
			build.SHLL(operand.U8(5), using.As32())
			build.VMOVDQU(indexed(shuffleTable, using, 1), order)
			build.VPERMD(quad, order, quad)
			build.VMOVDQU(quad, indexed(toDiagonals, kept, 8))
			build.VPERMD(indexed(placements, read, 8), order, quad)
			build.VMOVDQU(quad, indexed(toPlacements, kept, 8))
			build.ADDQ(operand.U8(4), kept)
			build.SUBQ(dropped, kept)
			build.ADDQ(operand.U8(4), read)
		})
		build.VMOVDQU(padDiagonals, indexed(toDiagonals, kept, 8))
		build.VMOVDQU(padPlacements, indexed(toPlacements, kept, 8))
		build.ADDQ(operand.U8(3), kept)
		build.ANDQ(operand.I8(-4), kept)
		length := build.GP32()
		build.MOVL(kept.As32(), length)
		build.SUBL(at(toSize, 0), length)
		build.MOVL(length, at(toSize, 0))
		build.ADDQ(operand.U8(4), size)
		build.ADDQ(operand.U8(4), toSize)
	})
	build.Store(kept, build.ReturnIndex(0))
	end()
}
