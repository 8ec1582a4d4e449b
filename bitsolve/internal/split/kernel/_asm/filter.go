package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// filter pays no heed to groups at first, since the end of each would be a
// mispredicted branch. With four placements to a register:
//
//	for each register of placements, and one more {
//		keep := which have none of the tags
//		marks[register] = kept<<8 + keep
//		store them with those moved to the front; kept += count(keep)
//	}
//	for g, end := range ends {
//		kept, keep := marks[end/4]
//		toEnds[g] = kept + count(the first end%4 bits of keep)
//	}
func (g generator) filter() {
	g.begin("Filter", "func(s *scratch, to []Placement, toEnds []uint32, from []Placement, ends []uint32, tags uint64) int")
	marks := address(at(argument("s"), scratchArray("marks").offset))
	to, from := sliceBase("to"), sliceBase("from")
	limit := address(indexed(from, sliceLen("from"), 8).Offset(1))
	compress := g.compressor(g.broadcast(build.VPBROADCASTQ, argument("tags")))

	kept, mark := zero(), address(at(marks, 0))
	while("register", from, limit, func() {
		placements, both := g.register(), build.GP32()
		fetchAhead(at(from, 0), indexed(to, kept, 8), forward)
		g.move(at(from, 0), placements)
		keep := compress(placements).As32()
		g.move(placements, indexed(to, kept, 8))
		build.RORXL(operand.U8(32-8), kept.As32(), both)
		build.ADDL(keep, both)
		build.MOVL(both, at(mark, 0))
		build.POPCNTL(keep, keep)
		build.ADDL(keep, kept.As32())
		build.ADDQ(operand.U8(4), mark)
		build.ADDQ(operand.U8(g.registerBytes()), from)
	})

	perRegister := g.registerBytes() / sizeOf("Placement")
	// keptBefore turns a position in from into one in to.
	keptBefore := func(position reg.GPVirtual) reg.GPVirtual {
		within, keep := build.GP32(), build.GP32()
		build.MOVL(position.As32(), within)
		build.ANDL(operand.U8(perRegister-1), within)
		build.SHRL(operand.U8(bits.Len(uint(perRegister-1))), position.As32())
		build.MOVL(indexed(marks, position, 4), position.As32())
		build.BZHIL(within, position.As32(), keep)
		build.POPCNTL(keep, keep)
		build.SHRL(operand.U8(8), position.As32())
		build.ADDL(keep, position.As32())
		return position
	}
	toEnds, ends, groups, group := sliceBase("toEnds"), sliceBase("ends"), sliceLen("ends"), zero()
	while("group", group, groups, func() {
		position := build.GP64()
		build.MOVL(indexed(ends, group, 4), position.As32())
		build.MOVL(keptBefore(position).As32(), indexed(toEnds, group, 4))
		build.INCQ(group)
	})
	build.Store(keptBefore(sliceLen("from").(reg.GPVirtual)), build.ReturnIndex(0))
	end()
}
