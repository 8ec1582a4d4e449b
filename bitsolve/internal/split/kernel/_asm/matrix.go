package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// fold is scalar: it gains on its Go twin only by checking no bounds.
func fold() {
	begin("fold", "func(dst, src []uint32, edges []Edge, factor uint32)", "is foldGo.")
	dst, src, edge := sliceBase("dst"), sliceBase("src"), sliceBase("edges")
	limit := address(indexed(edge, sliceLen("edges"), 8))
	factor := build.Load(build.Param("factor"), build.GP32())
	while("edge", edge, limit, func() {
		value, to := build.GP64(), build.GP64()
		build.MOVL(at(edge, 0), value.As32())
		build.MOVL(at(edge, 4), to.As32())
		build.MOVL(indexed(src, value, 4), value.As32())
		build.IMULL(factor, value.As32())
		build.ADDL(value.As32(), indexed(dst, to, 4))
		build.ADDQ(operand.U8(8), edge)
	})
	build.RET()
}

// eachEight runs body on every 8 entries of two matrices.
func eachEight(first, second string, body func(first, second operand.Mem)) {
	x, y, length, i := sliceBase(first), sliceBase(second), sliceLen(first), build.GP64()
	build.XORL(i.As32(), i.As32())
	while("eight", i, length, func() {
		body(indexed(x, i, 4), indexed(y, i, 4))
		build.ADDQ(operand.U8(8), i)
	})
}

func or() {
	begin("or", "func(entries []uint32) uint32", "is orGo.")
	union, other, result := zeroed(), build.XMM(), build.GP32()
	eachEight("entries", "entries", func(entries, _ operand.Mem) { build.VPOR(entries, union, union) })
	build.VEXTRACTI128(operand.U8(1), union, other)
	for _, swap := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		build.VPOR(other, union.AsX(), union.AsX())
		build.VPSHUFD(swap, union.AsX(), other)
	}
	build.VPOR(other, union.AsX(), other)
	build.VMOVD(other, result)
	build.Store(result, build.ReturnIndex(0))
	end()
}

func addScaled() {
	begin("addScaled", "func(dst, src []uint32, factor uint32)", "is addScaledGo.")
	factors := build.YMM()
	build.VMOVD(build.Load(build.Param("factor"), build.GP32()), factors.AsX())
	build.VPBROADCASTD(factors.AsX(), factors)
	eachEight("dst", "src", func(dst, src operand.Mem) {
		sums := build.YMM()
		build.VPMULLD(src, factors, sums)
		build.VPADDD(dst, sums, sums)
		build.VMOVDQU(sums, dst)
	})
	end()
}

// dot sums the whole products modulo 2^64 and their high halves exactly; the
// sum of the low halves is what remains.
func dot() {
	begin("dot", "func(x, y []uint32) (high, low uint64)", "is dotGo.")
	wholes, highs := zeroed(), zeroed()
	eachEight("x", "y", func(x, y operand.Mem) {
		for _, load := range []func(...operand.Op){build.VMOVSLDUP, build.VMOVSHDUP} {
			products, other := build.YMM(), build.YMM()
			load(x, products)
			load(y, other)
			build.VPMULUDQ(other, products, products)
			build.VPADDQ(products, wholes, wholes)
			build.VPSRLQ(operand.U8(32), products, products)
			build.VPADDQ(products, highs, highs)
		}
	})
	high, low := sumOfFour(highs), sumOfFour(wholes)
	build.Store(high, build.Return("high"))
	build.SHLQ(operand.U8(32), high)
	build.SUBQ(high, low)
	build.Store(low, build.Return("low"))
	end()
}

func sumOfFour(y reg.VecVirtual) reg.GPVirtual {
	x, upper, sum := build.XMM(), build.XMM(), build.GP64()
	build.VEXTRACTI128(operand.U8(1), y, x)
	build.VPADDQ(y.AsX(), x, x)
	build.VPUNPCKHQDQ(x, x, upper)
	build.VPADDQ(upper, x, x)
	build.VMOVQ(x, sum)
	return sum
}
