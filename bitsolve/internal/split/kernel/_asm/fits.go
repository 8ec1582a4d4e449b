package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// indexPairs is scalar, since gathers are slow on many CPUs. It has time to fetch half of the weights.
//
//	for i, pair := range pairs { pairs[i] = the sum of their offsets, or 0 if their rests share a diagonal }
func (g generator) indexPairs() {
	g.begin("IndexPairs", indexPairsSignature)
	s, narrow, fits, nowhere := argument("s"), sliceBase("narrow"), zero(), zero()
	pair := address(at(s, joinArray("pairs").offset))
	for _, unrolled := range []int{4, 1} {
		limit := address(indexed(s, argument("pairs"), 4).Offset(joinArray("pairs").offset - 4*(unrolled-1)))
		while("pairs", pair, limit, func() {
			for i := range unrolled {
				lane, streamed, wide, shared := build.GP64(), build.GP64(), build.GP64(), build.GP32()
				index := wide.As32()
				build.MOVL(at(pair, 4*i), streamed.As32())
				build.MOVWLZX(streamed.As16(), lane.As32())
				build.SHRL(operand.U8(16), streamed.As32())
				build.MOVL(indexed(s, lane, 4).Offset(unpacked("lanes", "offsets")), index)
				build.ADDL(indexed(s, streamed, 4).Offset(unpacked("stream", "offsets")), index)
				build.MOVL(indexed(s, lane, 4).Offset(unpacked("lanes", "rests")), shared)
				build.ANDL(indexed(s, streamed, 4).Offset(unpacked("stream", "rests")), shared)
				build.CMPL(shared, operand.U8(1))
				build.CMOVLCC(nowhere.As32(), index)
				build.ADCQ(operand.U8(0), fits)
				build.MOVL(index, at(pair, 4*i))
				if i%2 == 0 {
					build.PREFETCHT0(indexed(narrow, wide, 2))
				}
			}
			build.ADDQ(operand.U8(4*unrolled), pair)
		})
	}
	build.Store(fits, build.ReturnIndex(0))
	build.RET()
}

// addWeights generates
//
//	for each index { sum += narrow[index], or wide[index] if that is Heavy }
func (g generator) addWeights() {
	g.begin("AddWeights", addWeightsSignature)
	index, narrow, wide, sum := sliceBase("indexes"), sliceBase("narrow"), sliceBase("wide"), zero()
	last := address(indexed(index, sliceLen("indexes"), 4))
	var outOfLine []func()
	for _, unrolled := range []int{4, 1} {
		while("indexes", index, address(at(last, -4*(unrolled-1))), func() {
			for i := range unrolled {
				place, weight, heavy := build.GP64(), build.GP64(), newLabel("heavy")
				build.MOVL(at(index, 4*i), place.As32())
				build.MOVWLZX(indexed(narrow, place, 2), weight.As32())
				build.CMPL(weight.As32(), operand.U32(kernelConstant("Heavy")))
				build.JE(operand.LabelRef(heavy))
				build.Label(heavy + "Done")
				build.ADDQ(weight, sum)
				outOfLine = append(outOfLine, func() {
					build.Label(heavy)
					build.MOVQ(indexed(wide, place, 8), weight)
					build.JMP(operand.LabelRef(heavy + "Done"))
				})
			}
			build.ADDQ(operand.U8(4*unrolled), index)
		})
	}
	build.Store(sum, build.ReturnIndex(0))
	build.RET()
	for _, generate := range outOfLine {
		generate()
	}
}
