package main

import (
	"fmt"
	"os"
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

// A progressBar draws on standard error, if that is a terminal. One goroutine
// drives it.
type progressBar struct {
	label    string
	terminal *os.File // nil if there is to be no bar
	began    time.Time
	bar      *progressbar.ProgressBar // nil while none is on the screen
	columns  int                      // that bar was laid out for
}

func newProgressBar(cmd *cobra.Command, quiet bool, label string) *progressBar {
	p := &progressBar{label: label, began: time.Now()}
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && !quiet && term.IsTerminal(int(file.Fd())) {
		p.terminal = file
	}
	return p
}

// update ignores failed writes: the answer does not depend on the bar.
func (p *progressBar) update(progress bitsolve.Progress) {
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

// clear takes the bar off the screen until the next update.
func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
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
