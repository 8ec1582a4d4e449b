// Command chart draws the times that bench/compare wrote as an SVG chart of time
// against n. See bench/README.md.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	flag.Usage = func() {
		fmt.Fprint(flag.CommandLine.Output(), "Usage: chart [flags] times.tsv > chart.svg\n\nFlags:\n")
		flag.PrintDefaults()
	}
	title := flag.String("title", "Time to count all solutions", "heading of the chart")
	subtitle := flag.String("subtitle", "Wall time on a logarithmic scale; lower is better", "line under the heading, such as the hardware")
	flag.Parse()
	if flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *title, *subtitle, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "chart:", err)
		os.Exit(2)
	}
}

func run(path, title, subtitle string, out io.Writer) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	all, err := parseTimes(string(text))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return picture.Execute(out, layOut(title, subtitle, all))
}
