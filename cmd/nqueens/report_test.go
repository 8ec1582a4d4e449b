package main

import (
	"strings"
	"testing"
	"time"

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

func TestALogHasALineAtTheStartAndOneAMinute(t *testing.T) {
	var out strings.Builder
	log := progressLog{out: &out, label: "n = 25", details: "on 2 threads", began: time.Unix(0, 0)}
	for tick := range time.Duration(1300) {
		log.update(log.began.Add(tick*100*time.Millisecond), bitsolve.Progress{Done: float64(tick) / 10000, Remaining: time.Hour})
	}
	const want = `1970-01-01T00:00:01Z n = 25: started on 2 threads; 0.1% done
1970-01-01T00:01:01Z n = 25: 6.1% done, about 1h left
1970-01-01T00:02:01Z n = 25: 12.1% done, about 1h left
`
	if out.String() != want {
		t.Errorf("got %s", &out)
	}
}
