package report

import (
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
)

func TestTextFromFilesStaysInsideItsCodeSpan(t *testing.T) {
	for text, want := range map[string]string{
		"<b>*x*</b> [a](b)": "`<b>*x*</b> [a](b)`",
		"a|b":               "`a\\|b`",
		`a\|b`:              "`a\\ \\|b`",
		"` <i> ``":          "```` ` <i> `` ````",
		"a\n# b":            "`\"a\\n# b\"`",
	} {
		if got := markdownText(text); got != want {
			t.Errorf("%q is written %s, want %s", text, got, want)
		}
	}
}

// Package grid tests that the weights are as the report says.
func TestTheReportClaimsLittleForAWholeSum(t *testing.T) {
	for n, want := range map[int]string{15: "stays whole however many are missed or counted twice.\n", 16: "Many miscounts leave it whole.\n"} {
		var text strings.Builder
		if err := (Report{MergeReport: bitsolve.MergeReport{N: n}}).Write(&text); err != nil || !strings.Contains(text.String(), want) {
			t.Errorf("n = %d: %v in\n%s", n, err, &text)
		}
	}
}
