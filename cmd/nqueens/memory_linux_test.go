//go:build !race

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func init() { programs["measured"] = measured }

// measured is the command, followed by the kernel's account of its memory. The peak that a parent gets
// from wait would not do, since that starts at the parent's own size.
func measured() {
	err := newRootCommand().Execute()
	status, _ := os.ReadFile("/proc/self/status")
	fmt.Printf("error: %v\n%s", err, status)
}

// peakMiB runs a command line, which must finish or run out of time, and returns the most memory it held.
func peakMiB(t *testing.T, line string) float64 {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "measured", strings.Fields(line)...).Output()
	found := regexp.MustCompile(`(?s)error: (?:<nil>|[^\n]*deadline exceeded)\n.*VmHWM:\s*(\d+) kB`).FindSubmatch(output)
	if found == nil {
		t.Fatalf("%s: %v in %s", line, err, output)
	}
	kibibytes, _ := strconv.Atoi(string(found[1]))
	const testCodeMiB = 1.5 // this program holds the tests beside the command, and is larger by so much
	return float64(kibibytes)/1024 - testCodeMiB
}

func checkPeak(t *testing.T, line string, budgetMiB int) {
	t.Helper()
	peak := peakMiB(t, fmt.Sprintf("%s --memory %dMiB", line, budgetMiB))
	if t.Logf("%s: %.0f of %d MiB", line, peak, budgetMiB); peak > float64(budgetMiB) {
		t.Error("that is over the budget")
	}
}

func TestTheRealPeakIsWithinTheBudget(t *testing.T) {
	t.Parallel()
	const line, budgetMiB = "count 18 -t 64", 40
	if unlimited := peakMiB(t, line+" --memory 2GiB"); unlimited < 1.25*budgetMiB {
		t.Errorf("the count takes only %.0f MiB if left alone, so the budget tests nothing", unlimited)
	}
	checkPeak(t, line, budgetMiB)
}

func TestAnEstimateOfALargeBoardTakesLittleMemory(t *testing.T) {
	t.Parallel()
	if peak, limit := peakMiB(t, "estimate 2000 -t 4096 --timeout 1500ms"), 30+5*min(runtime.GOMAXPROCS(0), 192); peak > float64(limit) {
		t.Errorf("it took %.0f MiB, and should take under %d", peak, limit)
	}
}
