package tally

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"example.com/nqueens/bitsolve/evidence"
)

const maxTextLength = 100

// Text returns a description of a run as a file can keep it. Reading ignores letter case
// and spacing, so it has neither capitals nor runs of spaces. It is printable ASCII.
func Text(description string) string {
	text := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, strings.Join(strings.Fields(strings.ToLower(description)), " "))
	if text == "" {
		return evidence.Unknown
	}
	return strings.TrimSpace(text[:min(len(text), maxTextLength)])
}

const runFormat = "run %s start %s wall-time %s cpu-time %s threads %d shards %d tuning %q kernel %q version %q commit %q host %q cpu %q"

func formatRun(r evidence.Run) string {
	return fmt.Sprintf(runFormat, r.ID, strings.ToLower(r.Start.UTC().Format(time.RFC3339)), r.WallTime.Round(time.Millisecond), r.CPUTime.Round(time.Millisecond),
		r.Threads, r.Shards, Text(r.Tuning), Text(r.Kernel), Text(r.Version), Text(r.Commit), Text(r.Host), Text(r.CPU))
}

var runID = regexp.MustCompile(`^[0-9a-f]{16}$`)

// parseRun takes only a line that formatRun could have written.
func parseRun(line string) (r evidence.Run, ok bool) {
	var start, wallTime, cpuTime string
	// Whatever fails to parse comes out differently below.
	_, _ = fmt.Sscanf(line, runFormat, &r.ID, &start, &wallTime, &cpuTime, &r.Threads, &r.Shards, &r.Tuning, &r.Kernel, &r.Version, &r.Commit, &r.Host, &r.CPU)
	r.Start, _ = time.Parse(time.RFC3339, strings.ToUpper(start))
	r.WallTime, _ = time.ParseDuration(wallTime)
	r.CPUTime, _ = time.ParseDuration(cpuTime)
	return r, formatRun(r) == line && runID.MatchString(r.ID) && min(r.WallTime, r.CPUTime) >= 0 && r.Threads > 0 && Shard{0, r.Shards}.Valid()
}
