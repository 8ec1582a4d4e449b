// Package progress shows on standard error how far a command has come: as a bar on a terminal, and as
// occasional lines in the log of a batch job. Failed writes are ignored, since no answer depends on them.
package progress

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/stream"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// Delay is how long work must last before any progress is shown.
const Delay = time.Second

const barSteps = 1000

// A Bar shows the progress of one piece of work. It is not safe for concurrent use.
type Bar struct {
	env      *stream.Env
	label    string
	terminal terminal // nil unless a bar is to be drawn
	log      *log     // nil unless lines are to be written in place of a bar
	began    time.Time
	bar      *progressbar.ProgressBar // nil while none is on the screen
	// The widths of the terminal and of the bar itself, when that was made.
	columns, width int
}

type terminal interface {
	io.Writer
	Fd() uintptr
}

// NewBar returns a bar that is drawn if standard error is a terminal, and otherwise shows nothing.
func NewBar(env *stream.Env, label string) *Bar {
	p := &Bar{env: env, label: label, began: time.Now()}
	if file, ok := env.Err.(terminal); ok && !env.Quiet && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// NewLoggingBar is like NewBar for work that may run as a batch job: where standard error is no terminal, it
// writes lines instead. The first line includes details, such as "on 8 threads".
func NewLoggingBar(env *stream.Env, label, details string) *Bar {
	p := NewBar(env, label)
	if p.terminal == nil && !env.Quiet {
		p.log = &log{out: env.Err, label: label, details: details, began: p.began}
	}
	return p
}

// Elapsed returns the time since the bar was made.
func (p *Bar) Elapsed() time.Duration { return time.Since(p.began) }

// Follow returns the options of a count with its progress and its warnings directed to the bar.
func (p *Bar) Follow(opts bitsolve.CountOptions) bitsolve.CountOptions {
	opts.Progress, opts.Warn = p.Update, p.warn
	return opts
}

// Relabel changes the label from the next update on.
func (p *Bar) Relabel(label string) {
	if p.label = label; p.log != nil {
		p.log.label = label
	}
}

// Update shows how far the work has come.
func (p *Bar) Update(progress bitsolve.Progress) {
	if p.log != nil {
		p.log.update(time.Now(), progress)
	}
	if p.terminal == nil || p.Elapsed() < Delay {
		return
	}
	columns, _, err := term.GetSize(int(p.terminal.Fd()))
	if err != nil || columns == 0 {
		columns = 80
	}
	text, width := barLayout(p.label, progress.Remaining, columns)
	if width == 0 {
		return
	}
	if p.bar == nil || columns != p.columns || width != p.width {
		p.Clear()
		p.columns, p.width = columns, width
		p.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetWidth(width),
			progressbar.OptionSetPredictTime(false), // its forecast knows nothing of resumed work
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(),
		)
	}
	p.bar.Describe(text)
	_ = p.bar.Set(min(int(progress.Done*barSteps), barSteps-1)) // progressbar ignores all updates once it has been full
}

// Clear takes the bar off the screen until the next update.
func (p *Bar) Clear() {
	if p.bar != nil {
		// Overwrite it with spaces, since progressbar's own Clear does nothing on Windows.
		fmt.Fprintf(p.terminal, "\r%*s\r", p.columns-1, "")
		p.bar = nil
	}
}

// warn shows trouble that the work survives. Trouble with the checkpoint, such as a failed save or a missing
// lock, puts work at risk, so it is shown even under --quiet.
func (p *Bar) warn(err error) {
	if !p.env.Quiet || errors.Is(err, bitsolve.ErrCheckpoint) {
		p.Clear()
		stream.OutliveReader(func() { fmt.Fprintln(p.env.Err, "nqueens:", err) })
	}
}

// barLayout returns the text after the bar and the bar's width, such that the line
// never wraps. A narrow terminal loses the label, then the time, then the bar.
func barLayout(label string, remaining time.Duration, columns int) (text string, width int) {
	const frame, timeWidth, narrowest, widest = 11, len("364d 23h left"), 4, 40
	left := ""
	if remaining > 0 {
		left = words.WholeSeconds(remaining) + " left"
	}
	left = fmt.Sprintf("%-*s", timeWidth, left)
	for _, text := range []string{label + "  " + left, left, ""} {
		if width = columns - frame - len(text); width >= narrowest {
			return text, min(width, widest)
		}
	}
	return "", 0
}
