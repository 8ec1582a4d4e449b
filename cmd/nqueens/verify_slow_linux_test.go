//go:build slow && !race

package main

import (
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestSlowHugeBoardsAreVerifiedInLittleMemory(t *testing.T) {
	for _, c := range []struct {
		board, verdict string
		mostMiB        int
	}{
		{"nqueens solve 1e8", "correct (n = 100000000)", 100},
		{"nqueens solve 2e7 --method random --format jsonl -q", "correct (n = 20000000)", 60},
		{"nqueens solve 100000011 --format pairs --base 1", "correct (n = 100000011)", 100},
		{`{ nqueens solve 120000000 --rows 0..119999998 | tr '\n' ' '; echo 5; }`, "(2,5) and (119999999,5) attack each other along a column", 100},
		{`{ nqueens solve 6e7 --format pairs --rows 0..59999998 | tr '\n' ' '; echo '(59999999,2100000000)'; }`, "(59999999,2100000000) is off", 100},
		{"nqueens solve 1e12 --rows 799000000..2e9", "may have at most 2000000000 queens", 100},
	} {
		output, _ := exec.CommandContext(t.Context(), "sh", "-c", c.board+" | measured verify").Output()
		peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(output)
		if peak == nil || !strings.Contains(string(output), c.verdict) {
			t.Errorf("%s: %.300s", c.board, output)
		} else if kibibytes, _ := strconv.Atoi(string(peak[1])); kibibytes > c.mostMiB<<10 {
			t.Errorf("%s: it took %d MiB", c.board, kibibytes>>10)
		}
	}
}
