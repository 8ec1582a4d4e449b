package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// A program is a solver, with its record so far.
type program struct {
	name    string
	command func(instance) []string
	check   func(in instance, output []byte) error // of a solution; nil trusts the exit code

	correct      int
	total, worst time.Duration
}

func ours(binary, threads string) *program {
	return &program{name: "nqueens", check: checkSolution, command: func(in instance) []string {
		words := []string{binary, "solve", "--threads", threads, "--puzzle", in.path}
		if in.diagonals > 0 {
			words = append(words, "--diagonals", strconv.Itoa(in.diagonals))
		}
		return words
	}}
}

// theirs runs without a shell, whose start-up would count against it.
func theirs(template []string) *program {
	return &program{name: filepath.Base(template[0]), command: func(in instance) (words []string) {
		fill := strings.NewReplacer("{file}", in.path, "{d}", strconv.Itoa(in.diagonals))
		for _, word := range template {
			words = append(words, fill.Replace(word))
		}
		return words
	}}
}

// measure runs the program once, and returns its time or what went wrong.
func (p *program) measure(ctx context.Context, in instance, limit time.Duration) string {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	words := p.command(in)
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.WaitDelay = time.Second // a child of the program may hold its output open
	start := time.Now()
	output, err := cmd.Output()
	elapsed := time.Since(start)
	p.total, p.worst = p.total+elapsed, max(p.worst, elapsed)

	solved := err == nil
	switch {
	case ctx.Err() != nil:
		return "stopped after " + seconds(elapsed)
	case !solved && cmd.ProcessState.ExitCode() != 1:
		return fmt.Sprint("FAILED: ", err)
	case solved != in.solvable:
		return "WRONG: said " + yesOrNo[solved]
	case solved && p.check != nil:
		if err := p.check(in, output); err != nil {
			return fmt.Sprint("WRONG: ", err)
		}
	}
	p.correct++
	return seconds(elapsed)
}

func checkSolution(in instance, output []byte) error {
	file, err := os.Open(in.path)
	if err != nil {
		return err
	}
	defer file.Close()
	p, err := puzzle.Read(file, puzzle.ReadOptions{Diagonals: in.diagonals})
	if err != nil {
		return err
	}
	for record, err := range board.Scan(bytes.NewReader(output), board.ScanOptions{Base: board.ZeroBased}) {
		return cmp.Or(err, record.Fault, p.Verify(record.Board))
	}
	return errors.New("printed no solution")
}
