package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// weigh is scalar, since gathers are slow on many CPUs.
func (g generator) weigh() {
	g.begin("Weigh", "func(x, y, z []uint32, links []Link) (high, low uint64)")
	x, y, z, link := sliceBase("x"), sliceBase("y"), sliceBase("z"), sliceBase("links")
	high, low := zero(), zero()
	left := sliceLen("links")
	for _, unrolled := range []int{4, 1} {
		limit := build.GP64()
		build.MOVQ(left, limit)
		build.ANDQ(operand.I8(-unrolled), limit)
		build.SUBQ(limit, left)
		build.LEAQ(indexed(link, limit, 8), limit)
		while("link", link, limit, func() {
			for i := range unrolled {
				product, other, sum := build.GP64(), build.GP64(), build.GP64()
				build.MOVL(at(link, 8*i), product.As32())
				build.MOVL(at(link, 8*i+4), other.As32())
				build.MOVL(indexed(x, product, 4), product.As32())
				build.MOVL(indexed(y, other, 4), sum.As32())
				build.ADDL(indexed(z, other, 4), sum.As32())
				build.IMULQ(sum, product)
				build.ADDQ(product, low)
				build.ADCQ(operand.U8(0), high)
			}
			build.ADDQ(operand.U8(8*unrolled), link)
		})
	}
	build.Store(high, build.Return("high"))
	build.Store(low, build.Return("low"))
	build.RET()
}
