package reach

import (
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/dustin/go-humanize/english"

	"example.com/nqueens/cmd/nqueens/internal/words"
)

// A Chart shows times on a logarithmic scale, beside a dashed line that they can be compared with.
type Chart struct {
	title, xName string
	logarithmicX bool
	showsTimes   bool    // above the marks, as times that are so close cannot be read from the axis
	measured     []point // joined by a line
	missed       []point // sizes that did not finish
	forecast     []point
	guide        [2]point
	guideName    string
}

type point struct {
	x       int
	seconds float64
}

// ClimbChart shows the time of each size that finished, with the budget as the line.
func ClimbChart(opts Options, rows []Timing, result Result) Chart {
	budget := opts.Budget.Seconds()
	c := Chart{
		title: fmt.Sprintf("Task %s: the largest n within %s is %d", opts.Task, words.Duration(opts.Budget), result.Largest.N),
		xName: "board size n", logarithmicX: opts.Task == One, guideName: "budget, " + words.Duration(opts.Budget),
	}
	for _, row := range rows {
		c.measured = append(c.measured, point{row.N, row.Seconds})
	}
	for _, n := range result.Missed {
		c.missed = append(c.missed, point{n, budget})
	}
	if result.NextN != 0 && result.ForecastSeconds > budget {
		c.forecast = []point{{result.NextN, result.ForecastSeconds}}
	}
	lastN := max(rows[len(rows)-1].N, result.NextN, slices.Max(append([]int{0}, result.Missed...)))
	c.guide = [2]point{{1, budget}, {lastN, budget}}
	return c
}

// ScalingChart shows the time on each number of threads, with that of perfect scaling as the line.
func ScalingChart(task Task, rows []Speedup) Chart {
	first, last := rows[0], rows[len(rows)-1]
	c := Chart{
		title: fmt.Sprintf("Task %s, n = %d: a speed-up of %.1f× on %s", task, last.N, last.Factor, english.Plural(last.Threads, "thread", "")),
		xName: "threads", logarithmicX: true, showsTimes: true,
		guide: [2]point{{1, first.Seconds}, {last.Threads, first.Seconds / float64(last.Threads)}}, guideName: "perfect scaling",
	}
	for _, row := range rows {
		c.measured = append(c.measured, point{row.Threads, row.Seconds})
	}
	return c
}

// The frame of the plot, in pixels. The marks keep an inset from its sides.
const left, right, top, bottom, inset = 84, 736, 108, 424, 20

const chartHead = `<svg xmlns="http://www.w3.org/2000/svg" width="760" height="484" viewBox="0 0 760 484" role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="#59636e">
<title>%[1]s</title>
<defs>
<circle id="measured" r="4.5" fill="#2f81f7"/>
<circle id="forecast" r="4.5" fill="#fff" stroke="#2f81f7" stroke-width="2"/>
<path id="missed" d="M-5-5l10 10m0-10l-10 10" stroke="#1f2328" stroke-width="2"/>
<path id="guide" d="M-10 0h20" stroke="#c4560c" stroke-width="2" stroke-dasharray="7 5"/>
</defs>
<rect width="760" height="484" rx="8" fill="#fff" stroke="#d1d9e0"/>
<text x="24" y="34" font-size="18" font-weight="600" fill="#1f2328">%[1]s</text>
<text x="24" y="56">%[2]s</text>
<text x="736" y="468" text-anchor="end">%[3]s</text>
<text x="24" y="468" fill="#1f2328">%[4]s</text>
`

