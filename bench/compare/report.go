package main

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A report is a Markdown table and a TSV file that grow together. Both writers
// keep their first error until add flushes them.
type report struct {
	programs []program
	table    *bufio.Writer
	tsv      *csv.Writer
}

var markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~$]")

func newReport(table, tsv io.Writer, programs []program) *report {
	r := &report{programs, bufio.NewWriter(table), csv.NewWriter(tsv)}
	r.tsv.Comma = '\t'
	_ = r.tsv.Write([]string{"program", "n", "seconds", "fastest", "slowest", "runs"})
	headings := []string{"n"}
	for _, p := range programs {
		headings = append(headings, markdownSyntax.ReplaceAllString(p.name, `\$0`))
	}
	r.tableRow(headings)
	r.tableRow(slices.Repeat([]string{"--:"}, len(headings)))
	return r
}

func (r *report) add(n int, outcomes []outcome) error {
	seconds := func(d time.Duration) string { return fmt.Sprintf("%.6f", d.Seconds()) }
	cells := []string{strconv.Itoa(n)}
	for i, o := range outcomes {
		if o.dropout != "" {
			cells = append(cells, o.dropout)
			continue
		}
		cell := formatTime(o.median())
		if first := outcomes[0]; i > 0 && first.dropout == "" {
			cell += " (" + threeFigures(o.median().Seconds()/first.median().Seconds()) + "×)"
		}
		cells = append(cells, cell)
		_ = r.tsv.Write([]string{
			r.programs[i].name, strconv.Itoa(n),
			seconds(o.median()), seconds(slices.Min(o.times)), seconds(slices.Max(o.times)), strconv.Itoa(len(o.times)),
		})
	}
	r.tableRow(cells)
	r.tsv.Flush()
	return errors.Join(r.tsv.Error(), r.table.Flush())
}

func (r *report) tableRow(cells []string) {
	fmt.Fprintf(r.table, "| %s |\n", strings.Join(cells, " | "))
}

func formatTime(d time.Duration) string { return threeFigures(d.Seconds()) + " s" }

// threeFigures writes x without an exponent, and with at most three decimals.
func threeFigures(x float64) string {
	decimals := min(max(2-math.Floor(math.Log10(x)), 0), 3)
	return strconv.FormatFloat(x, 'f', int(decimals), 64)
}
