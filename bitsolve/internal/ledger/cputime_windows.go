package ledger

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime is that of the whole process, or 0 if the system does not tell.
func cpuTime() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user)
	span := func(t windows.Filetime) time.Duration {
		return 100 * (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime))
	}
	return span(kernel) + span(user)
}
