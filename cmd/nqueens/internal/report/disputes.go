package report

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// Disputes lists the records on which files disagree. Under each is a line for every subtotal that is claimed
// for it, with the files and runs that claim it.
func Disputes(s evidence.Summary) string {
	runs := map[string]string{evidence.Unknown: "a run of unknown origin"}
	for _, run := range s.Runs {
		runs[run.ID] = describeRun(run.Run)
	}
	var text strings.Builder
	for _, d := range s.Disputes {
		if d.Settled {
			fmt.Fprintf(&text, "record %s was disputed, and a recount settled it:\n", d.Record)
		} else {
			fmt.Fprintf(&text, "record %s is disputed:\n", d.Record)
		}
		for i, claim := range d.Claims {
			var by, in []string
			for _, id := range claim.Runs {
				by = append(by, runs[id])
			}
			for _, path := range claim.Files {
				in = append(in, words.Printable(path))
			}
			verdict := Verdict(d, i)
			if verdict != "" {
				verdict += ": "
			}
			fmt.Fprintf(&text, "  %s%s in %s, by %s\n", verdict, claim.Subtotal, strings.Join(in, ", "), strings.Join(by, " and "))
		}
	}
	return text.String()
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
