package main

import (
	"context"
	"errors"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/grade"
)

type exitCode int

const (
	exitNo         exitCode = 1 // proven impossible, or a check found a fault
	exitBadInput   exitCode = 2 // any error that carries no code of its own
	exitNoAnswer   exitCode = 3
	exitHangUp     exitCode = 129
	exitInterrupt  exitCode = 130
	exitTerminated exitCode = 143
)

// An exitError is an error that ends the program with a chosen code.
type exitError struct {
	error
	code exitCode
}

func (e exitError) Unwrap() error { return e.error }

func withExit(code exitCode, err error) error { return exitError{err, code} }

// explain replaces "context canceled" and "context deadline exceeded" with what happened, in words for the
// user: which signal came, or that time ran out.
func explain(ctx context.Context, err error) error {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return withExit(exitNoAnswer, errors.New("time ran out before the answer was complete"))
	case errors.Is(err, context.Canceled) && ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return err
}

func exitCodeOf(ctx context.Context, err error) exitCode {
	if coded, ok := errors.AsType[exitError](explain(ctx, err)); ok {
		return coded.code
	}
	if errors.Is(err, bitsolve.ErrNoSolution) || errors.Is(err, bitsolve.ErrWrongCount) || grade.IsWrong(err) {
		return exitNo
	}
	return exitBadInput
}
