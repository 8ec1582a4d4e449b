package main

import (
	"strconv"
	"strings"
	"testing"
)

// table returns the cells of the rows under the heading.
func table(t *testing.T, args string) (rows [][]string) {
	t.Helper()
	var out strings.Builder
	if err := run(t.Context(), strings.Fields(args), &out); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		rows = append(rows, strings.Split(strings.Trim(line, "| \n"), " | "))
	}
	return rows[2:]
}

func TestASeedGivesTheSameRecordsOfEachPhase(t *testing.T) {
	const args = "-n 17 -records 2 -seconds 100 -seed "
	first, again, other := table(t, args+"1"), table(t, args+"1"), table(t, args+"2")
	if len(first) < 4 || first[0][0] != "9/8" || !strings.HasPrefix(first[len(first)-1][0], "all these") {
		t.Fatalf("got %q", first)
	}
	const ns, fits, tests = 1, 2, 3
	differs := false
	for i, row := range first[:len(first)-1] {
		if time, err := strconv.Atoi(row[ns]); err != nil || time <= 0 || row[fits] != again[i][fits] || row[tests] != again[i][tests] {
			t.Errorf("got %q, and then %q", row, again[i])
		}
		differs = differs || row[fits] != other[i][fits] || row[tests] != other[i][tests]
	}
	if !differs {
		t.Error("another seed gives the same figures")
	}
}

func TestWhatCannotBeTimedIsRefused(t *testing.T) {
	for _, args := range []string{"-n 33", "-n 12 -queens 3", "-records 0", "-seconds NaN", "-kernel none", "-tuning none", "-n 12 -memory 0", "12"} {
		if err := run(t.Context(), strings.Fields(args), new(strings.Builder)); err == nil {
			t.Errorf("%s is accepted", args)
		}
	}
}

func TestASampleWithNoCellsGivesBlanks(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), strings.Fields("-n 19 -queens 15 -records 1"), &out); err != nil || !strings.Contains(out.String(), "| 15/4 | | | | | ") {
		t.Errorf("got %q, %v", out.String(), err)
	}
}
