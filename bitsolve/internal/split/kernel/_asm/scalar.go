package main

import (
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func indexed(base, index reg.Register, scale uint8) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale}
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func sliceBase(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

func sliceLen(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

func address(m operand.Mem) reg.GPVirtual {
	r := build.GP64()
	build.LEAQ(m, r)
	return r
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

// constant defines read-only data.
func constant(name string, words ...uint64) operand.Mem {
	m := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, word := range words {
		build.DATA(8*i, operand.U64(word))
	}
	return m
}

// repeated defines a register's worth of one byte.
func (g generator) repeated(name string, value uint64) operand.Mem {
	return constant(name, slices.Repeat([]uint64{value * 0x0101010101010101}, g.registerBytes()/8)...)
}

var labels = map[string]int{}

// newLabel numbers a name, so that one piece of code can be generated several times.
func newLabel(name string) string {
	labels[name]++
	return fmt.Sprint(name, labels[name])
}

// alignedLabel starts a loop at a multiple of 32 bytes. Skylake decodes a jump afresh each
// time if it crosses one, and this keeps that from depending on the code before the loop.
func alignedLabel(label string) {
	build.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(32)}})
	build.Label(label)
}

// while runs body as long as cursor is below limit; body advances cursor.
func while(name string, cursor, limit operand.Op, body func()) {
	label, compare := newLabel(name), build.CMPQ
	if operand.IsR32(cursor) {
		compare = build.CMPL
	}
	compare(cursor, limit)
	build.JAE(operand.LabelRef(label + "Done"))
	alignedLabel(label)
	body()
	compare(cursor, limit)
	build.JB(operand.LabelRef(label))
	build.Label(label + "Done")
}

// rarely runs body if the zero flag is clear. To keep that out of the way, its code is
// generated when the result is called.
func rarely(name string, body func()) (outOfLine func()) {
	label := newLabel(name)
	build.JNZ(operand.LabelRef(label))
	build.Label(label + "Done")
	return func() {
		build.Label(label)
		body()
		build.JMP(operand.LabelRef(label + "Done"))
	}
}

// A direction is the way in which a loop moves through memory.
type direction int

const forward, backward direction = 1, -1

// fetchAhead starts to fetch what a copying loop will soon read, and what it will soon write. Intel's CPUs
// are late to fetch either from the second-level cache by themselves. A fetch past the end does no harm.
func fetchAhead(source, target operand.Mem, writing direction) {
	build.PREFETCHT0(source.Offset(1024))
	build.PREFETCHT0(target.Offset(512 * int(writing)))
}
