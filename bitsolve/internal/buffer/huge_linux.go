package buffer

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// adviseHugePages names only the huge pages that lie wholly within s, so it takes no more memory.
func adviseHugePages[T any](s []T) {
	first := unsafe.SliceData(s)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(first)), uintptr(len(s))*unsafe.Sizeof(*first))
	if skipped := int(-uintptr(unsafe.Pointer(first)) % hugePage); len(bytes) >= skipped+hugePage {
		bytes = bytes[skipped:]
		_ = unix.Madvise(bytes[:len(bytes)/hugePage*hugePage], unix.MADV_HUGEPAGE) // a system without them refuses
	}
}
