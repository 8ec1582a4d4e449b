// Command compare times the engines of nqueens beside any other programs that
// count N-Queens solutions. See bench/README.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"example.com/nqueens/bitsolve"
)

const usage = `Usage: compare [flags] ['NAME=COMMAND' ...]

Times each engine and each COMMAND, in turns, and prints a Markdown table of
median wall times with their ratios to the first column. A COMMAND is a shell
line in which {n} stands for the board size; it must print the count.

Example:
  compare -nqueens ./nqueens -n 14..18 -tsv times.tsv 'mine=./mine {n}'

Flags:
`

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		if errors.Is(err, errFault) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (err error) {
	flags := flag.NewFlagSet("compare", flag.ExitOnError)
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage)
		flags.PrintDefaults()
	}
	binary := flags.String("nqueens", "nqueens", "`path` of the nqueens command")
	engines := flags.String("engines", "split,backtrack", "comma-separated `list` of engines to time, which may be empty")
	threads := flags.Int("threads", runtime.GOMAXPROCS(0), "threads for the engines")
	sizes := flags.String("n", "14..17", "board size, or a `range` of them")
	rounds := flags.Int("rounds", 3, "runs of each program at each size")
	limit := flags.Duration("limit", 2*time.Minute, "time for one run, after which its program drops out")
	tsvPath := flags.String("tsv", os.DevNull, "`file` for the times, which bench/chart reads")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *threads < 1 || *rounds < 1 || *limit <= 0 {
		return errors.New("-threads, -rounds and -limit must be positive")
	}
	c := contest{rounds: *rounds, limit: *limit, log: stderr}
	if c.from, c.to, err = parseSizes(*sizes); err != nil {
		return err
	}
	for _, engine := range strings.Fields(strings.ReplaceAll(*engines, ",", " ")) {
		if _, err := exec.LookPath(*binary); err != nil {
			return fmt.Errorf("build nqueens and give its path with -nqueens: %w", err)
		}
		c.programs = append(c.programs, engineProgram(*binary, engine, *threads))
	}
	if c.programs, err = appendPrograms(c.programs, flags.Args()); err != nil {
		return err
	}
	tsv, err := os.Create(*tsvPath)
	if err != nil {
		return err
	}
	return errors.Join(c.run(ctx, newReport(stdout, tsv, c.programs)), tsv.Close())
}

// parseSizes reads "16" or "14..18".
func parseSizes(text string) (from, to int, err error) {
	first, last, isRange := strings.Cut(text, "..")
	if !isRange {
		last = first
	}
	from, errFrom := strconv.Atoi(first)
	to, errTo := strconv.Atoi(last)
	if errFrom != nil || errTo != nil || from < 1 || from > to {
		return 0, 0, fmt.Errorf("-n must be a size or a rising range such as 14..18, not %q", text)
	}
	if _, ok := bitsolve.PublishedCount(to); !ok {
		return 0, 0, fmt.Errorf("n = %d has no published count to check answers against", to)
	}
	return from, to, nil
}
