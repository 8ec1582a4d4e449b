package progress

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// A Search shows how far the search for a first solution has come: in one line on a
// terminal, and elsewhere in at most a line a second.
type Search struct {
	bitsolve.Watch
	env  *stream.Env
	base board.Base
	stop func() // nil once it has ended
}

// ShowSearch starts the display, which numbers squares from base. Give its Watch to the search, and call End
// before writing anything else.
func ShowSearch(env *stream.Env, base board.Base) *Search {
	d := &Search{env: env, base: base}
	ctx, cancel := context.WithCancel(context.Background())
	var drawing sync.WaitGroup
	if !env.Quiet {
		drawing.Go(func() { d.draw(ctx, NewBar(env, "")) })
	}
	d.stop = func() {
		cancel()
		drawing.Wait()
	}
	return d
}

func (d *Search) draw(ctx context.Context, bar *Bar) {
	defer bar.Clear()
	ticker := time.NewTicker(Delay / 10)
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
			bar.Relabel(text)
			bar.Update(bitsolve.Progress{Done: float64(status.Proven) / float64(max(status.Queens, 1))})
		case text != logged && time.Since(lastLine) >= Delay:
			logged, lastLine = text, time.Now()
			stream.OutliveReader(func() { fmt.Fprintf(d.env.Err, "%s: %s\n", words.Duration(bar.Elapsed()), text) })
		}
	}
}

func (d *Search) describe() (string, bitsolve.SearchStatus) {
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

// End removes the display, given the error of the search. If that was stopped by a timeout or a signal, End
// says how far it had come. Later calls do nothing.
func (d *Search) End(err error) {
	if stop := d.stop; stop != nil {
		d.stop = nil
		if stop(); errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled) {
			text, _ := d.describe()
			fmt.Fprintln(d.env.Err, "stopped with", text)
		}
	}
}
