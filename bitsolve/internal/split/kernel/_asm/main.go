// Command _asm generates the AVX2 kernels. Each one's comment gives the loop
// that it stands for; portable.go has the same loops in Go.
package main

import (
	"errors"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of kernel.Tables, which TestLayoutOfTables compares with the type.
const (
	maxTables       = 6
	maxScaledTables = 3
	vectorBytes     = 64
	tableBytes      = 256 * vectorBytes
	sieveBatch      = 128
	denseBatch      = 32
	countsBytes     = 64 * 2

	fitsOffset       = maxTables * tableBytes
	zeroWordsOffset  = fitsOffset + sieveBatch*vectorBytes
	hitsOffset       = zeroWordsOffset + sieveBatch + 64
	byteCountsOffset = hitsOffset + sieveBatch*16 + 64
	noCountsOffset   = byteCountsOffset + denseBatch*countsBytes
	pendingOffset    = noCountsOffset + countsBytes
)

const ymmBytes = 32

func main() {
	loadKernelTypes()
	build.ConstraintExpr("!purego")
	fillTable()
	filter()
	dense()
	sieve()
	fold()
	or()
	addScaled()
	dot()
	build.Generate()
}

// loadKernelTypes moves to package kernel, whose types signatures name. It loads the
// portable build, which compiles even when the generated files are missing.
func loadKernelTypes() {
	if err := errors.Join(os.Chdir(".."), os.Setenv("GOFLAGS", "-tags=purego")); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
}

// A vector is a kernel.Vector in two registers.
type vector [2]reg.VecVirtual

func newVector() vector { return vector{build.YMM(), build.YMM()} }

func zeroed() reg.VecVirtual {
	y := build.YMM()
	build.VPXOR(y, y, y)
	return y
}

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

func begin(name, signature, doc string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Doc(name + " " + doc)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// constant defines read-only data.
func constant(name string, words ...uint64) operand.Mem {
	m := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, word := range words {
		build.DATA(8*i, operand.U64(word))
	}
	return m
}

// while runs body as long as cursor is below limit; body advances cursor.
func while(label string, cursor, limit operand.Op, body func()) {
	build.CMPQ(cursor, limit)
	build.JAE(operand.LabelRef(label + "Done"))
	build.Label(label)
	body()
	build.CMPQ(cursor, limit)
	build.JB(operand.LabelRef(label))
	build.Label(label + "Done")
}
