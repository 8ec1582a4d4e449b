package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// gathering writes the loops that only CPUs with AVX-512 and fast gathers run. Each does the job of a
// scalar loop, on 16 links or pairs at a time.
type gathering struct {
	generator
	// With these VPERMI2D takes the lower, or the upper, 32 bits of each word in two registers.
	lowerHalves, upperHalves operand.Mem
}

const zmmPieces = 16

func (g generator) gathering() gathering {
	halves := func(name string, first uint64) operand.Mem {
		var numbers []uint64
		for piece := first; piece < 2*zmmPieces; piece += 4 {
			numbers = append(numbers, piece|(piece+2)<<32)
		}
		return constant(name, numbers...)
	}
	return gathering{g, halves("lowerHalves", 0), halves("upperHalves", 1)}
}

func copyOf(r reg.VecVirtual) reg.VecVirtual {
	copied := build.ZMM()
	build.VMOVDQA64(r, copied)
	return copied
}

// choose returns the pieces of two registers that some numbers name.
func choose(numbers reg.VecVirtual, from [2]reg.VecVirtual) reg.VecVirtual {
	chosen := copyOf(numbers)
	build.VPERMI2D(from[1], from[0], chosen)
	return chosen
}

// gather loads the elements that a mask names, and leaves the others 0.
func (g gathering) gather(instruction func(from, mask, to operand.Op), from operand.Mem, mask reg.OpmaskVirtual) reg.VecVirtual {
	spoiled, r := build.K(), g.zeroed()
	build.KMOVW(mask, spoiled)
	instruction(from, spoiled, r)
	return r
}

func maskOf(bits uint32) reg.OpmaskVirtual {
	r, mask := build.GP32(), build.K()
	build.MOVL(operand.U32(bits), r)
	build.KMOVD(r, mask)
	return mask
}

// eachRegisterOf runs body for each 16 of so many pieces, and the rest. It gives a mask of those that are there.
func eachRegisterOf(first reg.Register, count reg.Register, body func(place operand.Mem, present reg.OpmaskVirtual)) {
	next, full := zero(), build.GP32()
	build.MOVL(operand.U32(1<<zmmPieces-1), full)
	while("pieces", next, count, func() {
		left, bits, present := build.GP64(), build.GP32(), build.K()
		build.MOVQ(count, left)
		build.SUBQ(next, left)
		build.BZHIL(left.As32(), full, bits)
		build.CMPQ(left, operand.U8(zmmPieces))
		build.CMOVLCC(full, bits)
		build.KMOVW(bits, present)
		body(indexed(first, next, pieceBytes), present)
		build.ADDQ(operand.U8(zmmPieces), next)
	})
}

// total returns the sum of the words of a register.
func total(words reg.VecVirtual) reg.GPVirtual {
	other, sum := build.ZMM(), build.GP64()
	for distance := 4; distance > 0; distance /= 2 {
		build.VALIGNQ(operand.U8(distance), words, words, other)
		build.VPADDQ(other, words, words)
	}
	build.VMOVQ(words.AsX(), sum)
	return sum
}

// weigh gathers only from x. Links come nearly in the order of Y, so 16 of them usually name entries of y and z
// that are close together, and a permutation picks those out of two registers.
//
//	for each 16 links {
//		window := the first one's Y, rounded down to a multiple of 16
//		if every Y is among the 64 from there on, and those exist { weigh them together } else { one by one }
//	}
//	weigh the last few one by one
func (g gathering) weigh() {
	const window = 64
	g.begin("GatherWeigh", weighSignature)
	lastStart, all, lowerOfPieces := sliceLen("y"), maskOf(1<<zmmPieces-1), maskOf(0x55555555)
	build.SUBQ(operand.U8(window), lastStart)
	lower, upper, outside := loadZMM(g.lowerHalves), loadZMM(g.upperHalves), g.pieces(^uint32(window-1))
	withAndWithoutZ(func(l linkLoop) {
		sum, sums, singly := zero(), g.zeroed(), newLabel("singly")
		l.run(func() {
			links, start := [2]reg.VecVirtual{loadZMM(at(l.link, 0)), loadZMM(at(l.link, 64))}, build.GP64()
			build.MOVL(at(l.link, offsetOfY), start.As32())
			build.ANDL(operand.I8(-16), start.As32())
			build.CMPQ(start, lastStart)
			build.JG(operand.LabelRef(singly))
			ys, starts, far := choose(upper, links), build.ZMM(), build.K()
			build.VPBROADCASTD(start.As32(), starts)
			build.VPSUBD(starts, ys, ys)
			build.VPTESTMD(outside, ys, far)
			build.KORTESTW(far, far)
			build.JNZ(operand.LabelRef(singly))

			var picked []reg.VecVirtual
			for _, minor := range l.minors {
				entries := loadZMM(indexed(minor, start, 2))
				build.VPERMT2W_Z(indexed(minor, start, 2).Offset(64), ys, lowerOfPieces, entries)
				picked = append(picked, entries)
			}
			for _, z := range picked[1:] {
				build.VPADDD(z, picked[0], picked[0])
			}
			addProducts(g.gather(build.VPGATHERDD, indexed(l.x, choose(lower, links), 4), all), picked[0], sums)
			build.Label(singly + "Done")
		}, l.weigher(sum))
		build.ADDQ(total(sums), sum)
		build.Store(sum, build.ReturnIndex(0))
		end()

		build.Label(singly)
		l.singly(l.weigher(sum))
		build.JMP(operand.LabelRef(singly + "Done"))
	})
}

