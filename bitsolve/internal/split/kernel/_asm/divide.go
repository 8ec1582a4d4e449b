package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (g generator) join() {
	orders := wordOrders("chosenLast", 0, 1)
	g.divide("Divide", true, orders)
	g.divide("Spare", false, orders)
	g.unpack()
	g.slice()
	nonZero := nonZeroFirst()
	g.findHits(nonZero)
	g.listPairs(nonZero)
	g.indexPairs()
}

// wordOrders defines a permutation for each choice among four words. It puts first the words whose bit in the
// choice has one value, and then those where it has the other.
func wordOrders(name string, values ...int) operand.Mem {
	var orders []uint64
	for chosen := range 16 {
		for _, wanted := range values {
			for i := range uint64(4) {
				if chosen>>i&1 == wanted {
					orders = append(orders, 2*i|(2*i+1)<<32)
				}
			}
		}
	}
	return constant(name, orders...)
}

// divide chooses the users of a diagonal and leaves the others in the list, or else it chooses the others
// and leaves the list as it is:
//
//	fill the slack of the list with words that will not be chosen
//	for each register of words {
//		put the chosen ones last
//		store it so that it ends where the chosen ones so far begin, in room
//		if the users are chosen { store it where the other ones so far end, in the list }
//	}
func (g generator) divide(name string, users bool, orders operand.Mem) {
	g.begin(name, "func(list, room []Word, diagonal uint) int")
	from, bit := sliceBase("list"), zero()
	limit, lastOfRoom := address(indexed(from, sliceLen("list"), 8)), address(indexed(sliceBase("room"), sliceLen("room"), 8).Offset(-ymmBytes))
	build.BTSQ(argument("diagonal"), bit)
	diagonal, wanted, unwanted := g.broadcast(build.VPBROADCASTQ, bit), g.zeroed(), g.zeroed()
	if users {
		wanted = diagonal
	} else {
		unwanted = diagonal
	}
	registers := kernelConstant("Slack") * sizeOf("Word") / ymmBytes
	for i := range registers {
		g.move(unwanted, at(limit, i*ymmBytes))
	}

	table, back := address(orders), zero() // back is minus the number chosen
	while("registers", from, limit, func() {
		words, chosen := make([]reg.VecVirtual, registers), make([]reg.GPVirtual, registers)
		for i := range words {
			order, offset := build.YMM(), build.GP64()
			words[i], chosen[i] = build.YMM(), build.GP64()
			g.move(at(from, i*ymmBytes), words[i])
			build.VPAND(diagonal, words[i], order)
			build.VPCMPEQQ(wanted, order, order)
			build.VMOVMSKPD(order, chosen[i].As32())
			build.RORXL(operand.U8(32-5), chosen[i].As32(), offset.As32())
			g.move(indexed(table, offset, 1), order)
			build.VPERMD(words[i], order, words[i])
			build.POPCNTL(chosen[i].As32(), chosen[i].As32())
		}
		for i := range words {
			g.move(words[i], indexed(lastOfRoom, back, 8))
			if users {
				g.move(words[i], indexed(from, back, 8).Offset(i*ymmBytes))
			}
			build.SUBQ(chosen[i], back)
		}
		build.ADDQ(operand.U8(registers*ymmBytes), from)
	})
	build.NEGQ(back)
	build.Store(back, build.ReturnIndex(0))
	end()
}
