package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestMain lets the test binary stand in for a solver that gives one answer:
// 1 3 0 2, or "no solution" when two diagonals are excluded.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] == "2" && os.Args[1] == "solve" {
		os.Exit(1)
	} else if len(os.Args) > 1 && os.Args[1] == "solve" {
		fmt.Println("1 3 0 2")
		return
	}
	m.Run()
}

func TestRun(t *testing.T) {
	folder := t.TempDir()
	save := func(name, text string) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("open", "n = 4")
	save("blocked", "n = 4, blocks = [[1, 2]]")
	save("diagonals", "n = 4, diags = [[0, 1], [1, 1]]")
	const sweep = "file\tsolvable_up_to_d\tlargest_d_published\n"
	for answers, want := range map[string]string{
		"\uFEFFFile\tSolvable\r\n\r\nopen\tYes\r\n": "| correct |  | 1 of 1 | 1 of 1 |",
		sweep + "diagonals\t1\t2\n":                 "| correct |  | 2 of 2 | 2 of 2 |",
		sweep + "diagonals\t2\t2\n":                 "WRONG: said no",
		"file\tsolvable\nopen\tno\n":                "WRONG: said yes",
		"file\tsolvable\nblocked\tyes\n":            "WRONG: the queen at (0,1) is on a blocked square",
		"file\tsolvable\nopen\tmaybe\n":             "line 2: expected yes or no",
		"file,solvable\nopen,yes\n":                 "tab-separated",
		"file\tsolvable\nabsent\tyes\n":             "absent",
		"file\tsolvable\n":                          "names no instances",
	} {
		save("answers.tsv", answers)
		var out strings.Builder
		err := run(t.Context(), []string{"-nqueens", os.Args[0], "-other", os.Args[0] + " solve {file} {d}", folder}, &out)
		if got := fmt.Sprint(&out, err); !strings.Contains(got, want) || (err == nil) != strings.Contains(want, "correct") {
			t.Errorf("%q: got %s, want %q", answers, got, want)
		}
	}
}
