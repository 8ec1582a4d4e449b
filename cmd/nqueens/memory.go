package main

import (
	"errors"
	"math"
	"regexp"
	"runtime/debug"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
)

// memoryFlag is --memory, in bytes; 0 until set.
type memoryFlag int64

func (m *memoryFlag) add(cmd *cobra.Command) {
	cmd.Flags().Var(m, "memory", "most memory for the process, such as 512MiB or 8GiB (default: half of the machine's or its cgroup's)")
}

func (m *memoryFlag) Type() string { return "size" }

func (m *memoryFlag) String() string {
	if *m == 0 {
		return "0" // pflag then shows no default
	}
	return humanize.IBytes(uint64(*m))
}

// thousands matches the only commas that ParseBytes is right to drop.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}(,\d{3})+(\.\d*)?[^\d,]*$`)

func (m *memoryFlag) Set(text string) error {
	if strings.Contains(text, ",") && !thousands.MatchString(text) {
		return errors.New("has a comma that does not separate thousands; for a fraction use a point, as in 1.5G")
	}
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes == 0 || bytes > math.MaxInt64 {
		return errors.New("must be a positive size, such as 512MiB or 8GiB")
	}
	*m = memoryFlag(bytes)
	return nil
}

// enforce holds the garbage collector to the budget, and returns the budget.
func (m *memoryFlag) enforce() int64 {
	budget := int64(*m)
	if budget == 0 {
		budget = bitsolve.DefaultMemory()
	}
	debug.SetMemoryLimit(collectorLimit(budget))
	if budget >= 32*ballastBytes && ballast == nil {
		ballast = make([]byte, ballastBytes)
	}
	return budget
}

// collectorLimit returns the part of a budget that the garbage collector may fill. The rest is for the program's
// code, which the collector does not count, and for what the workers allocate while a collection is under way.
// A very small budget reserves less: there a lower limit saves little, and keeps the collector running all the time.
func collectorLimit(budget int64) int64 {
	const codeBytes, leastReserve, leastLimit = 12 << 20, 8 << 20, 8 << 20
	overshoot := budget / 16
	reserve := min(codeBytes+overshoot, max(budget/3, leastReserve))
	return max(budget-reserve, leastLimit)
}

// The ballast is never touched, so it takes no memory. It puts off the first collection until a count
// has allocated as much, which those up to n = 17 never do. Their many early ones cost a tenth of the time.
var ballast []byte

const ballastBytes = 32 << 20
