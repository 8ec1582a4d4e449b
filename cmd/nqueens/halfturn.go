package main

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/progress"
)

// halfTurnFlag is --half-turn, which asks for a total to be checked against the number of half-turn solutions.
type halfTurnFlag struct {
	asked bool
	given *big.Int // nil if they are to be counted
}

func (h *halfTurnFlag) add(cmd *cobra.Command) {
	cmd.Flags().Var(h, "half-turn", `check the total against the half-turn solutions, also above n = 27: count them, or take the result of "count N --symmetric half"`)
}

func (h *halfTurnFlag) Type() string   { return "count|NUMBER" }
func (h *halfTurnFlag) String() string { return "" }

func (h *halfTurnFlag) Set(text string) error {
	h.asked, h.given = true, parseNumber(text)
	if !strings.EqualFold(text, "count") && (h.given == nil || h.given.Sign() < 0) {
		return errors.New(`must be "count" or a whole number`)
	}
	return nil
}

// isTrusted reports whether a number was given for a board so large that bitsolve.CheckSymmetry does not count it again.
func (h *halfTurnFlag) isTrusted(n int) bool { return h.given != nil && n > 27 }

// compareHalfTurn is for --check. A wrong number that fits the total would spoil only the unique count, and so go unseen.
func compareHalfTurn(n int, symmetry *evidence.Symmetry) error {
	if symmetry == nil {
		return nil
	}
	if _, err := grade.Symmetric(n, bitsolve.HalfTurn, symmetry.HalfTurn); err != nil {
		return fmt.Errorf("half-turn solutions: %w", err)
	}
	return nil
}

// check returns the symmetric counts with which a total agrees. Any that are known already need not be counted again.
func (h *halfTurnFlag) check(ctx context.Context, f *commonFlags, n int, total *big.Int, known *evidence.Symmetry) (*evidence.Symmetry, error) {
	halfTurn := h.given
	switch {
	case !h.asked, known != nil && halfTurn == nil:
		return known, nil
	case halfTurn == nil:
		bar := progress.NewLoggingBar(&f.Env, fmt.Sprintf("n = %d, half turn", n), "to check the total")
		var err error
		halfTurn, err = bitsolve.CountSymmetric(ctx, n, bitsolve.HalfTurn, bar.Follow(bitsolve.CountOptions{Threads: int(f.threads)}))
		if bar.Clear(); err != nil {
			return nil, err
		}
	}
	symmetry, err := bitsolve.CheckSymmetry(ctx, n, total, halfTurn)
	if errors.Is(err, bitsolve.ErrWrongCount) && h.given != nil {
		err = fmt.Errorf("%w; either the total or --half-turn is wrong", err)
	}
	return symmetry, err
}
