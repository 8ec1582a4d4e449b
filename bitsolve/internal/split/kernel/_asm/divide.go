package main

import (
	"encoding/binary"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// wordOrders defines a permutation for each choice among the words of a register. It puts first the words whose
// bit in the choice has one value, and then those where it has the other. For AVX2 it has the numbers of pieces,
// and for AVX-512 a byte for the number of each word.
func (g generator) wordOrders(name string, values ...int) operand.Mem {
	words := g.registerBytes() / sizeOf("Word")
	var orders []uint64
	for chosen := range 1 << words {
		var bytes []byte
		for _, wanted := range values {
			for i := range byte(words) {
				if chosen>>i&1 == wanted {
					bytes = append(bytes, i)
				}
			}
		}
		if g.registerBytes() > ymmBytes {
			orders = append(orders, binary.LittleEndian.Uint64(bytes))
			continue
		}
		for _, i := range bytes {
			orders = append(orders, uint64(2*i)|uint64(2*i+1)<<32)
		}
	}
	return constant(name, orders...)
}

// chooseWords puts last the words that have the wanted value on a diagonal, and returns their number.
func (g generator) chooseWords(words, diagonal, wanted reg.VecVirtual, orders reg.Register) reg.GPVirtual {
	order, chosen := g.register(), build.GP64()
	g.and(diagonal, words, order)
	if g.registerBytes() > ymmBytes {
		mask := build.K()
		build.VPCMPEQQ(wanted, order, mask)
		build.KMOVB(mask, chosen.As32())
		build.VPMOVZXBQ(indexed(orders, chosen, 8), order)
		build.VPERMQ(words, order, words)
	} else {
		offset := build.GP64()
		build.VPCMPEQQ(wanted, order, order)
		build.VMOVMSKPD(order, chosen.As32())
		build.RORXL(operand.U8(32-5), chosen.As32(), offset.As32())
		g.move(indexed(orders, offset, 1), order)
		build.VPERMD(words, order, words)
	}
	build.POPCNTL(chosen.As32(), chosen.As32())
	return chosen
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
	from, bit, size := sliceBase("list"), zero(), g.registerBytes()
	limit, lastOfRoom := address(indexed(from, sliceLen("list"), 8)), address(indexed(sliceBase("room"), sliceLen("room"), 8).Offset(-size))
	build.BTSQ(argument("diagonal"), bit)
	diagonal, wanted, unwanted := g.broadcast(build.VPBROADCASTQ, bit), g.zeroed(), g.zeroed()
	if users {
		wanted = diagonal
	} else {
		unwanted = diagonal
	}
	registers := kernelConstant("Slack") * sizeOf("Word") / size
	for i := range registers {
		g.move(unwanted, at(limit, i*size))
	}

	table, back := address(orders), zero() // back is minus the number chosen
	while("registers", from, limit, func() {
		words, chosen := make([]reg.VecVirtual, registers), make([]reg.GPVirtual, registers)
		fetchAhead(at(from, 0), indexed(lastOfRoom, back, 8), backward)
		for i := range words {
			words[i] = g.register()
			g.move(at(from, i*size), words[i])
			chosen[i] = g.chooseWords(words[i], diagonal, wanted, table)
		}
		for i := range words {
			g.move(words[i], indexed(lastOfRoom, back, 8))
			if users {
				g.move(words[i], indexed(from, back, 8).Offset(i*size))
			}
			build.SUBQ(chosen[i], back)
		}
		build.ADDQ(operand.U8(registers*size), from)
	})
	build.NEGQ(back)
	build.Store(back, build.ReturnIndex(0))
	end()
}
