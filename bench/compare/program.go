package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/nqueens/bitsolve"
)

// A program is a named shell line with {n} in it.
type program struct {
	name, command string
}

// engineProgram goes through the shell like the others, so that all pay the
// same to start.
func engineProgram(binary, engine string, threads int) program {
	quote := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	return program{"nqueens " + engine, fmt.Sprintf("%s count {n} --engine %s -t %d -q", quote(binary), quote(engine), threads)}
}

// A name starts with a letter or digit, so no spreadsheet takes it for a formula.
var namedCommand = regexp.MustCompile(`(?s)^\s*([\pL\pN][^=\pC]*?)\s*=(.*\{n\}.*)$`)

// appendPrograms reads arguments of the form NAME=COMMAND.
func appendPrograms(programs []program, args []string) ([]program, error) {
	for _, arg := range args {
		match := namedCommand.FindStringSubmatch(arg)
		if match == nil {
			return nil, fmt.Errorf("%q is not NAME=COMMAND with {n} in the command; flags go first", arg)
		}
		if slices.ContainsFunc(programs, func(p program) bool { return strings.EqualFold(p.name, match[1]) }) {
			return nil, fmt.Errorf("two programs are named %q", match[1])
		}
		programs = append(programs, program{match[1], match[2]})
	}
	if len(programs) == 0 {
		return nil, errors.New("there is nothing to time")
	}
	return programs, nil
}

// time runs the program once, and checks its answer.
func (p program) time(ctx context.Context, n int, limit time.Duration) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", strings.ReplaceAll(p.command, "{n}", strconv.Itoa(n)))
	cancelWithChildren(cmd)
	cmd.WaitDelay = time.Second
	start := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(start)

	want, _ := bitsolve.PublishedCount(n)
	switch ending := bytes.TrimSpace(output[max(0, len(output)-200):]); {
	case ctx.Err() != nil:
		return 0, ctx.Err()
	case err != nil:
		return 0, fmt.Errorf("%w: %q", err, ending)
	case !mentions(output, want.String()):
		return 0, fmt.Errorf("the count is %v, but it printed %q", want, ending)
	}
	return elapsed, nil
}

var number = regexp.MustCompile(`\d{1,3}([,_]\d{3})+\b|\d+(\.\d+)?`)

// mentions reports whether count is one of the numbers in output, where it may
// be grouped as in 14,772,512.
func mentions(output []byte, count string) bool {
	ungroup := strings.NewReplacer(",", "", "_", "")
	return slices.ContainsFunc(number.FindAll(output, -1), func(found []byte) bool {
		return ungroup.Replace(string(found)) == count
	})
}
