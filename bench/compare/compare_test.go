//go:build unix

package main

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// countOf is a shell line that knows the counts for n = 4 to 6.
const countOf = `echo x x x 2 10 4 | cut -d' ' -f{n}`

func compare(t *testing.T, args ...string) (table, log string, err error) {
	t.Helper()
	var stdout, stderr strings.Builder
	err = run(t.Context(), args, &stdout, &stderr)
	return stdout.String(), stderr.String(), err
}

func checkMatch(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("got\n%s\nwant a match of\n%s", got, pattern)
	}
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestProgramsTakeTurns(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("it's nqueens", []byte("#!/bin/sh\necho \"$@\" >>calls; echo 2"), 0o755); err != nil {
		t.Fatal(err)
	}
	_, _, err := compare(t, "-nqueens", "./it's nqueens", "-engines", "split", "-threads", "3", "-n", "4", "-tsv", "times",
		"peer = echo peer {n} >>calls; echo 2")
	if err != nil {
		t.Fatal(err)
	}
	const ours, theirs = "count 4 --engine split -t 3 -q\n", "peer 4\n"
	checkMatch(t, readFile(t, "calls"), "^"+ours+theirs+theirs+ours+ours+theirs+"$")
	checkMatch(t, readFile(t, "times"), `^program\tn\tseconds\t.*\nnqueens split\t4(\t[\d.]+){3}\t3\npeer\t4\t.*\n$`)
}

func TestFaultyProgramsDropOut(t *testing.T) {
	table, log, err := compare(t, "-engines=", "-n", "4..6", "right="+countOf, "wrong=echo 2 #{n}", "crashing="+countOf+"; exit 7")
	if !errors.Is(err, errFault) {
		t.Errorf("got %v", err)
	}
	checkMatch(t, table, `\| 4 \| \S+ s \| \S+ s \(\S+×\) \| failed \|\n\| 5 \| \S+ s \| failed \| – \|\n\| 6 \| \S+ s \| – \| – \|\n$`)
	checkMatch(t, log, `^crashing, n = 4: exit status 7.*\nwrong, n = 5: the count is 10, but it printed "2"\n$`)
}

func TestSlowProgramDropsOutWithItsChildren(t *testing.T) {
	t.Chdir(t.TempDir())
	table, _, err := compare(t, "-engines=", "-n", "4..6", "-limit", "20ms", "slow=(sleep 0.5; touch survived-{n}) & wait")
	if err != nil {
		t.Fatal(err)
	}
	checkMatch(t, table, `\| 4 \| over 0.020 s \|\n$`)
	time.Sleep(600 * time.Millisecond)
	if _, err := os.Stat("survived-4"); err == nil {
		t.Error("a child outlived the limit")
	}
}

func TestReportGivesMediansAndRatios(t *testing.T) {
	var table, tsv strings.Builder
	r := newReport(&table, &tsv, []program{{name: "ours"}, {name: "a|b <i>"}})
	s := time.Second
	err := errors.Join(
		r.add(16, []outcome{{times: []time.Duration{s / 10, s / 4, 9 * s}}, {times: []time.Duration{100 * s, 101 * s, 103 * s, 200 * s}}}),
		r.add(17, []outcome{{dropout: "failed"}, {times: []time.Duration{12 * s}}}),
	)
	const want = `| n | ours | a\|b \<i\> |
| --: | --: | --: |
| 16 | 0.250 s | 102 s (408×) |
| 17 | failed | 12.0 s |
`
	if err != nil || table.String() != want {
		t.Errorf("got %v and\n%s", err, table.String())
	}
	checkMatch(t, tsv.String(), `\na\|b <i>\t16\t102.000000\t100.000000\t200.000000\t4\na\|b <i>\t17\t`)
}

func TestMentions(t *testing.T) {
	for output, want := range map[string]bool{
		"14200": true, "Q(12)=14200.\r\n": true, "found 14,200 in 3 s": true, "14_200": true, "12,14200,0.5": true,
		"": false, "142000": false, "114200": false, "0.14200 s": false, "14200.5 ms": false, "14,200,000": false,
	} {
		if got := mentions([]byte(output), "14200"); got != want {
			t.Errorf("mentions(%q) = %t", output, got)
		}
	}
}

func TestBadUsageRunsNothing(t *testing.T) {
	const good = "a=echo {n}"
	for _, args := range [][]string{
		{}, {"echo {n}"}, {"a=echo 8"}, {"=echo {n}"}, {"@a=echo {n}"}, {"a\tb=echo {n}"}, {good, good},
		{"-n", "0", good}, {"-n", "9..8", good}, {"-n", "8..99", good}, {"-n", "eight", good},
		{"-rounds", "0", good}, {"-limit", "0s", good}, {"-tsv", t.TempDir(), good},
		{"-engines", "split", "-nqueens", "./missing"},
	} {
		if table, _, err := compare(t, append([]string{"-engines="}, args...)...); err == nil || table != "" {
			t.Errorf("%q: got %q, %v", args, table, err)
		}
	}
}
