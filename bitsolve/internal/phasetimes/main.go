// Command phasetimes samples every large phase of a count by the colour split, and prints what a cell of
// each takes. bench/phases.sh runs it. It stands here because only code under bitsolve may import the engine.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"runtime/pprof"
	"slices"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func main() {
	log.SetFlags(0)
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		log.Fatal("phases: ", err)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	var s survey
	flags := flag.NewFlagSet("phases", flag.ExitOnError)
	flags.IntVar(&s.config.N, "n", 29, "the size of the board")
	flags.Uint64Var(&s.seed, "seed", 1, "chooses the records")
	flags.IntVar(&s.records, "records", 2, "records to sample in each phase")
	flags.Float64Var(&s.seconds, "seconds", 5, "roughly how long to count each record for, once its lists are built")
	flags.IntVar(&s.queens, "queens", 0, "sample only the phase with so many major queens")
	flags.IntVar(&s.shard, "shard", -1, "sample the records of the shard `I`/1000000, and no others")
	flags.IntVar(&s.config.Workers, "threads", 1, "workers")
	gibibytes := flags.Float64("memory", 10, "the budget, in GiB")
	kernelName := flags.String("kernel", kernel.Fastest().Name, "as for nqueens count")
	tuningName := flags.String("tuning", phase.TuningNames[phase.Standard], "as for nqueens count")
	profile := flags.String("cpuprofile", "", "write a profile to this `file`")
	_ = flags.Parse(args) // it exits on an error

	set := slices.IndexFunc(kernel.Available(), func(set kernel.InstructionSet) bool { return set.Name == *kernelName })
	tuning := slices.Index(phase.TuningNames[:], *tuningName)
	switch {
	case flags.NArg() > 0:
		return fmt.Errorf("%q is not a flag", flags.Arg(0))
	case s.config.N < 1 || s.config.N > grid.MaxN:
		return fmt.Errorf("-n must be from 1 to %d", grid.MaxN)
	case s.records < 1 || s.config.Workers < 1 || !(s.seconds > 0):
		return fmt.Errorf("-records, -seconds and -threads must be above 0")
	case set < 0:
		return fmt.Errorf("this CPU has no kernel %q", *kernelName)
	case tuning < 0:
		return fmt.Errorf("there is no tuning %q", *tuningName)
	}
	s.config.Instructions, s.config.Tuning, s.config.Memory = kernel.Available()[set], phase.Tuning(tuning), int64(*gibibytes*(1<<30))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(s.config.Memory))

	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	counter, err := split.NewCounter(s.config)
	if err != nil {
		return err
	}
	return s.print(ctx, counter, out)
}
