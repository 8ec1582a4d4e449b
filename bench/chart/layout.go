package main

import (
	_ "embed"
	"encoding/xml"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/template"
	"unicode/utf8"
)

//go:embed chart.svg.tmpl
var pictureTemplate string

// picture draws a layout. Every text from the user goes through its "text".
var picture = template.Must(template.New("chart").Funcs(template.FuncMap{
	"text": func(text string) (string, error) {
		var escaped strings.Builder
		err := xml.EscapeText(&escaped, []byte(text))
		return escaped.String(), err
	},
}).Parse(pictureTemplate))

// A layout is everything on the chart, in pixels.
type layout struct {
	Title, Subtitle  string
	Width, Height    float64
	Left, Right      float64
	Top, Bottom      float64
	Sizes, Times     []tick
	MinuteY, LegendX float64
	Lines            []line
}

type tick struct {
	At    float64
	Label string
}

type line struct {
	Name, Colour, Marker string
	Points               []point
	LegendY              float64
}

type point struct{ X, Y float64 }

func layOut(title, subtitle string, all []series) layout {
	// Mid-tones that stand out from both white and near-black. Markers differ too,
	// for print and for colour-blind readers, and the two lists differ in length
	// so that their pairs do not repeat.
	colours := []string{"#2f81f7", "#e8772e", "#1fa67a", "#c45ab3", "#b8960c", "#e5484d", "#8b949e"}
	markers := []string{"circle", "square", "triangle", "diamond"}
	const (
		inset       = 24 // keeps the first and last markers off the frame
		legendStep  = 26
		letterWidth = 8 // generous, as the reader's font is unknown
	)
	l := layout{Title: title, Subtitle: subtitle, Left: 84, Right: 620, Top: 84, Bottom: 420, LegendX: 644}

	firstN, lastN, fastest, slowest, longestName := maxN, 1, 60.0, 60.0, 0
	for _, s := range all {
		longestName = max(longestName, utf8.RuneCountInString(s.name))
		for n, seconds := range s.seconds {
			firstN, lastN = min(firstN, n), max(lastN, n)
			fastest, slowest = min(fastest, seconds), max(slowest, seconds)
		}
	}
	lowPower, highPower := math.Floor(math.Log10(fastest)), math.Ceil(math.Log10(slowest))
	x := func(n int) float64 {
		return interpolate(l.Left+inset, l.Right-inset, float64(n-firstN), float64(lastN-firstN))
	}
	y := func(seconds float64) float64 {
		return interpolate(l.Bottom, l.Top, math.Log10(seconds)-lowPower, highPower-lowPower)
	}

	for n := firstN; n <= lastN; n += 1 + (lastN-firstN)/20 {
		l.Sizes = append(l.Sizes, tick{x(n), strconv.Itoa(n)})
	}
	for power := int(lowPower); power <= int(highPower); power++ {
		l.Times = append(l.Times, tick{y(math.Pow10(power)), timeLabel(power)})
	}
	l.MinuteY = y(60)
	for i, s := range all {
		drawn := line{Name: s.name, Colour: colours[i%len(colours)], Marker: markers[i%len(markers)], LegendY: l.Top + float64(8+legendStep*i)}
		for _, n := range slices.Sorted(maps.Keys(s.seconds)) {
			drawn.Points = append(drawn.Points, point{x(n), y(s.seconds[n])})
		}
		l.Lines = append(l.Lines, drawn)
	}
	l.Width = l.LegendX + float64(52+letterWidth*longestName)
	l.Height = max(l.Bottom+60, l.Top+float64(legendStep*len(all)+8))
	return l
}

// interpolate goes part/whole of the way between two pixels, or half if the whole is nothing.
func interpolate(from, to, part, whole float64) float64 {
	if whole == 0 {
		part, whole = 1, 2
	}
	return math.Round(10*(from+(to-from)*part/whole)) / 10
}

// timeLabel names a power of ten seconds.
func timeLabel(power int) string {
	switch {
	case power < -3:
		return "1" + strings.Repeat("0", power+6) + " µs"
	case power < 0:
		return "1" + strings.Repeat("0", power+3) + " ms"
	case power > 5:
		return "1e" + strconv.Itoa(power) + " s"
	}
	return "1" + strings.Repeat("0", power) + " s"
}
