package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const weighSignature = "func(x []uint32, y, z []uint16, links []Link) uint64"

// A linkLoop is the registers of a loop that goes through links.
type linkLoop struct {
	x, link, end reg.Register
	minors       []reg.Register // y, and z if there is one
}

// withAndWithoutZ generates the rest of a function twice. The arguments decide which one runs.
func withAndWithoutZ(body func(l linkLoop)) {
	l, withZ := linkLoop{x: sliceBase("x"), link: sliceBase("links"), minors: []reg.Register{sliceBase("y")}}, newLabel("withZ")
	l.end = address(indexed(l.link, sliceLen("links"), sizeOfLink))
	build.CMPQ(sliceLen("z"), operand.U8(0))
	build.JNE(operand.LabelRef(withZ))
	body(l)
	build.Label(withZ)
	l.minors = append(l.minors, sliceBase("z"))
	body(l)
}

// A Link has its X first, and then its Y.
const sizeOfLink, offsetOfY = 8, 4

// linksInTurn is the number of links that a loop takes at a time, until it nears their end.
const linksInTurn = 16

// run generates a loop that calls many for each turn, and one that takes the last few links singly.
func (l linkLoop) run(many func(), single func(link operand.Mem)) {
	while("turn", l.link, address(at(l.end, -sizeOfLink*(linksInTurn-1))), func() {
		l.fetchAhead()
		many()
		build.ADDQ(operand.U32(sizeOfLink*linksInTurn), l.link)
	})
	while("link", l.link, l.end, func() {
		single(at(l.link, 0))
		build.ADDQ(operand.U8(sizeOfLink), l.link)
	})
}

// singly takes the links of a turn one by one.
func (l linkLoop) singly(single func(link operand.Mem)) {
	for i := range linksInTurn {
		single(at(l.link, sizeOfLink*i))
	}
}

// fetchAhead starts to fetch the links of a later turn, and the minor entries that another one names.
func (l linkLoop) fetchAhead() {
	const ahead = 256 * sizeOfLink
	for line := 0; line < sizeOfLink*linksInTurn; line += sizeOf("Vector") {
		build.PREFETCHT0(at(l.link, 2*ahead+line))
	}
	later := address(at(l.link, ahead))
	build.CMPQ(later, l.end)
	build.CMOVQCC(l.link, later)
	build.MOVL(at(later, offsetOfY), later.As32())
	for _, minor := range l.minors {
		build.PREFETCHT0(indexed(minor, later, 2))
	}
}

// follow returns the entry of x that a link names, and the sum of its minor entries.
func (l linkLoop) follow(link operand.Mem) (entry operand.Mem, sum reg.GPVirtual) {
	x, y, sum := build.GP64(), build.GP64(), build.GP64()
	build.MOVL(link, x.As32())
	build.MOVL(link.Offset(offsetOfY), y.As32())
	build.MOVWLZX(indexed(l.minors[0], y, 2), sum.As32())
	for _, z := range l.minors[1:] {
		build.MOVWLZX(indexed(z, y, 2), y.As32())
		build.ADDL(y.As32(), sum.As32())
	}
	return indexed(l.x, x, 4), sum
}

// weigher returns a function that adds the product of a link to a total.
func (l linkLoop) weigher(total reg.Register) func(link operand.Mem) {
	return func(link operand.Mem) {
		entry, sum := l.follow(link)
		product := build.GP64()
		build.MOVL(entry, product.As32())
		build.IMULQ(sum, product)
		build.ADDQ(product, total)
	}
}

// weigh is scalar, since gathers are slow on many CPUs.
func (g generator) weigh() {
	g.begin("Weigh", weighSignature)
	withAndWithoutZ(func(l linkLoop) {
		total := zero()
		l.run(func() { l.singly(l.weigher(total)) }, l.weigher(total))
		build.Store(total, build.ReturnIndex(0))
		build.RET()
	})
}

// spread is scalar, since several links of a turn may name one entry of x.
func (g generator) spread() {
	g.begin("Spread", "func(x []uint32, y, z []uint16, links []Link, factor uint32)")
	factor := build.Load(build.Param("factor"), build.GP32())
	withAndWithoutZ(func(l linkLoop) {
		single := func(link operand.Mem) {
			entry, sum := l.follow(link)
			build.IMULL(factor, sum.As32())
			build.ADDL(sum.As32(), entry)
		}
		l.run(func() { l.singly(single) }, single)
		build.RET()
	})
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
