package main

import (
	"io"
	"strings"
	"testing"
)

func TestCommandsExpandWildcardsWhereNoShellDoes(t *testing.T) {
	inFolderWithInputs(t)
	writeFiles(t, map[string][]byte{"[a].txt": []byte("1 3 0 2\n"), ".hidden.txt": nil})
	defer func(was bool) { shellExpandsWildcards = was }(shellExpandsWildcards)
	for _, line := range []string{"status *.ckpt", "merge d???.ckpt", "recount *.ckpt -o all", "audit -q --samples 1 *.ckpt", "verify -q *.txt", "verify -q [a]*"} {
		for _, shellExpandsWildcards = range []bool{true, false} {
			if err := runWithOutput(t, io.Discard, strings.Fields(line)...); (err != nil) != shellExpandsWildcards {
				t.Errorf("%s, where shells expand wildcards (%t): got %v", line, shellExpandsWildcards, err)
			}
		}
	}
	if err := runWithOutput(t, io.Discard, "merge", "*.none"); err == nil || !strings.Contains(err.Error(), "*.none") {
		t.Errorf("without a match, got %v", err)
	}
}
