package main

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"
)

func writeFiles(t *testing.T, files map[string][]byte) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(name, text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// inFolderWithInputs moves to a folder that has a checkpoint, a puzzle and a wrong solution.
func inFolderWithInputs(t *testing.T) (checkpoint []byte) {
	t.Helper()
	checkpoint, err := os.ReadFile("../../bitsolve/testdata/checkpoint-2/recounted-14.ckpt")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	writeFiles(t, map[string][]byte{"done.ckpt": checkpoint, "puzzle": []byte(".Q..\n....\n....\n....\n"), "wrong": []byte("0 1 2 3\n")})
	return checkpoint
}

// checkRefused runs a command line, which must fail with a message and leave a file as it was.
func checkRefused(t *testing.T, line, path, message string) {
	t.Helper()
	before, _ := os.ReadFile(path)
	err := runWithOutput(t, io.Discard, strings.Fields(line)...)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), message) || !bytes.Equal(before, after) {
		t.Errorf("%s: got %v, and %s went from %d to %d bytes", line, err, path, len(before), len(after))
	}
}

// writers are command lines that end in each flag that names a report, a picture or a list.
var writers = []string{
	"merge done.ckpt --report", "merge done.ckpt --tsv", "list 4 -o", "list 6 --pawns 1 -o", "solve 4 -o", "solve 6 --pawns 1 -o", "count 4 --by-square --svg",
	"verify wrong --svg", "generate 4 --seed 1 -o", "generate 4 --seed 1 --answers", "sample 5 --seed 1 -o", "estimate 4 --by-square --svg",
}

func TestNoOutputReplacesACheckpoint(t *testing.T) {
	whole := inFolderWithInputs(t)
	for name, text := range map[string][]byte{
		"whole":       whole,
		"newer":       bytes.Replace(whole, []byte("checkpoint 2"), []byte("checkpoint 3"), 1),
		"cut":         whole[:len(whole)/2],
		"headless":    whole[len(whole)/2:],
		"zeroed.ckpt": make([]byte, len(whole)),
	} {
		writeFiles(t, map[string][]byte{name: text})
		for _, line := range writers {
			checkRefused(t, line+" "+name, name, "would replace the checkpoint "+name)
		}
	}
	checkRefused(t, "merge done.ckpt -o new --report ./new", "new", "would replace the checkpoint")
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	inFolderWithInputs(t)
	for _, input := range []string{"puzzle", "wrong"} {
		if err := os.Link(input, "other-"+input); err != nil {
			t.Fatal(err)
		}
	}
	for line, input := range map[string]string{
		"solve --puzzle puzzle -o": "puzzle", "list --puzzle puzzle -o": "puzzle", "count --puzzle puzzle --by-square --svg": "puzzle",
		"verify wrong --puzzle puzzle --svg": "puzzle", "verify wrong --svg": "wrong",
	} {
		for _, name := range []string{input, "./" + input, "other-" + input} {
			checkRefused(t, line+" "+name, name, "would replace the input "+name)
		}
	}
}

func TestEveryOutputMayReplaceEveryOther(t *testing.T) {
	inFolderWithInputs(t)
	for _, first := range writers {
		for _, line := range []string{first, "solve 4 -o"} {
			_ = runWithOutput(t, io.Discard, strings.Fields(line+" out")...) // verify fails, and draws
			if text, _ := os.ReadFile("out"); (string(text) == "1 3 0 2\n") != (line == "solve 4 -o") {
				t.Errorf("after %q and %q, the file is %q", first, line, text)
			}
		}
	}
}