// addProducts multiplies the pieces of two registers, which it spoils, and adds the products to eight sums of 64 bits.
func addProducts(x, y, sums reg.VecVirtual) {
	products := build.ZMM()
	build.VPMULUDQ(x, y, products) // of the lower piece of each word
	build.VPADDQ(products, sums, sums)
	build.VPSRLQ(operand.U8(32), x, x)
	build.VPSRLQ(operand.U8(32), y, y)
	build.VPMULUDQ(x, y, products)
	build.VPADDQ(products, sums, sums)
}

// unpack stores only the keys, since indexPairs gathers the words themselves.
func (g gathering) unpack() {
	g.begin("UnpackKeys", unpackSignature)
	offset, _ := field("unpacked", "keys")
	to, word, shift := argument("to"), sliceBase("words"), g.broadcast(build.VPBROADCASTQ, argument("first"))
	while("words", word, address(indexed(word, sliceLen("words"), 8)), func() {
		keys := loadZMM(at(word, 0))
		build.VPSRLVQ(shift, keys, keys)
		build.VPMOVQD(keys, at(to, offset))
		build.ADDQ(operand.U8(32), to)
		build.ADDQ(operand.U8(64), word)
	})
	end()
}

// indexPairs generates
//
//	for each 16 pairs {
//		gather the two words of each
//		replace it by its index, or by 0 if they share a diagonal
//	}
func (g gathering) indexPairs() {
	g.begin("GatherPairs", indexPairsSignature)
	s, fits, lower, nameMask := argument("s"), zero(), loadZMM(g.lowerHalves), g.pieces(1<<kernelConstant("NameBits")-1)
	first, _ := field("joinScratch", "first")
	diagonals, starts := build.ZMM(), g.zeroed()
	build.VPTERNLOGQ(operand.U8(0xff), starts, starts, diagonals)
	build.VPSLLVQ_BCST(at(s, first), diagonals, diagonals)
	var words [2]reg.Register
	var steps [2]reg.VecVirtual
	for i := range words {
		side := func(name string) operand.Mem {
			offset, _ := field("Side", name)
			return at(s, joinArray("sides").offset+i*joinArray("sides").stride+offset)
		}
		words[i], steps[i] = build.GP64(), build.ZMM()
		build.MOVQ(side("Words"), words[i])
		build.VPBROADCASTD(side("Step"), steps[i])
		build.VPADDD_BCST(side("Start"), starts, starts)
	}
	eachRegisterOf(address(at(s, joinArray("pairs").offset)), argument("pairs"), func(place operand.Mem, present reg.OpmaskVirtual) {
		numbers := [2]reg.VecVirtual{loadZMM(place), build.ZMM()}
		build.VPSRLD(operand.U8(16), numbers[0], numbers[1])
		g.and(nameMask, numbers[0], numbers[0])
		var gathered [2][2]reg.VecVirtual // by side, for the first eight pairs and the others
		var fit [2]reg.OpmaskVirtual
		for half := range 2 {
			shared := build.ZMM()
			for side, r := range numbers {
				if half == 1 {
					build.VALIGNQ(operand.U8(4), r, r, r)
				}
				gathered[side][half] = g.gather(build.VPGATHERDQ, indexed(words[side], r.AsY(), 8), present)
			}
			g.and(gathered[0][half], gathered[1][half], shared)
			fit[half] = build.K()
			build.VPTESTNMQ(diagonals, shared, present, fit[half])
			if half == 0 {
				build.KSHIFTRW(operand.U8(8), present, present)
			}
		}
		build.KUNPCKBW(fit[0], fit[1], fit[0])
		var parts [2]reg.VecVirtual
		for side := range parts {
			parts[side] = choose(lower, gathered[side])
			g.and(nameMask, parts[side], parts[side])
			build.VPMULLD(steps[side], parts[side], parts[side])
		}
		build.VPADDD(parts[0], parts[1], parts[0])
		build.VPADDD_Z(starts, parts[0], fit[0], parts[0])
		g.move(parts[0], place)
		count := build.GP64()
		build.KMOVW(fit[0], count.As32())
		build.POPCNTL(count.As32(), count.As32())
		build.ADDQ(count, fits)
	})
	build.Store(fits, build.ReturnIndex(0))
	end()
}

// addWeights gathers 32 bits that end with each narrow weight. It leaves out the index 0, so it reads nothing
// before the first weight or after the last.
func (g gathering) addWeights() {
	g.begin("GatherWeights", addWeightsSignature)
	narrow, wide, narrowSums, sums := sliceBase("narrow"), sliceBase("wide"), g.zeroed(), g.zeroed()
	heavyMark := g.pieces(uint32(kernelConstant("Heavy")))
	var addHeavy func()
	eachRegisterOf(sliceBase("indexes"), sliceLen("indexes"), func(place operand.Mem, present reg.OpmaskVirtual) {
		indexes, heavy := loadZMM(place), build.K()
		build.VPTESTMD(indexes, indexes, present, present)
		weights := g.gather(build.VPGATHERDD, indexed(narrow, indexes, 2).Offset(-2), present)
		build.VPSRLD(operand.U8(16), weights, weights)
		build.VPCMPEQD(heavyMark, weights, heavy)
		build.KORTESTW(heavy, heavy)
		addHeavy = rarely("heavy", func() {
			build.VPXORD(weights, weights, heavy, weights)
			for range 2 {
				build.VPADDQ(g.gather(build.VPGATHERDQ, indexed(wide, indexes.AsY(), 8), heavy), sums, sums)
				build.KSHIFTRW(operand.U8(8), heavy, heavy)
				build.VALIGNQ(operand.U8(4), indexes, indexes, indexes)
			}
		})
		build.VPADDD(weights, narrowSums, narrowSums)
	})
	addProducts(narrowSums, g.pieces(1), sums)
	build.Store(total(sums), build.ReturnIndex(0))
	end()
	addHeavy()
}
