package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
)

// A searchDisplay shows how far the search for a first solution has come: in one line on a
// terminal, and elsewhere in at most a line a second.
type searchDisplay struct {
	bitsolve.Watch
	cmd  *cobra.Command
	base board.Base
	stop func() // nil once it has ended
}

// showSearch must be ended before anything else is written.
func showSearch(cmd *cobra.Command, quiet bool, base board.Base) *searchDisplay {
	d := &searchDisplay{cmd: cmd, base: base}
	ctx, cancel := context.WithCancel(context.Background())
	var drawing sync.WaitGroup
	if !quiet {
		drawing.Go(func() { d.draw(ctx, newProgressBar(cmd, quiet, "")) })
	}
	d.stop = func() {
		cancel()
		drawing.Wait()
	}
	return d
}

func (d *searchDisplay) draw(ctx context.Context, bar *progressBar) {
	defer bar.clear()
	ticker := time.NewTicker(barDelay / 10)
	defer ticker.Stop()
	var logged string
	for lastLine := bar.began; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		text, status := d.describe()
		switch {
		case bar.terminal != nil:
			bar.label = text
			bar.update(bitsolve.Progress{Done: float64(status.Proven) / float64(max(status.Queens, 1))})
		case text != logged && time.Since(lastLine) >= barDelay:
			logged, lastLine = text, time.Now()
			outliveReader(func() { d.cmd.PrintErrf("%s: %s\n", roughly(time.Since(bar.began)), text) })
		}
	}
}

func (d *searchDisplay) describe() (string, bitsolve.SearchStatus) {
	status, known := d.Status()
	if !known {
		return "no row proven", status
	}
	if d.base == board.OneBased {
		status.Trying.Row++
		status.Trying.Col++
	}
	return fmt.Sprintf("%d of %d rows proven, trying %v", status.Proven, status.Queens, status.Trying), status
}

// end takes the outcome of the search, and says how far one that was stopped had come.
func (d *searchDisplay) end(err error) {
	if stop := d.stop; stop != nil {
		d.stop = nil
		if stop(); errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
			text, _ := d.describe()
			d.cmd.PrintErrln("stopped with", text)
		}
	}
}
