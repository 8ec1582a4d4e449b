//go:build slow

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A busy machine may leave no time for a score within a second, so the budget is larger than the climb needs.
func TestSlowTheScoreIsInTheLastLineTheNotesAndTheChart(t *testing.T) {
	chart := filepath.Join(t.TempDir(), "climb.svg")
	cmd := exec.CommandContext(t.Context(), "nqueens", "reach", "--json", "--budget", "8s", "--engine", "reference", "-t", "1", "--svg", chart)
	var notes strings.Builder
	cmd.Stderr = &notes
	output, err := cmd.Output()
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	var last struct {
		Score   int    `json:"score"`
		Version int    `json:"score_version"`
		Threads int    `json:"score_threads"`
		Kernel  string `json:"score_kernel"`
	}
	if err != nil || json.Unmarshal([]byte(lines[len(lines)-1]), &last) != nil || last.Score < 1 || last.Version != 1 || last.Threads != 1 {
		t.Errorf("%v: %s", err, output)
	}
	want := fmt.Sprintf("score v1: %d (1 thread, split engine, %s kernel, for ", last.Score, last.Kernel)
	if svg, _ := os.ReadFile(chart); last.Kernel == "" || !strings.Contains(notes.String(), want) || !strings.Contains(string(svg), want) {
		t.Errorf("want %q in:\n%s\n%s", want, &notes, svg)
	}
}
