package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// merge has one loop for a match, since the lists are short and the end of an inner one would be a mispredicted branch:
//
//	for each match, for each upper half and each register of lower halves {
//		store the sums of their codes, with those that share no diagonal moved to the front
//	}
func (g generator) merge() {
	orders := g.wordOrders("chosenFirst", 1, 0)
	g.begin("Merge", "func(found []uint64, uppers, lowers *Halves, matches []Match) int")
	load := func(halves, name string) reg.Register {
		r := argument(halves)
		offset, _ := field("Halves", name)
		build.MOVQ(at(r, offset), r)
		return r
	}
	upperDiagonals, upperCodes := load("uppers", "Diagonals"), load("uppers", "Codes")
	lowerDiagonals, lowerCodes := load("lowers", "Diagonals"), load("lowers", "Codes")
	found, table, none, match := sliceBase("found"), address(orders), g.zeroed(), sliceBase("matches")
	bound := func(name string) operand.Mem {
		offset, _ := field("Match", name)
		return at(match, offset)
	}
	matchesEnd := sliceLen("matches")
	build.IMUL3Q(operand.U8(sizeOf("Match")), matchesEnd, matchesEnd)
	build.ADDQ(match, matchesEnd)
	while("match", match, matchesEnd, func() {
		i, j := build.GP64(), build.GP64()
		build.MOVL(bound("UpperFrom"), i.As32())
		build.MOVL(bound("LowerFrom"), j.As32())
		while("pairs", i.As32(), bound("UpperTo"), func() {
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
			g.move(codes, at(found, 0))
			build.POPCNTL(fit.As32(), fit.As32())
			build.LEAQ(indexed(found, fit, 8), found)

			build.ADDL(operand.U8(kernelConstant("MergeStep")), j.As32())
			build.CMPL(j.As32(), bound("LowerTo"))
			build.CMOVLCC(bound("LowerFrom"), j.As32())
			build.SBBL(operand.I8(-1), i.As32())
		})
		build.ADDQ(operand.U8(sizeOf("Match")), match)
	})
	build.SUBQ(sliceBase("found"), found)
	build.SHRQ(operand.U8(3), found)
	build.Store(found, build.ReturnIndex(0))
	end()
}
