package bitsolve

import (
	"fmt"
	"strings"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// Kernel names the inner loops that [EngineSplit] uses on this CPU unless it is told
// otherwise, such as "avx512", "avx2", "neon" or "go".
func Kernel() string { return kernel.Fastest().Name }

// Kernels names all those that this CPU can run, slowest first. They give the same results.
func Kernels() (names []string) {
	for _, set := range kernel.Available() {
		names = append(names, set.Name)
	}
	return names
}

// A Tuning is a set of choices of [EngineSplit] that change no result. Its value is its name on
// the command line.
type Tuning string

const (
	// TuningStandard is the fastest.
	TuningStandard Tuning = "standard"
	// TuningAlternative is for a second count. It lists other placements, tests many of them in
	// another way, and counts much of what the standard one skips as proven to be 0.
	TuningAlternative Tuning = "alternative"
)

func instructionSet(name string) (kernel.InstructionSet, error) {
	if name == "" {
		return kernel.Fastest(), nil
	}
	for _, set := range kernel.Available() {
		if set.Name == name {
			return set, nil
		}
	}
	return kernel.InstructionSet{}, fmt.Errorf("%w: this CPU has no kernel %q, only %s", ErrOptions, name, strings.Join(Kernels(), ", "))
}
