package main

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"
)

func runPlace(ctx context.Context, input io.Reader) (string, error) {
	var out strings.Builder
	cmd := newPlaceCommand()
	cmd.SetArgs([]string{})
	cmd.SetIn(input)
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(ctx)
	return out.String(), err
}

func TestPlaceReadsAnswersAsPeopleSaveThem(t *testing.T) {
	for _, answers := range []string{
		"6\nall\n0\nnone\n", "6\nall\n0\nnone", "\ufeff6\r\nall\r\n0\r\nnone\r\n", "\n 6\t\n\nALL\n\n0 \nNo\n\n",
	} {
		if got, err := runPlace(t.Context(), strings.NewReader(answers)); got != "4 solutions found\n" || err != nil {
			t.Errorf("%q: got %q, %v", answers, got, err)
		}
	}
}

func TestPlaceCanBeInterruptedAtAPrompt(t *testing.T) {
	silent, keyboard := io.Pipe()
	defer keyboard.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	if _, err := runPlace(ctx, silent); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}
