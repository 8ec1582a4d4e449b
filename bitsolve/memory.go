package bitsolve

import "github.com/KimMachineGun/automemlimit/memlimit"

// DefaultMemory returns the budget that counts have unless told otherwise: half of
// the memory of the machine, or of the process's cgroup if that has less.
func DefaultMemory() int64 {
	limit := uint64(0)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := source(); err == nil && (limit == 0 || bytes < limit) {
			limit = bytes
		}
	}
	if limit == 0 {
		return 2 << 30 // a system that does not tell
	}
	return int64(limit / 2)
}
