//go:build unix

package ledger

import (
	"syscall"
	"time"
)

// cpuTime is that of the whole process, or 0 if the system does not tell.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
