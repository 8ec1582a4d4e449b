// Command coverage shows whether the errors that "nqueens estimate" states are honest. It makes an estimate
// with each of many seeds, and compares them with the truth. See bench/README.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/montecarlo"
)

const usage = `Usage: coverage [flags] SIZE...

A size is an n whose count is published, or N:LOG10:ERROR with the logarithm of
another estimate and its standard error as a fraction.

Example:
  coverage 16 24 27 29 50:44.3903:0.004

Flags:
`

func main() {
	flag.Usage = func() {
		fmt.Fprint(flag.CommandLine.Output(), usage)
		flag.PrintDefaults()
	}
	seeds := flag.Int("seeds", 200, "estimates for each size")
	target := flag.Float64("error", 0.01, "the standard error of each, as a fraction")
	if flag.Parse(); flag.NArg() == 0 || *seeds < 2 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(context.Background(), flag.Args(), *seeds, *target, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "coverage:", err)
		os.Exit(2)
	}
}

// A truth is the number of solutions, as well as it is known.
type truth struct {
	n                    int
	log10, relativeError float64
}

func parseTruth(text string) (t truth, err error) {
	if strings.Contains(text, ":") {
		if _, err = fmt.Sscanf(text+"\n", "%d:%g:%g\n", &t.n, &t.log10, &t.relativeError); err != nil {
			return t, fmt.Errorf("%q is not N:LOG10:ERROR", text)
		}
		return t, nil
	}
	t.n, _ = strconv.Atoi(text)
	count, known := bitsolve.PublishedCount(t.n)
	if !known || t.n <= 12 {
		return t, fmt.Errorf("%q is not a size above 12 with a published count", text)
	}
	value, _ := count.Float64()
	return truth{t.n, math.Log10(value), 0}, nil
}

func run(ctx context.Context, sizes []string, seeds int, target float64, out io.Writer) error {
	truths := make([]truth, len(sizes))
	for i, size := range sizes {
		var err error
		if truths[i], err = parseTruth(size); err != nil {
			return err
		}
	}
	fmt.Fprintln(out, "| n | seeds | error | within two errors | scatter / error | mean / truth | seconds for 1% |\n|--:|--:|--:|--:|--:|--:|--:|")
	for _, t := range truths {
		trials, err := estimateWithEach(ctx, t, seeds, target)
		if err != nil {
			return err
		}
		s := summarise(trials, t)
		fmt.Fprintf(out, "| %d | %d | %.2g%% | %.1f%% | %.2f | %.4f ± %.4f | %.2g |\n",
			t.n, seeds, 100*s.stated, 100*s.covered, s.scatter/s.stated, s.mean, s.meanError, s.secondsForOnePercent)
	}
	return nil
}

// A trial is the estimate of one seed.
type trial struct{ overTruth, relativeError, seconds float64 }

// estimateWithEach gives each seed one thread, so that its wall time is its CPU time.
func estimateWithEach(ctx context.Context, t truth, seeds int, target float64) ([]trial, error) {
	trials := make([]trial, seeds)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range trials {
		group.Go(func() error {
			began := time.Now()
			e, err := montecarlo.Count(ctx, t.n, montecarlo.CountOptions{RelativeError: target, Seed: uint64(i + 1), Threads: 1})
			if err == nil {
				trials[i] = trial{math.Pow(10, e.Log10()-t.log10), e.RelativeError, time.Since(began).Seconds()}
			}
			return err
		})
	}
	return trials, group.Wait()
}

type summary struct {
	stated, scatter      float64 // the root mean square of the errors, and the standard deviation of the estimates
	covered              float64 // the share within two errors of the truth, whose own error counts too
	mean, meanError      float64 // as multiples of the truth
	secondsForOnePercent float64 // by the stated errors
}

func summarise(trials []trial, t truth) (s summary) {
	count := float64(len(trials))
	for _, trial := range trials {
		s.mean += trial.overTruth / count
		s.stated += trial.relativeError * trial.relativeError / count
		s.secondsForOnePercent += trial.seconds / count
		if math.Abs(trial.overTruth-1) <= 2*math.Hypot(trial.overTruth*trial.relativeError, t.relativeError) {
			s.covered += 1 / count
		}
	}
	for _, trial := range trials {
		off := trial.overTruth/s.mean - 1
		s.scatter += off * off / (count - 1)
	}
	s.secondsForOnePercent *= s.stated / (0.01 * 0.01)
	s.stated, s.scatter = math.Sqrt(s.stated), math.Sqrt(s.scatter)
	s.meanError = math.Hypot(s.mean*s.scatter/math.Sqrt(count), t.relativeError)
	return s
}
