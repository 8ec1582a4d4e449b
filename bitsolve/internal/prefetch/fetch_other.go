//go:build purego || !(amd64 || arm64)

package prefetch

import "unsafe"

// fetch does nothing here, which only costs time.
func fetch(unsafe.Pointer, []int, int, int, int) {}
