package report

import (
	"testing"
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
