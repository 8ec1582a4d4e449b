// Package prefetch asks the CPU to bring memory into its cache, and does not wait for that. Go has no such
// instruction, and an early load is a poor substitute: it holds up all that comes after it.
//
// Nothing is read or written, so an index may be out of range, and no result can depend on a call.
package prefetch

import "unsafe"

// Elements fetches the elements of a slice at some indexes.
func Elements[T any](slice []T, indexes []int) {
	first := unsafe.SliceData(slice)
	fetch(unsafe.Pointer(first), indexes, 0, 8*int(unsafe.Sizeof(*first)), 0)
}

// Bits fetches the bit number origin + stride × index of a set, for each of some indexes.
func Bits(set []uint64, origin, stride int, indexes []int) {
	fetch(unsafe.Pointer(unsafe.SliceData(set)), indexes, origin, stride, 0)
}

// Windows is like Bits, but fetches the eight bytes from each of those bits on. One such window in nine reaches
// into a second line of the cache.
func Windows(set []byte, origin, stride int, indexes []int) {
	fetch(unsafe.Pointer(unsafe.SliceData(set)), indexes, origin, stride, 7)
}
