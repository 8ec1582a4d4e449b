package report

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
)

func TestTextFromFilesStaysInsideItsCodeSpan(t *testing.T) {
	for text, want := range map[string]string{
		"<b>*x*</b> [a](b)": "`<b>*x*</b> [a](b)`",
		"a|b":               "`a|b`",
		`a\|b`:              "`a\\|b`",
		"` <i> ``":          "```` ` <i> `` ````",
		"a\n# b":            "`\"a\\n# b\"`",
	} {
		if got := markdownText(text); got != want {
			t.Errorf("%q is written %s, want %s", text, got, want)
		}
	}
}

// Markdown drops the backslash before a | in a table, and nowhere else.
func TestABarIsEscapedInTablesOnly(t *testing.T) {
	run := evidence.Run{Host: "h|1", CPU: `c\|2`, Version: "v|3", Commit: "c|4", Kernel: "k|5", Tuning: "t|6"}
	paper := Report{Files: []string{"a|b"}, Output: "o|p", Version: "v|7"}
	paper.Evidence.Runs = []evidence.Contribution{{Run: run}}
	var text strings.Builder
	if err := paper.Write(&text); err != nil || !strings.Contains(text.String(), "\n- `a|b`\n") || !strings.Contains(text.String(), "| `h\\|1` | `c\\ \\|2` |") {
		t.Errorf("%v in\n%s", err, &text)
	}
	for line := range strings.Lines(text.String()) {
		if inTable := line[0] == '|'; !inTable && strings.Contains(line, `\|`) || inTable && regexp.MustCompile(`[a-z]\|\d`).MatchString(line) {
			t.Errorf("wrongly escaped: %s", line)
		}
	}
}

func TestTheChecksumIsEscapedAsSha256sumDoes(t *testing.T) {
	for name, want := range map[string]string{"": "ab  all.ckpt", "q 1/a.ckpt": "ab  q 1/a.ckpt", "a\\b\n# c": `\ab  a\\b\n# c`} {
		if got := (Report{MergeReport: bitsolve.MergeReport{SHA256: "ab"}, Output: name}).Checksum(); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestPathsInCommandsStayText(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for _, path := range []string{"a.ckpt", "a b", "it's", "$(echo x)`echo y`", "*", "~", "a\nb", `a\b"`, "#", "a;b|c&", "é"} {
		if got, err := exec.CommandContext(t.Context(), "sh", "-c", "printf %s "+shellPath(path)).Output(); err != nil || string(got) != path {
			t.Errorf("%q comes out as %q, %v", path, got, err)
		}
	}
	if got := shellPath("--json"); got != "./--json" {
		t.Errorf("a path like a flag is written %s", got)
	}
}

func TestARecordOutOfLineIsCountedAgainIntoAFile(t *testing.T) {
	runs := []evidence.Contribution{{Run: evidence.Run{ID: "1", Tuning: "standard"}}, {Run: evidence.Run{ID: "2", Tuning: "alternative"}}}
	for want, claim := range map[string]evidence.Claim{
		"alternative --checkpoint record-23-43.ckpt":     {Runs: []string{"1"}, Files: []string{"a.ckpt"}},
		"alternative --checkpoint q/record-23-43.ckpt":   {Runs: []string{evidence.Unknown}, Files: []string{"q/a.ckpt"}},
		"standard --checkpoint 'q 18/record-23-43.ckpt'": {Runs: []string{"2"}, Files: []string{"q 18/a.ckpt"}},
	} {
		outliers := []evidence.Outlier{{Record: "23 43", Claim: claim, Expected: 1e6}}
		text := Outliers(bitsolve.MergeReport{N: 18, Evidence: evidence.Summary{Runs: runs}, Outliers: outliers})
		if !strings.HasSuffix(text, ": nqueens count 18 --record 23,43 --tuning "+want+"\n") {
			t.Errorf("want %s in %s", want, text)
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
