//go:build slow

package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
)

// writeMadeUp28 writes a checkpoint for n = 28 whose subtotals are made up, but have the published total.
func writeMadeUp28(t *testing.T, path string) {
	t.Helper()
	const width = 14
	bracelet := func(set int) int {
		least, bits := set, fmt.Sprintf("%0*b", width, set)
		for start := range width {
			forward, backward := 0, 0
			for i := range width {
				bit := int(bits[(start+i)%width] - '0')
				forward, backward = forward<<1|bit, backward|bit<<i
			}
			least = min(least, forward, backward)
		}
		return least
	}
	var bySize [width + 1][]int
	for set := range 1 << width {
		size := strings.Count(fmt.Sprintf("%b", set), "1")
		if bracelet(set) == set {
			bySize[size] = append(bySize[size], set)
		}
	}
	thirds, _ := bitsolve.PublishedCount(28)
	thirds.Mul(thirds, big.NewInt(3))
	text := []byte("nqueens checkpoint 1\nn 28\nshard 0/1\n")
	for size, sets := range bySize[:width/2+1] {
		ranks := map[int]int{}
		for _, set := range sets {
			if ranks[set] = set; 2*size == width {
				ranks[set] = min(set, bracelet(set^(1<<width-1)))
			}
		}
		for _, a := range sets {
			for _, c := range sets {
				if ranks[a] == a && ranks[c] >= a {
					text, thirds = fmt.Appendf(text, "record %d %d %s\n", a, c, thirds), new(big.Int)
				}
			}
		}
	}
	writeFiles(t, map[string][]byte{path: fmt.Appendf(text, "sha256 %x\n", sha256.Sum256(text))})
}

// Only above n = 27 is a half-turn count taken on trust.
func TestSlowAGivenHalfTurnCountIsMarkedAndChecked(t *testing.T) {
	t.Chdir(t.TempDir())
	writeMadeUp28(t, "28.ckpt")
	var out strings.Builder
	err := runWithOutput(t, &out, strings.Fields("merge 28.ckpt --check --json --half-turn 1250901440 --report r.md")...)
	paper, _ := os.ReadFile("r.md")
	if !strings.Contains(out.String(), `"unique_count":"320533644219711383","half_turn_given":true`) || !strings.Contains(string(paper), "**It rests on a half-turn") {
		t.Errorf("%v: %s\n%s", err, &out, paper)
	}
	out.Reset()
	err = runWithOutput(t, &out, strings.Fields("count 28 --checkpoint 28.ckpt --unique --json --half-turn 1250901440")...)
	if !strings.Contains(out.String(), `"count":"320533644219711383"`) || !strings.Contains(out.String(), `"half_turn_given":true`) {
		t.Errorf("%v: %s", err, &out)
	}
	for _, command := range []string{
		"merge 28.ckpt --half-turn 1250901444", "merge 28.ckpt --half-turn 32896 --check", "count 28 --checkpoint 28.ckpt --half-turn 32896 --check",
	} {
		if err := runWithOutput(t, &out, strings.Fields(command)...); !errors.Is(err, bitsolve.ErrWrongCount) {
			t.Errorf("%s: %v", command, err)
		}
	}
}