// WriteSVG draws the chart, with a line under its title that says what was timed, and one at its foot.
func (c Chart) WriteSVG(out io.Writer, subtitle, footnote string) error {
	axes := c.axes()
	svg := fmt.Appendf(nil, chartHead, html.EscapeString(c.title), html.EscapeString(subtitle), c.xName, html.EscapeString(footnote))
	svg = axes.appendGrid(svg, c.labelled())
	svg = fmt.Appendf(svg, `<polyline class="guide" points="%s" stroke="#c4560c" stroke-width="2" stroke-dasharray="7 5"/>`+"\n", axes.coordinates(c.guide[:]))
	svg = fmt.Appendf(svg, `<polyline points="%s" fill="none" stroke="#2f81f7" stroke-width="2" stroke-linejoin="round"/>`+"\n", axes.coordinates(c.measured))
	for i := 0; c.showsTimes && i < len(c.measured); i++ {
		p := c.measured[i]
		svg = fmt.Appendf(svg, `<text x="%.1f" y="%.1f" dy="-10" text-anchor="middle" fill="#1f2328">%s</text>`+"\n", axes.x(p.x), axes.y(p.seconds), words.Seconds(p.seconds))
	}
	legendX := left + inset
	explain := func(id, name string) {
		svg = fmt.Appendf(svg, `<use href="#%s" x="%d" y="84"/><text x="%[2]d" dx="16" y="88.5">%s</text>`+"\n", id, legendX, name)
		legendX += 52 + 7*len(name)
	}
	for _, kind := range []struct {
		id, name string
		points   []point
	}{{"measured", "measured", c.measured}, {"missed", "did not finish", c.missed}, {"forecast", "forecast", c.forecast}} {
		for _, p := range kind.points {
			svg = fmt.Appendf(svg, `<use class="%s" href="#%[1]s" x="%.1f" y="%.1f"><title>%d: %s, %s</title></use>`+"\n",
				kind.id, axes.x(p.x), axes.y(p.seconds), p.x, kind.name, words.Seconds(p.seconds))
		}
		if kind.points != nil {
			explain(kind.id, kind.name)
		}
	}
	explain("guide", c.guideName)
	_, err := out.Write(append(svg, "</svg>\n"...))
	return err
}

// labelled returns the values of x that get a label: few enough to be read.
func (c Chart) labelled() (values []int) {
	last := c.guide[1].x
	switch {
	case !c.logarithmicX:
		for x := last; x >= 1; x -= 1 + last/28 {
			values = append(values, x)
		}
	case len(c.measured) <= 14:
		for _, p := range c.measured {
			values = append(values, p.x)
		}
	default:
		for x := 1; x <= last; x *= 10 {
			values = append(values, x)
		}
	}
	return values
}

// axes turn values into pixels. That of x starts at 1, and that of time spans whole powers of ten.
type axes struct {
	lastX               int
	logarithmicX        bool
	lowPower, highPower float64
}

func (c Chart) axes() axes {
	a := axes{lastX: c.guide[1].x, logarithmicX: c.logarithmicX, lowPower: math.Inf(1), highPower: math.Inf(-1)}
	for _, p := range slices.Concat(c.measured, c.forecast, c.guide[:]) {
		a.lowPower, a.highPower = min(a.lowPower, math.Floor(powerOf(p.seconds))), max(a.highPower, math.Floor(powerOf(p.seconds))+1)
	}
	return a
}

// powerOf allows for a coarse clock, by which a small board takes no time at all.
func powerOf(seconds float64) float64 { return math.Log10(max(seconds, time.Microsecond.Seconds())) }

func (a axes) x(value int) float64 {
	share := float64(value-1) / float64(max(a.lastX-1, 1))
	if a.logarithmicX {
		share = math.Log(float64(value)) / math.Log(float64(max(a.lastX, 2)))
	}
	return left + inset + (right-left-2*inset)*share
}

func (a axes) y(seconds float64) float64 {
	return bottom + (top-bottom)*(powerOf(seconds)-a.lowPower)/(a.highPower-a.lowPower)
}

func (a axes) coordinates(points []point) (text []byte) {
	for _, p := range points {
		text = fmt.Appendf(text, "%.1f,%.1f ", a.x(p.x), a.y(p.seconds))
	}
	return text
}

func (a axes) appendGrid(svg []byte, xs []int) []byte {
	for power := a.lowPower; power <= a.highPower; power++ {
		seconds := math.Pow(10, power)
		svg = fmt.Appendf(svg, `<path d="M%d %.1fH%d" stroke="#e4e8ec"/><text x="%[1]d" dx="-8" y="%.1[2]f" dy="4.5" text-anchor="end">%[4]s</text>`+"\n",
			left, a.y(seconds), right, timeLabel(int(power)))
	}
	for _, x := range xs {
		label := strconv.Itoa(x)
		if len(label) > 5 { // only powers of ten get that far
			label = fmt.Sprint("1e", len(label)-1)
		}
		svg = fmt.Appendf(svg, `<path d="M%.1f %dV%d" stroke="#e4e8ec"/><text x="%.1[1]f" y="%[3]d" dy="20" text-anchor="middle">%[4]s</text>`+"\n", a.x(x), top, bottom, label)
	}
	return svg
}

// timeLabel names a power of ten seconds.
func timeLabel(power int) string {
	if power < 0 {
		return time.Duration(math.Pow10(power + 9)).String()
	}
	return fmt.Sprintf("%.0fs", math.Pow10(power))
}
