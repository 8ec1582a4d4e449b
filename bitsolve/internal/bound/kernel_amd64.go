//go:build !purego

package bound

import "golang.org/x/sys/cpu"

// kernels returns those that this CPU can run, the fastest last.
func kernels() []kernel {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		return []kernel{goKernel, {fillBasesInAVX2, roundInAVX2}}
	}
	return []kernel{goKernel}
}

//nolint:unused // The assembly reads it.
var laneMasks = func() (table [1 << lanes][lanes]int32) {
	for mask := range table {
		for lane := range lanes {
			table[mask][lane] = -int32(mask >> lane & 1)
		}
	}
	return table
}()

//go:noescape
func fillBasesInAVX2(s *scaler)

// roundInAVX2 is roundInGo, but for rounding.
//
//go:noescape
func roundInAVX2(s *scaler, momentum float32)
