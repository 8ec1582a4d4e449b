package main

import (
	"fmt"
	"io"
	"math"
	"time"

	"example.com/nqueens/bitsolve"
)

const logEvery = time.Minute

// A progressLog writes a line once the work has lasted as long as it takes to get a bar, and then
// one a minute.
type progressLog struct {
	out            io.Writer
	label, details string
	began, wrote   time.Time
}

func (l *progressLog) update(now time.Time, progress bitsolve.Progress) {
	var text string
	switch {
	case l.wrote.IsZero() && now.Sub(l.began) >= barDelay && progress.Done < 1:
		text = fmt.Sprintf("started %s; %s done", l.details, percent(progress.Done))
	case l.wrote.IsZero() || now.Sub(l.wrote) < logEvery:
		return
	case progress.Remaining > 0:
		text = fmt.Sprintf("%s done, about %s left", percent(progress.Done), roughly(max(progress.Remaining, time.Second).Round(time.Second)))
	default:
		text = percent(progress.Done) + " done"
	}
	l.wrote = now
	outliveReader(func() { fmt.Fprintf(l.out, "%s %s: %s\n", now.UTC().Format(time.RFC3339), l.label, text) })
}

// percent rounds down, so that only all is 100%.
func percent(share float64) string { return fmt.Sprintf("%.1f%%", math.Floor(1000*share)/10) }
