//go:build !unix && !windows

package run

import "time"

func cpuTime() time.Duration { return 0 }
