package progress

import (
	"fmt"
	"io"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

const logEvery = time.Minute

// A log writes its first line once the work has lasted for Delay, and then one line a minute.
type log struct {
	out            io.Writer
	label, details string
	began, wrote   time.Time
}

func (l *log) update(now time.Time, progress bitsolve.Progress) {
	var text string
	switch {
	case l.wrote.IsZero() && now.Sub(l.began) >= Delay && progress.Done < 1:
		text = fmt.Sprintf("started %s; %s done", l.details, words.Percent(progress.Done))
	case l.wrote.IsZero() || now.Sub(l.wrote) < logEvery:
		return
	case progress.Remaining > 0:
		text = fmt.Sprintf("%s done, about %s left", words.Percent(progress.Done), words.WholeSeconds(progress.Remaining))
	default:
		text = words.Percent(progress.Done) + " done"
	}
	l.wrote = now
	stream.OutliveReader(func() { fmt.Fprintf(l.out, "%s %s: %s\n", now.UTC().Format(time.RFC3339), l.label, text) })
}
