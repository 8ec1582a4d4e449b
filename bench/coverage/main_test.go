package main

import (
	"io"
	"math"
	"regexp"
	"strings"
	"testing"
)

func TestAWrongTruthIsNotCovered(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), []string{"14", "14:5.864:0.001"}, 10, 0.1, &out); err != nil {
		t.Fatal(err)
	}
	want := regexp.MustCompile(`\| 14 \| 10 \| \S+ \| (80|90|100)\.0% \| \S+ \| (0\.9|1\.0).*\n\| 14 \| 10 \| \S+ \| 0\.0% \| \S+ \| 0\.[45]`)
	if !want.MatchString(out.String()) {
		t.Errorf("got\n%s", &out)
	}
}

func TestSummary(t *testing.T) {
	got := summarise([]trial{{0.9, 0.02, 1}, {1, 0.02, 2}, {1.1, 0.02, 3}}, truth{})
	if math.Abs(got.covered-1.0/3)+math.Abs(got.scatter-0.1)+math.Abs(got.stated-0.02)+math.Abs(got.secondsForOnePercent-8) > 1e-9 {
		t.Errorf("got %+v", got)
	}
}

func TestBadSizesAreRefused(t *testing.T) {
	for _, size := range []string{"x", "8", "30", "50:44", "50:44:1%"} {
		if run(t.Context(), []string{size}, 2, 0.1, io.Discard) == nil {
			t.Errorf("took %q", size)
		}
	}
}
