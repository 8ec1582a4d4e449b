package main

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
)

//go:embed report.md.tmpl
var reportTemplate string

// A report is a merge that gave a total, as merge --report writes it.
type report struct {
	bitsolve.MergeReport
	Files    []string
	Compared bool     // with --check
	Agreed   []string // the counts that it was compared with
	Version  string
}

func (r report) write(out io.Writer) error {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"text":      markdownText,
		"percent":   percent,
		"coreHours": func(d time.Duration) string { return strings.TrimSuffix(coreHours(d.Hours()), " core-hours") },
		"roughly":   roughly,
		"date":      func(t time.Time) string { return t.UTC().Format(time.DateTime) },
		"verdict":   verdictOn,
		"checks":    describeChecks,
	}).Parse(reportTemplate)).Execute(out, r)
}

// markdownText keeps text from a file from becoming markup, a link or another cell of a table.
// A code span does that, given a fence longer than any in the text; only tables look inside one.
func markdownText(text string) string {
	text = strings.ReplaceAll(strings.ReplaceAll(printable(text), `\|`, `\ |`), "|", `\|`)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fmt.Sprint(fence, " ", text, " ", fence)
}

// A machine is the runs with one host and CPU.
type machine struct {
	Host, CPU     string
	Runs, Records int
	CPUTime       time.Duration
}

func (r report) Machines() []machine {
	byName := map[string]machine{}
	for _, run := range r.Evidence.Runs {
		name := run.Host + "\n" + run.CPU
		m := byName[name]
		byName[name] = machine{run.Host, run.CPU, m.Runs + 1, m.Records + run.Records, m.CPUTime + run.CPUTime}
	}
	var machines []machine
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		machines = append(machines, byName[name])
	}
	return machines
}

func (r report) CoreHours() string {
	var hours float64
	for _, run := range r.Evidence.Runs {
		hours += run.CPUTime.Hours()
	}
	return coreHours(hours)
}

// Share is a row of the table of confirmations.
func (r report) Share(s evidence.Share) string {
	if s.Records < r.Records {
		s.Work = min(s.Work, 0.9995)
	}
	return fmt.Sprintf("%d of %d | %s", s.Records, r.Records, percent(s.Work))
}
