package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

func TestTableAndPlot(t *testing.T) {
	var out strings.Builder
	points, err := tabulate(t.Context(), []int{8, 32}, 0.1, &out)
	if want := "| 8 | 92 ± 0% | 0.21998 | 31.1 | 4.35 |\n| 32 | "; err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("got %v and\n%s", err, &out)
	}
	var picture struct {
		Dots []struct {
			X float64 `xml:"cx,attr"`
			Y float64 `xml:"cy,attr"`
		} `xml:"circle"`
	}
	if err := xml.Unmarshal(plot(points), &picture); err != nil || len(picture.Dots) != 3 {
		t.Fatalf("got %v, %v", picture, err)
	}
	// The first dot is in the legend.
	if small, large := picture.Dots[1], picture.Dots[2]; small.X < left || large.X <= small.X || small.Y < top || large.Y <= small.Y || large.Y > bottom {
		t.Errorf("the dots are at %v", picture.Dots)
	}
}
