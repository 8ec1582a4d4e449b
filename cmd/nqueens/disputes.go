package main

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/evidence"
)

// describeDisputes has a line for each, and one for each of its sides.
func describeDisputes(s evidence.Summary) string {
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
				in = append(in, printable(path))
			}
			fmt.Fprintf(&text, "  %s%s in %s, by %s\n", verdictOn(d, i, ": "), claim.Subtotal, strings.Join(in, ", "), strings.Join(by, " and "))
		}
	}
	return text.String()
}

func verdictOn(d evidence.Dispute, claim int, suffix string) string {
	switch {
	case !d.Settled:
		return ""
	case claim == 0:
		return "right" + suffix
	}
	return "wrong" + suffix
}

func describeRun(r evidence.Run) string {
	return fmt.Sprintf("run %s (host %s, kernel %s, tuning %s)", r.ID, r.Host, r.Kernel, r.Tuning)
}

// printable quotes a name that would otherwise break a line or move the cursor.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}
