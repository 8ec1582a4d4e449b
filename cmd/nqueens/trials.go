package main

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve/localsearch"
)

func newTrialsCommand() *cobra.Command {
	var (
		flags   commonFlags
		options localsearch.TrialOptions
		runs    = positiveInt(1000)
	)
	cmd := &cobra.Command{
		Use:   "trials N --method M",
		Short: "Measure how often a randomised method succeeds in one attempt",
		Long: `Measure how often a randomised method succeeds in one attempt.

Makes independent attempts, without restarts, and reports the success rate with
its 95% Wilson interval, and the mean steps to success and to failure. A seed
gives the same result on any number of threads.

` + trialMethodTable(),
		Example: `  nqueens trials 8 --method hill-climb --runs 1e5
  nqueens trials 8 --method hill-climb --sideways 100
  nqueens trials 1000 --method min-conflicts --seed 1 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("trials takes one board size, as in: nqueens trials 8 --method hill-climb")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			n, err := parseSize(args[0], options.Method.MaxN())
			if err != nil {
				return err
			}
			drawSeed(cmd, &options.Seed)
			options.Runs, options.Threads = int(runs), int(flags.threads)
			ctx := flags.start(cmd)
			start := time.Now()
			result, err := localsearch.Trials(ctx, n, options)
			if err != nil {
				return err
			}
			flags.Notef("the attempts took %.3f s", time.Since(start).Seconds())
			report := newTrialReport(n, options, result)
			return flags.Answer(report, report.String())
		},
	}
	addChoice(cmd, &options.Method, "method", "the method to try", localsearch.Methods()...)
	cmd.Flags().Var(&runs, "runs", "number of attempts")
	addNatural(cmd, &options.Seed, "seed", "repeat the attempts of this seed (default: a new one)")
	addNatural(cmd, &options.Sideways, "sideways", "for hill-climb, moves allowed in a row that remove no attack")
	flags.addThreads(cmd)
	flags.addTimeout(cmd)
	flags.addJSON(cmd)
	flags.addQuiet(cmd)
	return cmd
}

func trialMethodTable() string {
	steps := map[localsearch.Method]string{
		localsearch.Swap:         "a swap tried after the greedy start",
		localsearch.HillClimb:    "the best move of any queen in her row",
		localsearch.MinConflicts: "the best move of a random attacked queen",
		localsearch.Anneal:       "a random move proposed",
		localsearch.Genetic:      "a generation",
		localsearch.LasVegas:     "a queen placed",
	}
	table := "  method         largest N  a step is"
	for _, method := range localsearch.Methods() {
		table += fmt.Sprintf("\n  %-13s  %9d  %s", method, method.MaxN(), steps[method])
	}
	return table
}

// A trialReport is the answer of trials, with all that is needed to repeat it.
type trialReport struct {
	N            int                `json:"n"`
	Method       localsearch.Method `json:"method"`
	Sideways     int                `json:"sideways"`
	Seed         uint64             `json:"seed,string"` // too wide for many readers of JSON numbers
	Runs         int                `json:"runs"`
	Successes    int                `json:"successes"`
	SuccessRate  float64            `json:"success_rate"`
	Low          float64            `json:"success_rate_low"`
	High         float64            `json:"success_rate_high"`
	StepsSuccess *float64           `json:"steps_success"` // null if no attempt succeeded
	StepsFailure *float64           `json:"steps_failure"`
}

func newTrialReport(n int, options localsearch.TrialOptions, result localsearch.TrialResult) trialReport {
	ifAny := func(mean float64) *float64 {
		if math.IsNaN(mean) {
			return nil
		}
		return &mean
	}
	low, high := result.Interval()
	return trialReport{
		N: n, Method: options.Method, Sideways: options.Sideways, Seed: options.Seed,
		Runs: result.Runs, Successes: result.Successes, SuccessRate: result.SuccessRate(), Low: low, High: high,
		StepsSuccess: ifAny(result.StepsSuccess), StepsFailure: ifAny(result.StepsFailure),
	}
}

func (r trialReport) String() string {
	method := string(r.Method)
	if r.Sideways > 0 {
		method += fmt.Sprintf(" with --sideways %d", r.Sideways)
	}
	steps := func(mean *float64) string {
		if mean == nil {
			return "-"
		}
		return fmt.Sprintf("%.2f", *mean)
	}
	return strings.Join([]string{
		fmt.Sprintf("%s, n = %d, seed %d", method, r.N, r.Seed),
		fmt.Sprintf("solved                 %d of %d", r.Successes, r.Runs),
		fmt.Sprintf("success rate           %.2f%% (95%% interval %.2f%% to %.2f%%)", 100*r.SuccessRate, 100*r.Low, 100*r.High),
		"mean steps to success  " + steps(r.StepsSuccess),
		"mean steps to failure  " + steps(r.StepsFailure),
	}, "\n")
}
