// Package report puts the evidence of a long count into words: the Markdown report of "merge --report", the
// table of "status", and the accounts of disputes and of missing shards, with the commands that finish those.
package report

import (
	"cmp"
	"crypto/sha256"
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
	Files      []string
	Output     string // the merged checkpoint, or "" if none was written
	Compared   bool   // whether --check was given
	Comparison grade.Checks
	// HalfTurnGiven says that the number of half-turn solutions came from the user, and was not counted.
	HalfTurnGiven bool
	Version       string // of the program that writes the report
}

// Write writes the report in Markdown.
func (r Report) Write(out io.Writer) error {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"text":      markdownText,
		"cell":      markdownCell,
		"percent":   words.ErrorPercent,
		"coreHours": func(d time.Duration) string { return words.Hours(d.Hours()) },
		"roughly":   words.Duration,
		"date":      func(t time.Time) string { return t.UTC().Format(time.DateTime) },
		"verdict":   Verdict,
	}).Parse(reportTemplate)).Execute(out, r)
}

// markdownText quotes text that came from a file, so that it cannot become markup or a link. It puts the
// text in a code span, fenced by more backticks than the text has.
func markdownText(text string) string {
	text = words.Printable(text)
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fmt.Sprint(fence, " ", text, " ", fence)
}

// markdownCell is markdownText for a table, which would take a | for the end of a cell even inside a code span.
// Only there is the backslash before it dropped.
func markdownCell(text string) string {
	return strings.NewReplacer(`\|`, `\ \|`, "|", `\|`).Replace(markdownText(text))
}

// Checksum returns the line that sha256sum prints for the merged checkpoint. A backslash at its start
// says that the name has escapes.
func (r Report) Checksum() string {
	name := cmp.Or(r.Output, "all.ckpt")
	if escaped := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`).Replace(name); escaped != name {
		return `\` + r.SHA256 + "  " + escaped
	}
	return r.SHA256 + "  " + name
}

// SubtotalsSHA256 returns the hash of the table of subtotals.
func (r Report) SubtotalsSHA256() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(r.Subtotals)))
}

// RecordCommand returns the command that counts a record again.
func (r Report) RecordCommand(record string) string { return recordCommand(r.N, record) }

// An Example is a record and its subtotal.
type Example struct{ Record, Subtotal string }

// Example returns the first record with the most digits in its subtotal, which makes a real test of another program.
func (r Report) Example() (longest Example) {
	_, rows, _ := strings.Cut(r.Subtotals, "\n")
	for row := range strings.Lines(rows) {
		if fields := strings.Fields(row); len(fields[2]) > len(longest.Subtotal) {
			longest = Example{fields[0] + " " + fields[1], fields[2]}
		}
	}
	return longest
}

// Widths returns the numbers of even rows and of odd rows.
func (r Report) Widths() [2]int { return [2]int{(r.N + 1) / 2, r.N / 2} }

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
