package main

import (
	"errors"
	"testing"
)

var errDiskFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errDiskFull }

// The larger cases would run for years if the failure did not stop them.
func TestFailedWriteIsAnError(t *testing.T) {
	for _, args := range [][]string{
		{"list", "4"}, {"list", "20"}, {"list", "4", "--format", "svg"},
		{"solve", "4"}, {"solve", "1e12"}, {"solve", "8", "--method", "first"},
	} {
		if err := runWithOutput(t, fullDisk{}, args...); !errors.Is(err, errDiskFull) {
			t.Errorf("%v: got %v", args, err)
		}
	}
}
