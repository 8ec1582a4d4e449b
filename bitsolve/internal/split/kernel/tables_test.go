package kernel

import (
	"testing"
	"unsafe"
)

// The generator works these offsets out for itself.
func TestLayoutOfTables(t *testing.T) {
	var tables Tables
	got := [...]uintptr{
		unsafe.Offsetof(tables.fits), unsafe.Offsetof(tables.zeroWords), unsafe.Offsetof(tables.hits),
		unsafe.Offsetof(tables.byteCounts), unsafe.Offsetof(tables.noCounts), unsafe.Offsetof(tables.pending),
	}
	if want := [...]uintptr{98304, 106496, 106688, 108800, 112896, 113024}; got != want {
		t.Errorf("offsets %v, want %v: change _asm/main.go to match", got, want)
	}
}
