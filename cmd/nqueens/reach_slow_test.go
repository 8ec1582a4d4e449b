//go:build slow

package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// A busy machine may leave no time for a score within a second, so the budget is larger than the climb needs.
func TestSlowTheScoreIsInTheLastLineAndOnStandardError(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "nqueens", "reach", "--json", "--budget", "8s", "--engine", "reference", "-t", "1")
	var notes strings.Builder
	cmd.Stderr = &notes
	output, err := cmd.Output()
	lines := strings.Split(strings.TrimSpace(string(output)), "\n")
	var last struct {
		Score   int `json:"score"`
		Version int `json:"score_version"`
		Threads int `json:"score_threads"`
	}
	if err != nil || json.Unmarshal([]byte(lines[len(lines)-1]), &last) != nil || last.Score < 1 || last.Version != 1 || last.Threads != 1 {
		t.Errorf("%v: %s", err, output)
	}
	if !strings.Contains(notes.String(), fmt.Sprintf("score v1: %d (1 thread, ", last.Score)) {
		t.Error(notes.String())
	}
}
