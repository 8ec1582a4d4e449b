// Command _asm generates the x86 kernels. The loops are the same for AVX2 and AVX-512,
// and each one's comment gives it in outline; avx2.go and avx512.go have the
// instructions that differ.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// instructions is what the loops need of an instruction set.
type instructions interface {
	registerBytes() int
	register() reg.VecVirtual
	move(from, to operand.Op)
	// The operations take the order of Go's assembler: the result is last.
	and(x, y, result operand.Op)
	andNot(x, inverted, result operand.Op)
	or(x, y, result operand.Op)
	xor(x, y, result operand.Op)
	orBoth(x, y, union reg.VecVirtual)
	// orAnd adds the bits that x and y share to union.
	orAnd(x, y, union reg.VecVirtual)

	// andOf returns the AND of some Vectors in memory.
	andOf(count int, source func(i int) operand.Mem) vector
	// addBits adds input(0) and input(1) to the bit counter sum, and returns the carry.
	addBits(sum vector, input func(i int) vector) vector
	// swapBits exchanges the bits of y under a mask with those of x just above it.
	swapBits(x, y reg.VecVirtual, distance operand.U8, mask operand.Op)
	// keep makes a constant in memory an operand for a whole loop.
	keep(constant operand.Mem) operand.Op
	// test clears the zero flag if x and y have a bit in common.
	test(x, y vector)
	// testTopBits clears the zero flag if a byte of x is over 127.
	testTopBits(x reg.VecVirtual)
	// transposeBytes loads 16 bytes from each of registerBytes places, a stride apart,
	// and visits a register for each of the 16 in turn.
	transposeBytes(source reg.Register, stride int, visit func(i int, bytes reg.VecVirtual))
	// compressor returns a function that moves the placements with none of the tags to
	// the front of a register, and returns a bit for each one that it kept.
	compressor(tags reg.VecVirtual) func(placements reg.VecVirtual) reg.GPVirtual
}

// A vector is the registers that hold a kernel.Vector.
type vector []reg.VecVirtual

// A generator writes the loops for one instruction set.
type generator struct {
	instructions
	name string
}

func main() {
	name := flag.String("set", "", "avx2 or avx512")
	loadKernelTypes() // first, since avo creates its files as it parses the flags
	flag.Parse()
	set, known := map[string]instructions{"avx2": avx2{}, "avx512": avx512{}}[*name]
	if !known {
		log.Fatalf("there is no instruction set %q", *name)
	}
	build.ConstraintExpr("!purego")
	g := generator{set, *name}
	g.fillTables()
	g.filter()
	g.count()
	g.addCounts()
	g.drain()
	orders, hitTable := g.wordOrders("chosenLast", 0, 1), g.hitTable()
	g.divide("Divide", true, orders)
	g.divide("Spare", false, orders)
	g.slice()
	g.findHits("FindHits", hitTable, everyOtherWeight)
	g.listPairs(hitTable)
	if *name == "avx2" { // CPUs with AVX-512 run these loops too
		g.narrow()
		g.merge()
		g.unpack()
		g.indexPairs()
		g.addWeights()
		g.weigh()
		g.spread()
	} else {
		gathering := g.gathering()
		gathering.weigh()
		gathering.unpack()
		g.findHits("FindHitsToGather", hitTable, everyWeight)
		gathering.indexPairs()
		gathering.addWeights()
	}
	build.Generate()
}

// begin starts a function. Type loops in package kernel says what each one does.
func (g generator) begin(name, signature string) {
	build.TEXT(g.name+name, 0, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func (g generator) zeroed() reg.VecVirtual {
	r := g.register()
	g.xor(r, r, r)
	return r
}

// eachRegister makes a vector.
func (g generator) eachRegister(part func(i, offset int) reg.VecVirtual) (v vector) {
	for offset := 0; offset < sizeOf("Vector"); offset += g.registerBytes() {
		v = append(v, part(len(v), offset))
	}
	return v
}

func (g generator) store(v vector, to operand.Mem) {
	for i, r := range v {
		g.move(r, to.Offset(i*g.registerBytes()))
	}
}

// broadcast returns a register with the low bits of value in each element.
func (g generator) broadcast(instruction func(...operand.Op), value reg.Register) reg.VecVirtual {
	r := g.register()
	build.VMOVQ(value, r.AsX())
	instruction(r.AsX(), r)
	return r
}
