package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// merge is one loop, since the lists are short and the end of an inner one would be a mispredicted branch:
//
//	for each upper half and each register of lower halves {
//		store the sums of their codes, with those that share no diagonal moved to the front
//	}
func (g generator) merge() {
	orders := wordOrders("chosenFirst", 1, 0)
	g.begin("Merge", "func(found []uint64, uppers, lowers *Halves) int")
	load := func(halves, name string, word int) reg.Register {
		r := argument(halves)
		offset, _ := field("Halves", name)
		build.MOVQ(at(r, offset+8*word), r)
		return r
	}
	const start, length = 0, 1 // the words of a slice
	upperDiagonals, upperCodes, uppers := load("uppers", "Diagonals", start), load("uppers", "Codes", start), load("uppers", "Diagonals", length)
	lowerDiagonals, lowerCodes, lowers := load("lowers", "Diagonals", start), load("lowers", "Codes", start), load("lowers", "Diagonals", length)
	found, table, none, kept, i, j, first := sliceBase("found"), address(orders), g.zeroed(), zero(), zero(), zero(), zero()
	while("pairs", i, uppers, func() {
		order, codes, fit, offset := build.YMM(), build.YMM(), build.GP64(), build.GP64()
		build.VPBROADCASTQ(indexed(upperDiagonals, i, 8), order)
		build.VPBROADCASTQ(indexed(upperCodes, i, 8), codes)
		g.and(indexed(lowerDiagonals, j, 8), order, order)
		build.VPADDQ(indexed(lowerCodes, j, 8), codes, codes)
		build.VPCMPEQQ(none, order, order)
		build.VMOVMSKPD(order, fit.As32())
		build.RORXL(operand.U8(32-5), fit.As32(), offset.As32())
		g.move(indexed(table, offset, 1), order)
		build.VPERMD(codes, order, codes)
		g.move(codes, indexed(found, kept, 8))
		build.POPCNTL(fit.As32(), fit.As32())
		build.ADDQ(fit, kept)

		build.ADDQ(operand.U8(kernelConstant("MergeStep")), j)
		build.CMPQ(j, lowers)
		build.CMOVQCC(first, j)
		build.SBBQ(operand.I8(-1), i)
	})
	build.Store(kept, build.ReturnIndex(0))
	end()
}
