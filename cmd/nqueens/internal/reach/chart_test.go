package reach

import (
	"encoding/xml"
	"strings"
	"testing"
	"time"
)

func TestChartsKeepTheirMarksInTheFrameAndTextAsText(t *testing.T) {
	const subtitle = `<script>&"CPU"`
	rows := []Timing{{N: 1}, {N: 2, Seconds: 0.001}, {N: 5, Seconds: 0.9}}
	for marks, chart := range map[int]Chart{
		1: ScalingChart(Count, []Speedup{{Timing{N: 9, Seconds: 1}, 1, 1, 1}}),
		2: ScalingChart(List, []Speedup{{Timing{N: 9, Seconds: 1}, 1, 1, 1}, {Timing{N: 9, Seconds: 2}, 192, 0.5, 0}}),
		3: ClimbChart(Options{Task: Count, Budget: time.Hour}, rows, Result{Largest: rows[2]}),
		4: ClimbChart(Options{Task: One, Budget: time.Second}, rows, Result{Largest: rows[2], NextN: 1e9, ForecastSeconds: 30}),
		5: ClimbChart(Options{Task: First, Budget: time.Second}, rows, Result{Largest: rows[1], NextN: 3, ForecastSeconds: 1, Missed: []int{3, 64}}),
	} {
		var svg strings.Builder
		var drawn struct {
			Texts []string `xml:"text"`
			Uses  []struct {
				Class string  `xml:"class,attr"`
				X     float64 `xml:"x,attr"`
				Y     float64 `xml:"y,attr"`
			} `xml:"use"`
		}
		if err := chart.WriteSVG(&svg, subtitle, subtitle); err != nil || xml.Unmarshal([]byte(svg.String()), &drawn) != nil || drawn.Texts[1] != subtitle {
			t.Fatalf("%v: %s", err, svg.String())
		}
		inFrame := 0
		for _, use := range drawn.Uses {
			if use.Class != "" && use.X >= left && use.X <= right && use.Y >= top && use.Y <= bottom {
				inFrame++
			}
		}
		if inFrame != marks || strings.Contains(svg.String(), "NaN") {
			t.Errorf("%d marks are in the frame, not %d: %s", inFrame, marks, svg.String())
		}
	}
}

func TestTheBudgetIsALineAtItsTime(t *testing.T) {
	chart := ClimbChart(Options{Task: Count, Budget: time.Second}, []Timing{{N: 1, Seconds: 0.01}, {N: 2, Seconds: 1}}, Result{})
	axes := chart.axes()
	if y := axes.y(1); axes.y(chart.guide[0].seconds) != y || axes.y(chart.guide[1].seconds) != y || axes.y(0.01) != bottom || axes.y(10) != top {
		t.Errorf("%+v on %+v", chart.guide, axes)
	}
}
