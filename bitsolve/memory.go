package bitsolve

import "example.com/nqueens/bitsolve/internal/host"

// DefaultMemory returns the budget that counts have unless told otherwise: half of the memory of the
// machine, or half of what the process's cgroup allows (memory.max or memory.high) if that is less.
func DefaultMemory() int64 {
	limit, known := host.Memory()
	if !known {
		return 2 << 30
	}
	return int64(limit / 2)
}
