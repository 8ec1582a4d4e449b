//go:build !linux

package stream

import "os"

// roomInPipe cannot tell on this system.
func roomInPipe(*os.File) int { return 0 }

func widenPipe(*os.File) {}
