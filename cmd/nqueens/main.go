// Command nqueens counts, lists, finds and verifies solutions of the N-Queens
// problem. Run "nqueens help" for its subcommands.
package main

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by the release script; other builds report their module version.
var version string

func main() {
	root := newRootCommand()
	bind(signalContext(), root)
	cmd, err := root.ExecuteC()
	if err == nil {
		return
	}
	// One line, even where cobra adds suggestions on lines of their own.
	message := strings.Join(strings.Fields(explain(root.Context(), err).Error()), " ")
	cmd.PrintErrln("nqueens:", message)
	os.Exit(int(exitCodeOf(root.Context(), err)))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "nqueens",
		Short: "Count, list, find and verify solutions of the N-Queens problem",
		Long: `Count, list, find and verify solutions of the N-Queens problem.

Standard output carries only the answer; progress and notes go to standard error.

Exit codes:
  0              answered
  1              a definite no: no solution exists, or a check found a fault
  2              bad usage, bad input or an I/O error
  3              stopped without an answer
  129, 130, 143  ended by SIGHUP, SIGINT, SIGTERM`,
		Example: `  nqueens count 18               # how many solutions are there?
  nqueens reach                  # how large an n fits in a minute?
  nqueens estimate 100           # about how many, for a large n?
  nqueens solve 8 --format grid  # show one solution
  nqueens play                   # a board to play on, with hints
  nqueens list 10 | nqueens verify`,
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: checkFlagRules,
	}
	root.SetFlagErrorFunc(explainNegativeSize)
	root.AddCommand(
		newCountCommand(), newReachCommand(), newStatusCommand(), newMergeCommand(), newRecountCommand(), newAuditCommand(),
		newEstimateCommand(), newSampleCommand(), newListCommand(), newSolveCommand(), newVerifyCommand(),
		newPlayCommand(), newGenerateCommand(), newPlaceCommand(), newTrialsCommand(),
	)
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
