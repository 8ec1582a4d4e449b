package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// programs are those that the tests can run. Files for one system add their own.
var programs = map[string]func(){"nqueens": main}

func TestMain(m *testing.M) {
	testscript.Main(m, programs)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "plant": plant},
	})
}

// plant is the script command "plant FILE RECORD...". It adds 24 to the subtotals in so many
// lines from the end of a checkpoint, and mends its checksum.
func plant(ts *testscript.TestScript, _ bool, args []string) {
	lines := strings.Split(ts.ReadFile(args[0]), "\n")
	lines = lines[:len(lines)-2]
	for _, arg := range args[1:] {
		var back, evens, odds, subtotal int
		_, err := fmt.Sscan(arg, &back)
		ts.Check(err)
		_, err = fmt.Sscanf(lines[len(lines)-back], "record %d %d %d", &evens, &odds, &subtotal)
		ts.Check(err)
		lines[len(lines)-back] = fmt.Sprintf("record %d %d %d", evens, odds, subtotal+24)
	}
	text := []byte(strings.Join(lines, "\n") + "\n")
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), fmt.Appendf(text, "sha256 %x\n", sha256.Sum256(text)), 0o600))
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
