package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A hitList appends to s.hits and s.places. AVX-512 has an instruction that drops the pieces that are 0.
// AVX2 looks up a permutation.
type hitList struct {
	generator
	s, table reg.Register
	length   reg.GPVirtual
	none     reg.VecVirtual
}

// hitTable defines the constants of a hitList. For AVX2 those are, for each choice of the pieces that are 0, the
// numbers of the others. For AVX-512 they are the numbers of all pieces.
func (g generator) hitTable() operand.Mem {
	pieces := g.registerBytes() / pieceBytes
	if g.registerBytes() > ymmBytes {
		var numbers []uint64
		for piece := uint64(0); piece < uint64(pieces); piece += 2 {
			numbers = append(numbers, piece|(piece+1)<<32)
		}
		return constant("pieceNumbers", numbers...)
	}
	orders := make([]uint64, 1<<pieces)
	for zeros := range orders {
		for piece := pieces - 1; piece >= 0; piece-- {
			if zeros>>piece&1 == 0 {
				orders[zeros] = orders[zeros]<<8 | uint64(piece)
			}
		}
	}
	return constant("nonZeroFirst", orders...)
}

func (g generator) newHitList(s reg.Register, table operand.Mem) hitList {
	return hitList{g, s, address(table), zero(), g.zeroed()}
}

func (h hitList) hit(i reg.Register) operand.Mem {
	return indexed(h.s, i, pieceBytes).Offset(joinArray("hits").offset)
}

func (h hitList) place(i reg.Register) operand.Mem {
	return indexed(h.s, i, pieceBytes).Offset(joinArray("places").offset)
}

// keep appends the pieces of a register that are not 0, and their places. It spoils both registers.
func (h hitList) keep(pieces, places reg.VecVirtual) {
	if h.registerBytes() > ymmBytes {
		h.compress(pieces, places)
	} else {
		h.permute(pieces, func(numbers reg.VecVirtual) { build.VPERMD(places, numbers, numbers) })
	}
}

// keepNumbered is keep for places that count up from a first one, which it does not spoil.
func (h hitList) keepNumbered(pieces, first reg.VecVirtual) {
	if h.registerBytes() > ymmBytes {
		places := h.register()
		h.or(at(h.table, 0), first, places)
		h.compress(pieces, places)
	} else {
		h.permute(pieces, func(numbers reg.VecVirtual) { h.or(first, numbers, numbers) })
	}
}

// compress works in registers, since compressing into memory is very slow on Zen 4.
func (h hitList) compress(pieces, places reg.VecVirtual) {
	nonZero, kept := build.K(), build.GP64()
	build.VPTESTMD(pieces, pieces, nonZero)
	build.VPCOMPRESSD(pieces, nonZero, pieces)
	build.VPCOMPRESSD(places, nonZero, places)
	h.move(pieces, h.hit(h.length))
	h.move(places, h.place(h.length))
	build.KMOVW(nonZero, kept.As32())
	build.POPCNTL(kept.As32(), kept.As32())
	build.ADDQ(kept, h.length)
}

// permute calls toPlaces to turn the numbers of the pieces that it keeps into their places.
func (h hitList) permute(pieces reg.VecVirtual, toPlaces func(numbers reg.VecVirtual)) {
	order, zeros := build.YMM(), build.GP64()
	build.VPCMPEQD(h.none, pieces, order)
	build.VMOVMSKPS(order, zeros.As32())
	build.VPMOVZXBD(indexed(h.table, zeros, 8), order)
	build.VPERMD(pieces, order, pieces)
	h.move(pieces, h.hit(h.length))
	toPlaces(order)
	h.move(order, h.place(h.length))
	build.POPCNTL(zeros.As32(), zeros.As32())
	build.NEGQ(zeros)
	build.LEAQ(indexed(h.length, zeros, 1).Offset(ymmBytes/pieceBytes), h.length)
}
