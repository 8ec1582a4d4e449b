package bitsolve_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// The files are in the layouts of other programs and of people. answers.tsv says which may be refused.
func TestInputsHaveTheirAnswers(t *testing.T) {
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join("testdata", "inputs", name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	for _, row := range strings.Split(strings.TrimSpace(read("answers.tsv")), "\n")[1:] {
		fields := strings.Split(row, "\t")
		name, command, want, mayRefuse := fields[0], fields[1], fields[2], fields[3] == "yes"
		for _, text := range []string{read(name), "\uFEFF" + strings.ReplaceAll(read(name), "\n", "\r\n")} {
			got, err := verdictOn(text)
			if command == "count" {
				got, err = completionsOf(t, text)
			}
			if err != nil && !mayRefuse || err == nil && got != want && (want != "faulty" || !strings.HasSuffix(got, "wrong")) {
				t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
			}
		}
	}
}

func verdictOn(text string) (string, error) {
	count, least, greatest := 0, board.MaxScanN, 0
	for record, err := range board.Scan(strings.NewReader(text), board.ScanOptions{}) {
		if count++; err != nil {
			return "", err
		} else if record.Fault != nil {
			return fmt.Sprintf("solution %d is wrong", count), nil
		}
		least, greatest = min(least, len(record.Board)), max(greatest, len(record.Board))
	}
	if least < greatest {
		return fmt.Sprintf("%d correct, n = %d to %d", count, least, greatest), nil
	}
	return fmt.Sprintf("%d correct, n = %d", count, greatest), nil
}

func completionsOf(t *testing.T, text string) (string, error) {
	p, err := puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{})
	if err != nil {
		return "", err
	}
	count, err := bitsolve.CountPuzzle(t.Context(), p, bitsolve.CountOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return count.String(), nil
}
