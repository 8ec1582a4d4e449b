package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// commonFlags holds the flags that mean the same in every subcommand. A
// subcommand adds those that apply to it.
type commonFlags struct {
	threads positiveInt      // 0 until set: every usable CPU
	timeout positiveDuration // 0 until set: no limit
	json    bool
	quiet   bool
}

func (f *commonFlags) addThreads(cmd *cobra.Command) {
	cmd.Flags().VarP(&f.threads, "threads", "t", "number of worker threads (default: all that the process may use)")
}

func (f *commonFlags) addTimeout(cmd *cobra.Command) {
	cmd.Flags().Var(&f.timeout, "timeout", "stop with exit code 3 after this long, such as 90s or 2h")
}

func (f *commonFlags) addJSON(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object a line")
}

func (f *commonFlags) addQuiet(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&f.quiet, "quiet", "q", false, "print no progress or notes")
}

// threadCount returns the number of workers that the library will use.
func (f *commonFlags) threadCount() int { return cmp.Or(int(f.threads), runtime.GOMAXPROCS(0)) }

// context returns the command's context, bounded by --timeout. That then bounds its I/O too.
func (f *commonFlags) context(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	if f.timeout != 0 {
		// It is never cancelled, since the last message is written after the command has returned.
		bounded, cancel := context.WithTimeout(cmd.Context(), time.Duration(f.timeout))
		context.AfterFunc(bounded, cancel)
		bind(bounded, cmd)
	}
	return context.WithCancel(cmd.Context())
}

// bind makes a command's output give up on a reader that stalls after ctx has ended.
func bind(ctx context.Context, cmd *cobra.Command) {
	cmd.SetContext(ctx)
	cmd.SetOut(stoppable(ctx, cmd.OutOrStdout()))
	cmd.SetErr(stoppable(ctx, cmd.ErrOrStderr()))
}

// notef writes a line to standard error unless --quiet is set.
func (f *commonFlags) notef(cmd *cobra.Command, format string, args ...any) {
	if !f.quiet {
		cmd.PrintErrf(format+"\n", args...)
	}
}

// answer writes one result to standard output: object under --json, else text.
func (f *commonFlags) answer(cmd *cobra.Command, object any, text string) error {
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(object)
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), text)
	return err
}

// refuseFlags fails if any of the named flags was given, so none is ever ignored.
func refuseFlags(cmd *cobra.Command, reason string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s does not apply %s", name, reason)
		}
	}
	return nil
}

// needFileName fails if a flag was given, but not the name of a file.
func needFileName(cmd *cobra.Command, name string) error {
	if flag := cmd.Flag(name); flag.Changed && (flag.Value.String() == "" || flag.Value.String() == "-") {
		return fmt.Errorf("--%s needs a file name", name)
	}
	return nil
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
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.names(), ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.names(), cobra.ShellCompDirectiveNoFileComp)))
}

func (c choice[T]) Type() string   { return "string" }
func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Set(text string) error {
	value := T(strings.ToLower(text))
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("must be one of %s", strings.Join(c.names(), ", "))
	}
	*c.value = value
	return nil
}

func (c choice[T]) names() []string {
	names := make([]string, len(c.allowed))
	for i, value := range c.allowed {
		names[i] = string(value)
	}
	return names
}
