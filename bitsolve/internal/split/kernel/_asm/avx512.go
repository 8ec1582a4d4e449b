package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// avx512 holds a vector in one register. It uses the extensions F, BW and DQ.
type avx512 struct{}

// VPTERNLOG takes a function as its value on these three, which stand for its
// operands from the last, which is also the result, to the first.
const last, middle, first = 0xf0, 0xcc, 0xaa

func (avx512) registerBytes() int                    { return 64 }
func (avx512) register() reg.VecVirtual              { return build.ZMM() }
func (avx512) move(from, to operand.Op)              { build.VMOVDQU64(from, to) }
func (avx512) and(x, y, result operand.Op)           { build.VPANDQ(x, y, result) }
func (avx512) andNot(x, inverted, result operand.Op) { build.VPANDNQ(x, inverted, result) }
func (avx512) or(x, y, result operand.Op)            { build.VPORQ(x, y, result) }
func (avx512) xor(x, y, result operand.Op)           { build.VPXORQ(x, y, result) }

func (avx512) keep(constant operand.Mem) operand.Op { return loadZMM(constant) }

func loadZMM(from operand.Mem) reg.VecVirtual {
	r := build.ZMM()
	build.VMOVDQU64(from, r)
	return r
}

func (avx512) andOf(count int, source func(i int) operand.Mem) vector {
	r := loadZMM(source(0))
	for i := 1; i+1 < count; i += 2 {
		second := loadZMM(source(i))
		build.VPTERNLOGQ(operand.U8(first&middle&last), source(i+1), second, r)
	}
	if count%2 == 0 {
		build.VPANDQ(source(count-1), r, r)
	}
	return vector{r}
}

func (avx512) addBits(sum vector, input func(int) vector) vector {
	x, y := input(0)[0], input(1)[0]
	build.VPTERNLOGQ(operand.U8(first^middle^last), x, y, sum[0])
	build.VPTERNLOGQ(operand.U8(middle&last|(middle^last)&^first), sum[0], y, x)
	return vector{x}
}

func (avx512) swapBits(x, y reg.VecVirtual, distance operand.U8, mask operand.Op) {
	down, up := build.ZMM(), build.ZMM()
	build.VPSRLD(distance, x, down)
	if distance == 1 {
		build.VPADDW(y, y, up) // more ports add than shift
	} else {
		build.VPSLLD(distance, y, up)
	}
	build.VPTERNLOGQ(operand.U8(middle&first|last&^first), mask, down, y)
	build.VPTERNLOGQ(operand.U8(last&first|middle&^first), mask, up, x)
}

func (avx512) test(x, y vector) {
	common := build.K()
	build.VPTESTMQ(x[0], y[0], common)
	build.KORTESTB(common, common)
}

func (avx512) testTopBits(x reg.VecVirtual) {
	top := build.K()
	build.VPMOVB2M(x, top)
	build.KORTESTQ(top, top)
}

func (avx512) transposeBytes(source reg.Register, stride int, visit func(int, reg.VecVirtual)) {
	rows := make([]reg.VecVirtual, 16)
	for i := range rows {
		rows[i] = build.ZMM()
		build.VBROADCASTI32X4(at(source, i*stride), rows[i])
		for quarter := 1; quarter < 4; quarter++ {
			build.VINSERTI32X4(operand.U8(quarter), at(source, (i+16*quarter)*stride), rows[i], rows[i])
		}
	}
	for i, r := range interleave(rows, build.ZMM(), build.VPUNPCKLBW, build.VPUNPCKHBW) {
		visit(i, r)
	}
}

// compressor compresses into a register, since into memory is very slow on Zen 4.
func (avx512) compressor(tags reg.VecVirtual) func(reg.VecVirtual) reg.GPVirtual {
	return func(placements reg.VecVirtual) reg.GPVirtual {
		untagged, keep := build.K(), build.GP64()
		build.VPTESTNMQ(tags, placements, untagged)
		build.VPCOMPRESSQ(placements, untagged, placements)
		build.KMOVB(untagged, keep.As32())
		return keep
	}
}

func (avx512) orBoth(x, y, union reg.VecVirtual) {
	build.VPTERNLOGQ(operand.U8(first|middle|last), x, y, union)
}

func (avx512) orAnd(x, y, union reg.VecVirtual) {
	build.VPTERNLOGQ(operand.U8(first&middle|last), x, y, union)
}
