package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// weigh is scalar, since gathers are slow on many CPUs. Until it nears the end, it fetches links, y and z ahead.
func (g generator) weigh() {
	const ahead = 256 // links
	g.begin("Weigh", "func(x []uint32, y, z []uint16, links []Link) uint64")
	x, y, z, link, total := sliceBase("x"), sliceBase("y"), sliceBase("z"), sliceBase("links"), zero()
	linksEnd := address(indexed(link, sliceLen("links"), 8))
	for _, loop := range []struct{ unrolled, ahead int }{{8, ahead}, {4, 0}, {1, 0}} {
		while("link", link, address(at(linksEnd, -8*max(loop.unrolled-1, loop.ahead))), func() {
			if loop.ahead > 0 {
				later := build.GP64()
				build.PREFETCHT0(at(link, 2*8*loop.ahead))
				build.MOVL(at(link, 8*loop.ahead+4), later.As32())
				build.PREFETCHT0(indexed(y, later, 2))
				build.PREFETCHT0(indexed(z, later, 2))
			}
			for i := range loop.unrolled {
				product, other, sum := build.GP64(), build.GP64(), build.GP64()
				build.MOVL(at(link, 8*i), product.As32())
				build.MOVL(at(link, 8*i+4), other.As32())
				build.MOVL(indexed(x, product, 4), product.As32())
				build.MOVWLZX(indexed(y, other, 2), sum.As32())
				build.MOVWLZX(indexed(z, other, 2), other.As32())
				build.ADDL(other.As32(), sum.As32())
				build.IMULQ(sum, product)
				build.ADDQ(product, total)
			}
			build.ADDQ(operand.U8(8*loop.unrolled), link)
		})
	}
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}

// narrow takes two registers of counts at a time.
func (g generator) narrow() {
	g.begin("Narrow", "func(lower []uint16, counts []uint32) uint32")
	lower, counts, all, mask := sliceBase("lower"), sliceBase("counts"), g.zeroed(), g.pieces(1<<16-1)
	while("counts", counts, address(indexed(counts, sliceLen("counts"), 4)), func() {
		v := g.andOf(1, func(int) operand.Mem { return at(counts, 0) })
		g.orBoth(v[0], v[1], all)
		g.and(mask, v[0], v[0])
		g.and(mask, v[1], v[1])
		build.VPACKUSDW(v[1], v[0], v[0])
		build.VPERMQ(operand.U8(0b11_01_10_00), v[0], v[0])
		g.move(v[0], at(lower, 0))
		build.ADDQ(operand.U8(ymmBytes), lower)
		build.ADDQ(operand.U8(2*ymmBytes), counts)
	})
	half, word, high := build.XMM(), build.GP64(), build.GP64()
	build.VEXTRACTI128(operand.U8(1), all, half)
	build.VPOR(all.AsX(), half, half)
	build.VPSHUFD(operand.U8(0b01_00_11_10), half, all.AsX())
	build.VPOR(all.AsX(), half, half)
	build.VMOVQ(half, word)
	build.RORXQ(operand.U8(32), word, high)
	build.ORL(high.As32(), word.As32())
	build.Store(word.As32(), build.ReturnIndex(0))
	end()
}
