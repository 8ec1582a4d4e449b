// Package limits checks the sizes and the numbers of threads that callers ask for, so that the public packages
// refuse them with the same errors and words.
package limits

import (
	"errors"
	"fmt"
	"runtime"

	"example.com/nqueens/bitsolve/internal/par"
)

// Package bitsolve exports these.
var (
	ErrSize    = errors.New("board size out of range")
	ErrOptions = errors.New("invalid options")
)

// CheckSize fails unless n is from 1 to limit.
func CheckSize(n, limit int) error {
	if n < 1 || n > limit {
		return fmt.Errorf("%w: n must be from 1 to %d, not %d", ErrSize, limit, n)
	}
	return nil
}

// Workers resolves a Threads option, in which 0 means every usable CPU.
func Workers(threads int) (int, error) {
	switch {
	case threads == 0:
		return runtime.GOMAXPROCS(0), nil
	case threads < 0 || threads > par.MaxThreads:
		return 0, fmt.Errorf("%w: threads must be from 1 to %d, not %d", ErrOptions, par.MaxThreads, threads)
	}
	return threads, nil
}
