package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// readInput calls read on the file at path, or on standard input for "-", and names the input in its error.
func readInput[T any](ctx context.Context, cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (T, error) {
	input := cmd.InOrStdin()
	return await(ctx, func() (result T, err error) {
		if path != "-" {
			file, err := os.Open(path) // which waits for the writer of a FIFO
			if err != nil {
				return result, err
			}
			defer file.Close()
			input = file
		}
		if result, err = read(input); err != nil {
			err = fmt.Errorf("%s: %w", inputName(path), err)
		}
		return result, err
	})
}
