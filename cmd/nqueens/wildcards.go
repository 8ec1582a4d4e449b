package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// shellExpandsWildcards is false on Windows, whose shells pass *.ckpt to a program just as it was typed.
var shellExpandsWildcards = runtime.GOOS != "windows"

// withFiles wraps a command whose arguments name files, and expands their wildcards if no shell has.
func withFiles(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, paths []string) error {
		if !shellExpandsWildcards {
			paths = stream.ExpandWildcards(paths)
		}
		return run(cmd, paths)
	}
}
