package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// readInput calls read on the file at path, or on standard input for "-", and
// names the input in its error. A read from a terminal or pipe cannot be
// interrupted, so when ctx ends it is left behind for the exit to end.
func readInput[T any](ctx context.Context, cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (T, error) {
	var none T
	name, input := "standard input", cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return none, err
		}
		defer file.Close()
		name, input = path, file
	}
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = read(input)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return result, fmt.Errorf("%s: %w", name, err)
		}
		return result, nil
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
