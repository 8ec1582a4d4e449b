// Package report puts the evidence of a long count into words: the Markdown report of "merge --report", the
// table of "status", and the accounts of disputes and of missing shards.
package report

import (
	_ "embed"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/template"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

//go:embed report.md.tmpl
var reportTemplate string

// A Report describes a merge that gave a total.
type Report struct {
	bitsolve.MergeReport
	Files    []string
	Compared bool // whether --check was given
	Checks   grade.Checks
	Version  string // of the program that writes the report
}

// Write writes the report in Markdown.
func (r Report) Write(out io.Writer) error {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"text":      markdownText,
		"coreHours": func(d time.Duration) string { return words.Hours(d.Hours()) },
		"roughly":   words.Duration,
		"date":      func(t time.Time) string { return t.UTC().Format(time.DateTime) },
		"verdict":   Verdict,
	}).Parse(reportTemplate)).Execute(out, r)
}

// markdownText quotes text that came from a file, so that it cannot become markup or a link. It puts the
// text in a code span, fenced by more backticks than the text has. A table would still take a | inside the
// span for the end of a cell, so that is escaped.
func markdownText(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(words.Printable(text), `\|`, `\ |`), "|", `\|`)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fmt.Sprint(fence, " ", text, " ", fence)
}

// A Machine sums up the runs that had the same host name and CPU.
type Machine struct {
	Host, CPU     string
	Runs, Records int
	CPUTime       time.Duration
}

// Machines returns the rows of the table of machines.
func (r Report) Machines() []Machine {
	byName := map[string]Machine{}
	for _, run := range r.Evidence.Runs {
		name := run.Host + "\n" + run.CPU
		m := byName[name]
		byName[name] = Machine{run.Host, run.CPU, m.Runs + 1, m.Records + run.Records, m.CPUTime + run.CPUTime}
	}
	var machines []Machine
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		machines = append(machines, byName[name])
	}
	return machines
}

// CoreHours returns the CPU time of all runs together.
func (r Report) CoreHours() string {
	var hours float64
	for _, run := range r.Evidence.Runs {
		hours += run.CPUTime.Hours()
	}
	return words.CoreHours(hours)
}

// Share returns two cells for the table of confirmations: a number of records, and their share of the work.
func (r Report) Share(s evidence.Share) string {
	work := words.Percent(s.Work)
	if s.Records < r.Records {
		work = words.PercentUnfinished(s.Work)
	}
	return fmt.Sprintf("%d of %d | %s", s.Records, r.Records, work)
}

// IsOdd reports whether the board's size is odd.
func (r Report) IsOdd() bool { return r.N%2 == 1 }
