//go:build unix

package kernel

import (
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

// guarded returns a copy of s that ends where an unreadable page begins, so that
// assembly which runs past the end crashes the test.
func guarded[T any](t *testing.T, s []T) []T {
	t.Helper()
	page, size := os.Getpagesize(), len(s)*int(unsafe.Sizeof(s[0]))
	end := (size/page + 1) * page
	memory, err := unix.Mmap(-1, 0, end+page, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = unix.Munmap(memory) })
	if err := unix.Mprotect(memory[end:], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	copied := unsafe.Slice((*T)(unsafe.Pointer(&memory[end-size])), len(s))
	copy(copied, s)
	return copied
}

// guardedBefore returns zeros that begin where an unreadable page ends.
func guardedBefore[T any](t *testing.T, length int) []T {
	t.Helper()
	var element T
	page := os.Getpagesize()
	pages := guarded(t, make([]byte, (2+length*int(unsafe.Sizeof(element))/page)*page))
	if err := unix.Mprotect(pages[:page], unix.PROT_NONE); err != nil {
		t.Fatal(err)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&pages[page])), length)
}
