//go:build (amd64 || arm64) && !purego

package prefetch

import "unsafe"

// fetch asks for the byte that has bit number origin + index × stride from base on, for each index,
// and for the byte that is so many beyond it.
//
//go:noescape
func fetch(base unsafe.Pointer, indexes []int, origin, stride, beyond int)
