package main

import (
	"errors"
	goconstant "go/constant"
	"go/types"
	"log"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/build"
	"golang.org/x/tools/go/packages"
)

var kernelTypes *types.Package

// loadKernelTypes moves to package kernel, and reads its types and constants. It loads
// the portable build, which compiles even when the generated files are missing.
func loadKernelTypes() {
	if err := errors.Join(os.Chdir(".."), os.Setenv("GOFLAGS", "-tags=purego")); err != nil {
		log.Fatal(err)
	}
	build.Package(".")
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, ".")
	if err != nil {
		log.Fatal(err)
	}
	kernelTypes = loaded[0].Types
}

// kernelConstant returns the value of a constant of package kernel.
func kernelConstant(name string) int {
	value, _ := goconstant.Int64Val(kernelTypes.Scope().Lookup(name).(*types.Const).Val())
	return int(value)
}

// kernelType returns a type of package kernel.
func kernelType(name string) types.Type { return kernelTypes.Scope().Lookup(name).Type() }

var sizes = types.SizesFor("gc", "amd64")

func sizeOf(typeName string) int { return int(sizes.Sizeof(kernelType(typeName))) }

// field returns the offset and the type of a field of a struct of package kernel.
func field(typeName, name string) (int, types.Type) {
	found, index, _ := types.LookupFieldOrMethod(kernelType(typeName), false, kernelTypes, name)
	fields := slices.Collect(kernelType(typeName).Underlying().(*types.Struct).Fields())
	return int(sizes.Offsetsof(fields)[index[0]]), found.Type()
}

// An array is the place of an array in the scratch space, in bytes.
type array struct{ offset, stride int }

func scratchArray(name string) array { return arrayOf("scratch", name) }
func joinArray(name string) array    { return arrayOf("joinScratch", name) }

func arrayOf(typeName, name string) array {
	offset, fieldType := field(typeName, name)
	return array{offset, int(sizes.Sizeof(fieldType.Underlying().(*types.Array).Elem()))}
}

// unpacked returns the offset in a joinScratch of a field of its lanes, or of its stream.
func unpacked(side, name string) int {
	outer, _ := field("joinScratch", side)
	inner, _ := field("unpacked", name)
	return outer + inner
}
