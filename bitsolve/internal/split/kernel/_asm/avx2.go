package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx2 holds a vector in two registers, and has only 16.
type avx2 struct{}

const ymmBytes = 32

func (avx2) registerBytes() int                    { return ymmBytes }
func (avx2) register() reg.VecVirtual              { return build.YMM() }
func (avx2) move(from, to operand.Op)              { build.VMOVDQU(from, to) }
func (avx2) and(x, y, result operand.Op)           { build.VPAND(x, y, result) }
func (avx2) andNot(x, inverted, result operand.Op) { build.VPANDN(x, inverted, result) }
func (avx2) or(x, y, result operand.Op)            { build.VPOR(x, y, result) }
func (avx2) xor(x, y, result operand.Op)           { build.VPXOR(x, y, result) }
func (avx2) keep(constant operand.Mem) operand.Op  { return constant }

func (avx2) andOf(count int, source func(i int) operand.Mem) vector {
	v := vector{build.YMM(), build.YMM()}
	for i := range count {
		from := source(i)
		for half, r := range v {
			if i == 0 {
				build.VMOVDQU(from.Offset(half*ymmBytes), r)
			} else {
				build.VPAND(from.Offset(half*ymmBytes), r, r)
			}
		}
	}
	return v
}

// addBits takes one input at a time, to keep few registers live.
func (avx2) addBits(sum vector, input func(int) vector) vector {
	carry := vector{build.YMM(), build.YMM()}
	for half, x := range input(0) {
		build.VPAND(x, sum[half], carry[half])
		build.VPXOR(x, sum[half], sum[half])
	}
	for half, y := range input(1) {
		build.VPXOR(y, sum[half], sum[half])
		build.VPANDN(y, sum[half], y)
		build.VPOR(y, carry[half], carry[half])
	}
	return carry
}

func (avx2) swapBits(x, y reg.VecVirtual, distance operand.U8, mask operand.Op) {
	if distance == 16 {
		swapHalves(x, y)
		return
	}
	difference := build.YMM()
	build.VPSRLW(distance, x, difference)
	build.VPXOR(y, difference, difference)
	build.VPAND(mask, difference, difference)
	build.VPXOR(difference, y, y)
	build.VPSLLW(distance, difference, difference)
	build.VPXOR(difference, x, x)
}

// swapHalves exchanges the high half of each 32 bits of x with the low half of those of y.
func swapHalves(x, y reg.VecVirtual) {
	down, up := build.YMM(), build.YMM()
	build.VPSRLD(operand.U8(16), x, down)
	build.VPSLLD(operand.U8(16), y, up)
	build.VPBLENDW(operand.U8(0b10101010), up, x, x)
	build.VPBLENDW(operand.U8(0b01010101), down, y, y)
}

func (avx2) test(x, y vector) {
	first, second := build.YMM(), build.YMM()
	build.VPAND(x[0], y[0], first)
	build.VPAND(x[1], y[1], second)
	build.VPOR(second, first, first)
	build.VPTEST(first, first)
}

func (avx2) testTopBits(x reg.VecVirtual) {
	top := build.GP32()
	build.VPMOVMSKB(x, top)
	build.TESTL(top, top)
}

// transposeBytes first joins the bytes of two places into words. The last eight of
// those wait on the stack.
func (avx2) transposeBytes(source reg.Register, stride int, visit func(int, reg.VecVirtual)) {
	waiting := address(build.AllocLocal(9 * ymmBytes).Offset(ymmBytes - 1))
	build.ANDQ(operand.I8(-ymmBytes), waiting)
	load := func(place int) reg.VecVirtual {
		r := build.YMM()
		build.VBROADCASTI128(at(source, place*stride), r)
		build.VINSERTI128(operand.U8(1), at(source, (place+16)*stride), r, r)
		return r
	}
	words := make([]reg.VecVirtual, 8)
	for i := range words {
		first, second := load(2*i), load(2*i+1)
		words[i] = build.YMM()
		build.VPUNPCKLBW(second, first, words[i])
		build.VPUNPCKHBW(second, first, first)
		build.VMOVDQU(first, at(waiting, i*ymmBytes))
	}
	for i, r := range interleave(words, build.YMM(), build.VPUNPCKLWD, build.VPUNPCKHWD) {
		visit(i, r)
	}
	for i := range words {
		words[i] = build.YMM()
		build.VMOVDQU(at(waiting, i*ymmBytes), words[i])
	}
	for i, r := range interleave(words, build.YMM(), build.VPUNPCKLWD, build.VPUNPCKHWD) {
		visit(8+i, r)
	}
}

// compressor looks up a permutation for each choice of four placements.
func (avx2) compressor(tags reg.VecVirtual) func(reg.VecVirtual) reg.GPVirtual {
	var orders []uint64
	for keep := range 16 {
		var order [4]uint64
		kept := 0
		for i := range uint64(4) {
			if keep>>i&1 != 0 {
				order[kept] = 2*i | (2*i+1)<<32
				kept++
			}
		}
		orders = append(orders, order[:]...)
	}
	keptFirst, none := address(constant("keptFirst", orders...)), build.YMM()
	build.VPXOR(none, none, none)
	return func(placements reg.VecVirtual) reg.GPVirtual {
		order, keep, offset := build.YMM(), build.GP64(), build.GP64()
		build.VPAND(tags, placements, order)
		build.VPCMPEQQ(none, order, order)
		build.VMOVMSKPD(order, keep.As32())
		build.RORXL(operand.U8(32-5), keep.As32(), offset.As32())
		build.VMOVDQU(indexed(keptFirst, offset, 1), order)
		build.VPERMD(placements, order, placements)
		return keep
	}
}

func (avx2) orBoth(x, y, union reg.VecVirtual) {
	build.VPOR(x, union, union)
	build.VPOR(y, union, union)
}

func (avx2) orAnd(x, y, union reg.VecVirtual) {
	both := build.YMM()
	build.VPAND(x, y, both)
	build.VPOR(both, union, union)
}
