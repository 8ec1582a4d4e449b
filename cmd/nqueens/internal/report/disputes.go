package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// Disputes lists the records on which files disagree. Under each is a line for every subtotal that is claimed
// for it, with the files and runs that claim it.
func Disputes(s evidence.Summary) string {
	runs := describeRuns(s)
	var text strings.Builder
	for _, d := range s.Disputes {
		if d.Settled {
			fmt.Fprintf(&text, "record %s was disputed, and a recount settled it:\n", d.Record)
		} else {
			fmt.Fprintf(&text, "record %s is disputed:\n", d.Record)
		}
		for i, claim := range d.Claims {
			verdict := Verdict(d, i)
			if verdict != "" {
				verdict += ": "
			}
			fmt.Fprintf(&text, "  %s%s\n", verdict, runs.describe(claim))
		}
	}
	return text.String()
}

// Outliers lists the records that are far out of line, each with the command that counts it again.
func Outliers(merged bitsolve.MergeReport) string {
	runs := describeRuns(merged.Evidence)
	var text strings.Builder
	const most = 20
	for _, o := range merged.Outliers[:min(len(merged.Outliers), most)] {
		fmt.Fprintf(&text, "record %s is far out of line, as those like it suggest about %.3g:\n  %s\n  to count it again: %s\n",
			o.Record, o.Expected, runs.describe(o.Claim), secondOpinionCommand(merged.N, o, merged.Evidence.Runs))
	}
	if len(merged.Outliers) > most {
		fmt.Fprintf(&text, "and %d more are far out of line\n", len(merged.Outliers)-most)
	}
	return text.String()
}

// runsByID describes each run of a summary.
type runsByID map[string]string

func describeRuns(s evidence.Summary) runsByID {
	runs := runsByID{evidence.Unknown: "a run of unknown origin"}
	for _, run := range s.Runs {
		runs[run.ID] = describeRun(run.Run)
	}
	return runs
}

// describe names a claim's subtotal, files and runs.
func (runs runsByID) describe(claim evidence.Claim) string {
	var by, in []string
	for _, id := range claim.Runs {
		by = append(by, runs[id])
	}
	for _, path := range claim.Files {
		in = append(in, words.Printable(path))
	}
	return fmt.Sprintf("%s in %s, by %s", claim.Subtotal, strings.Join(in, ", "), strings.Join(by, " and "))
}

// Verdict returns "right" or "wrong" for one of a dispute's claims, or "" while the dispute is open.
func Verdict(d evidence.Dispute, claim int) string {
	switch {
	case !d.Settled:
		return ""
	case claim == 0: // a settled dispute lists the winning claim first
		return "right"
	}
	return "wrong"
}

func describeRun(r evidence.Run) string {
	return fmt.Sprintf("run %s (host %s, kernel %s, tuning %s)", r.ID, r.Host, r.Kernel, r.Tuning)
}

// Recount describes what a recount found: the disputes, and the runs that were wrong.
func Recount(s evidence.Summary) string {
	if len(s.Disputes) == 0 {
		return "the files agree, so there was nothing to count again"
	}
	var text strings.Builder
	text.WriteString(Disputes(s))
	for _, run := range s.Runs {
		if run.Overruled > 0 {
			fmt.Fprintf(&text, "%s was wrong on %d of its %s\n", describeRun(run.Run), run.Overruled, english.Plural(run.Records, "record", ""))
		}
	}
	fmt.Fprintf(&text, "%d of %s settled", len(s.Disputes)-s.Open(), english.Plural(len(s.Disputes), "dispute", ""))
	return text.String()
}
