package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// commonFlags holds the flags that mean the same in every subcommand, which adds those that apply to it.
// The streams of its Env are set by start.
type commonFlags struct {
	stream.Env
	threads positiveInt      // 0 until set: every usable CPU
	timeout positiveDuration // 0 until set: no limit
}

func (f *commonFlags) addThreads(cmd *cobra.Command) {
	cmd.Flags().VarP(&f.threads, "threads", "t", "number of worker threads (default: all that the process may use)")
}

func (f *commonFlags) addTimeout(cmd *cobra.Command) {
	cmd.Flags().Var(&f.timeout, "timeout", "stop with exit code 3 after this long, such as 90s or 2h")
}

func (f *commonFlags) addJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.JSON, "json", false, "print one JSON object a line")
}

func (f *commonFlags) addQuiet(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&f.Quiet, "quiet", "q", false, "print no progress or notes")
}

// threadCount returns the number of workers that the library will use.
func (f *commonFlags) threadCount() int { return cmp.Or(int(f.threads), runtime.GOMAXPROCS(0)) }

// start takes the command's streams, and returns its context. That ends at a signal or after --timeout,
// and output then gives up on a reader that has stalled.
func (f *commonFlags) start(cmd *cobra.Command) context.Context {
	if f.timeout != 0 {
		// Only its deadline ends this context, since main writes an error through the same streams after the
		// command has returned.
		bounded, cancel := context.WithTimeout(cmd.Context(), time.Duration(f.timeout))
		context.AfterFunc(bounded, cancel)
		bind(bounded, cmd)
	}
	f.In, f.Out, f.Err = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	return cmd.Context()
}

// bind makes a command's output give up on a reader that stalls after ctx has ended.
func bind(ctx context.Context, cmd *cobra.Command) {
	cmd.SetContext(ctx)
	cmd.SetOut(stream.Stoppable(ctx, cmd.OutOrStdout()))
	cmd.SetErr(stream.Stoppable(ctx, cmd.ErrOrStderr()))
}

// drawSeed gives --seed a random value unless the user gave one, and reports whether it did.
func drawSeed(cmd *cobra.Command, seed *uint64) (drawn bool) {
	if drawn = !cmd.Flags().Changed("seed"); drawn {
		*seed = uint64(rand.Uint32()) // short enough to type again
	}
	return drawn
}

// positiveDuration is a flag value such as 90s or 2h.
type positiveDuration time.Duration

func (p *positiveDuration) Type() string { return "duration" }

func (p *positiveDuration) String() string {
	if *p == 0 {
		return "0" // pflag then shows no default
	}
	return time.Duration(*p).String()
}

func (p *positiveDuration) Set(text string) error {
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errors.New("must be a positive time with a unit, such as 90s or 2h")
	}
	*p = positiveDuration(value)
	return nil
}

// choice is a flag value from a fixed list.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

// addChoice adds a flag that takes one of allowed, with shell completion.
// The current *value is its default.
func addChoice[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed ...T) {
	flag := choice[T]{value, allowed}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(words.Strings(allowed), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words.Strings(allowed), cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) Type() string   { return "string" }
func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Set(text string) error {
	value := T(strings.ToLower(text))
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("must be one of %s", strings.Join(words.Strings(c.allowed), ", "))
	}
	*c.value = value
	return nil
}
