// Command instances solves a folder of puzzles with nqueens, checks each verdict
// against the folder's answers, and times it, beside another program if asked.
// See docs/puzzles.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const usage = `Usage: instances [flags] FOLDER

Solves each puzzle that the answers file names, and prints a Markdown table of
wall times. The file is tab-separated, with the heading file and either
solvable (yes or no), or solvable_up_to_d and largest_d_published.

Example:
  instances -nqueens ./nqueens -threads 2 -other './mine {file}' blocked

Flags:
`

var errFault = errors.New("some runs were wrong or did not finish")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "instances:", err)
		if errors.Is(err, errFault) {
			os.Exit(1)
		}
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := flag.NewFlagSet("instances", flag.ExitOnError)
	flags.Usage = func() {
		fmt.Fprint(flags.Output(), usage)
		flags.PrintDefaults()
	}
	binary := flags.String("nqueens", "nqueens", "`path` of the nqueens command")
	threads := flags.Int("threads", runtime.GOMAXPROCS(0), "threads for nqueens")
	answers := flags.String("answers", "", "answers `file` (default: answers.tsv in FOLDER)")
	other := flags.String("other", "", "another `command`, with {file} and any {d}; it must exit 0 if solvable and 1 if not")
	limit := flags.Duration("limit", 10*time.Minute, "time for one run")
	if err := flags.Parse(args); err != nil || flags.NArg() != 1 {
		return errors.New("give one folder, after any flags; see -help")
	}
	folder := flags.Arg(0)
	instances, err := readAnswers(cmp.Or(*answers, filepath.Join(folder, "answers.tsv")), folder)
	if err != nil {
		return err
	}
	programs := []*program{ours(*binary, strconv.Itoa(*threads))}
	if words := strings.Fields(*other); len(words) > 0 {
		programs = append(programs, theirs(words))
	}

	row := func(first, second string, cell func(*program) string) {
		fmt.Fprintf(out, "| %s | %s |", first, second)
		for _, p := range programs {
			fmt.Fprintf(out, " %s |", cell(p))
		}
		fmt.Fprintln(out)
	}
	row("instance", "solvable", func(p *program) string { return p.name })
	row("---", "---", func(*program) string { return "---:" })
	for _, in := range instances {
		row(in.String(), yesOrNo[in.solvable], func(p *program) string { return p.measure(ctx, in, *limit) })
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	row("correct", "", func(p *program) string { return fmt.Sprintf("%d of %d", p.correct, len(instances)) })
	row("worst", "", func(p *program) string { return seconds(p.worst) })
	row("total", "", func(p *program) string { return seconds(p.total) })
	if len(programs) > 1 {
		row("ratio", "", func(p *program) string { return fmt.Sprintf("%.2f×", p.total.Seconds()/programs[1].total.Seconds()) })
	}
	for _, p := range programs {
		if p.correct < len(instances) {
			return errFault
		}
	}
	return nil
}

var yesOrNo = map[bool]string{true: "yes", false: "no"}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f s", d.Seconds()) }
