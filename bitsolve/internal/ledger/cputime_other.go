//go:build !unix && !windows

package ledger

import "time"

func cpuTime() time.Duration { return 0 }
