// Package words writes times, shares and names for people to read, so that every command rounds and
// quotes them in the same way.
package words

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// Duration writes a duration to two or three figures, such as "4.3s" or "2h 30m".
func Duration(d time.Duration) string {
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

// Seconds is Duration for a number of seconds.
func Seconds(seconds float64) string { return Duration(time.Duration(seconds * float64(time.Second))) }

// WholeSeconds is like Duration for a time that is known only roughly, such as the time left. It never says
// less than "1s".
func WholeSeconds(d time.Duration) string { return Duration(max(d, time.Second).Round(time.Second)) }

// Percent writes a share from 0 to 1. It rounds down, so that nearly all is not called 100%.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", math.Floor(1000*share)/10) }

// PercentUnfinished is like Percent for work that is known to be unfinished. It never says 100%, even if
// what is left is too small to keep the share below 1.
func PercentUnfinished(share float64) string { return Percent(min(share, 0.9995)) }

// Hours writes a number of hours: to two figures below 10, and as a whole number from there on.
func Hours(hours float64) string {
	if hours >= 10 {
		return humanize.Comma(int64(math.Round(hours)))
	}
	return twoFigures(hours)
}

func twoFigures(number float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", number), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// ErrorPercent writes a relative error to two figures, such as "1%" or "0.25%".
func ErrorPercent(fraction float64) string { return twoFigures(100*fraction) + "%" }

// CoreHours is Hours with its unit.
func CoreHours(hours float64) string { return Hours(hours) + " core-hours" }

// Printable returns a name as it is, or in quotes if it would break a line or move the cursor.
func Printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

// Strings converts values of a string type, such as the names of layouts, to plain strings.
func Strings[T ~string](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = string(value)
	}
	return texts
}
