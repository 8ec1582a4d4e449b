package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/nqueens/bitsolve"
)

const (
	barDelay = time.Second // shorter runs show no bar
	barSteps = 1000
)

// A progressBar draws on standard error, if that is a terminal. Otherwise it may keep a log
// there. One goroutine drives it.
type progressBar struct {
	label    string
	terminal terminal     // nil if there is to be no bar
	log      *progressLog // nil if there is to be none
	began    time.Time
	bar      *progressbar.ProgressBar // nil while none is on the screen
	columns  int                      // that bar was laid out for
}

type terminal interface {
	io.Writer
	Fd() uintptr
}

func newProgressBar(cmd *cobra.Command, quiet bool, label string) *progressBar {
	p := &progressBar{label: label, began: time.Now()}
	if file, ok := cmd.ErrOrStderr().(terminal); ok && !quiet && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// newLoggingBar is for work that may run as a batch job. The first line of its log has the details.
func newLoggingBar(cmd *cobra.Command, quiet bool, label, details string) *progressBar {
	p := newProgressBar(cmd, quiet, label)
	if p.terminal == nil && !quiet {
		p.log = &progressLog{out: cmd.ErrOrStderr(), label: label, details: details, began: p.began}
	}
	return p
}

// update ignores failed writes: the answer does not depend on the bar.
func (p *progressBar) update(progress bitsolve.Progress) {
	if p.log != nil {
		p.log.update(time.Now(), progress)
	}
	if p.terminal == nil || time.Since(p.began) < barDelay {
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
	if p.bar == nil || columns != p.columns {
		p.clear()
		p.columns = columns
		p.bar = progressbar.NewOptions(barSteps,
			progressbar.OptionSetWriter(p.terminal),
			progressbar.OptionSetWidth(width),
			progressbar.OptionSetPredictTime(false), // its forecast knows nothing of resumed work
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd(),
		)
	}
	p.bar.Describe(text)
	_ = p.bar.Set(min(int(progress.Done*barSteps), barSteps-1)) // a full bar would stop drawing
}

// clear takes the bar off the screen until the next update. The bar's own Clear leaves it there on Windows.
func (p *progressBar) clear() {
	if p.bar != nil {
		fmt.Fprintf(p.terminal, "\r%*s\r", p.columns-1, "")
		p.bar = nil
	}
}

// warn shows trouble that the work survives. A failed save or a missing lock is more than a note.
func (p *progressBar) warn(cmd *cobra.Command, quiet bool, err error) {
	if !quiet || errors.Is(err, bitsolve.ErrCheckpoint) {
		p.clear()
		outliveReader(func() { cmd.PrintErrln("nqueens:", err) })
	}
}

// barLayout returns the text after the bar and the bar's width, such that the line
// never wraps. A narrow terminal loses the label, then the time, then the bar.
func barLayout(label string, remaining time.Duration, columns int) (text string, width int) {
	const frame, timeWidth, narrowest, widest = 11, len("364d 23h left"), 4, 40
	left := ""
	if remaining > 0 {
		left = roughly(max(remaining, time.Second).Round(time.Second)) + " left"
	}
	left = fmt.Sprintf("%-*s", timeWidth, left)
	for _, text := range []string{label + "  " + left, left, ""} {
		if width = columns - frame - len(text); width >= narrowest {
			return text, min(width, widest)
		}
	}
	return "", 0
}

// roughly writes a duration to two or three figures.
func roughly(d time.Duration) string {
	const day, year = 24 * time.Hour, 8766 * time.Hour
	twoUnits := func(large, small time.Duration, names string) string {
		text := fmt.Sprintf("%d%c", d/large, names[0])
		if rest := d % large / small; rest > 0 {
			text += fmt.Sprintf(" %d%c", rest, names[1])
		}
		return text
	}
	switch {
	case d >= 10*year:
		return fmt.Sprintf("%dy", d/year)
	case d >= year:
		return fmt.Sprintf("%.1fy", float64(d)/float64(year))
	case d >= day:
		return twoUnits(day, time.Hour, "dh")
	case d >= time.Hour:
		return twoUnits(time.Hour, time.Minute, "hm")
	case d >= time.Minute:
		return twoUnits(time.Minute, time.Second, "ms")
	case d >= time.Second:
		return strings.TrimSuffix(fmt.Sprintf("%.1f", d.Seconds()), ".0") + "s"
	case d >= 10*time.Millisecond:
		return fmt.Sprintf("%dms", d.Milliseconds())
	}
	return fmt.Sprintf("%.2fms", 1000*d.Seconds())
}
