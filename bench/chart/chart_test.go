package main

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const sample = "program\tn\tseconds\nours\t17\t60\nours\t16\t0.6\ntheirs\t16\t6\n"

func TestTimesAsPeopleSaveThem(t *testing.T) {
	want := []series{{"ours", map[int]float64{16: 0.6, 17: 60}}, {"theirs", map[int]float64{16: 6}}}
	for _, text := range []string{
		sample,
		strings.TrimSpace(sample),
		strings.ReplaceAll(sample, "\n", "\r"),
		strings.Replace(sample, "ours\t16", "Ours\t16", 1),
		"\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		strings.ReplaceAll(sample, "\n", "\t\n\t\t\n\n"),
		strings.ReplaceAll(sample, "\t", " \t "),
		"Times on my laptop\n\n" + sample,
		"Seconds\truns\tN\tPROGRAM\n6e1\t3\t17\t\"ours\"\n.6\t3\t16\tours\n6.0\t\t16\ttheirs\n",
	} {
		if got, err := parseTimes(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
}

func TestBadRowsAreNamedByLine(t *testing.T) {
	for _, row := range []string{
		"ours\t18", "\t18\t1", "ours\t0\t1", "ours\t18.5\t1", "ours\t16\t1",
		"ours\t18\t0", "ours\t18\t-1", "ours\t18\tNaN", "ours\t18\tInf", "ours\t18\t1,5", "ours\t18\t",
	} {
		if _, err := parseTimes(sample + row); err == nil || !strings.HasPrefix(err.Error(), "line 5: ") {
			t.Errorf("%q: got %v", row, err)
		}
	}
	for _, text := range []string{"", "program\tn\tseconds\n", "ours\t16\t1\n", sample + "caf\xe9\t16\t1\n"} {
		if got, err := parseTimes(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestScaleIsLogarithmic(t *testing.T) {
	all, _ := parseTimes(sample)
	l := layOut("", "", all)
	ours, theirs := l.Lines[0].Points, l.Lines[1].Points
	if ours[0].X != theirs[0].X || ours[0].X >= ours[1].X || ours[0].X != l.Sizes[0].At {
		t.Errorf("sizes are misplaced: %v, %v, %v", ours, theirs, l.Sizes)
	}
	if ours[1].Y != l.MinuteY || ours[1].Y >= ours[0].Y || math.Abs(theirs[0].Y-(ours[0].Y+ours[1].Y)/2) > 0.1 {
		t.Errorf("0.6, 6 and 60 s are not evenly spaced up to the minute at %v: %v, %v", l.MinuteY, ours, theirs)
	}
	if want := []tick{{420, "100 ms"}, {308, "1 s"}, {196, "10 s"}, {84, "100 s"}}; !slices.Equal(l.Times, want) {
		t.Errorf("ticks are %v, want %v", l.Times, want)
	}
}

func TestPointsStayInsideTheFrame(t *testing.T) {
	for _, seconds := range []map[int]float64{{8: 1}, {8: 60}, {8: 100}, {1: minSeconds, maxN: maxSeconds}} {
		l := layOut("", "", []series{{"one", seconds}})
		for _, p := range append(l.Lines[0].Points, point{l.Left, l.MinuteY}) {
			if inside := l.Left <= p.X && p.X <= l.Right && l.Top <= p.Y && p.Y <= l.Bottom; !inside {
				t.Errorf("%v: %v is outside", seconds, p)
			}
		}
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><b a="1">C++ & 'Sosič' {{.}} ]]>`
	var svg strings.Builder
	if err := picture.Execute(&svg, layOut(name, name, []series{{name, map[int]float64{8: 1}}})); err != nil {
		t.Fatal(err)
	}
	found := 0
	for decoder := xml.NewDecoder(strings.NewReader(svg.String())); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok && string(text) == name {
			found++
		}
	}
	if found != 4 { // tooltip, heading, subheading and legend
		t.Errorf("the name appears %d times as text", found)
	}
}
