package main

import (
	"math"
	"testing"
	"time"
)

func TestBarNeverWraps(t *testing.T) {
	const frame = len(" 99% ||  ")
	for columns := 1; columns <= 200; columns++ {
		for remaining := time.Duration(1); remaining > 0; remaining *= 2 {
			if text, width := barLayout("n = 25, shard 10/64", remaining, columns); width > 0 && frame+width+len(text) >= columns {
				t.Fatalf("%q and a bar of %d in %d columns", text, width, columns)
			}
		}
	}
}

func TestRoughly(t *testing.T) {
	for d, want := range map[time.Duration]string{
		1234 * time.Microsecond: "1.23ms", 250 * time.Millisecond: "250ms", 4 * time.Second: "4s", 4260 * time.Millisecond: "4.3s",
		time.Minute: "1m", 90 * time.Second: "1m 30s", 150 * time.Minute: "2h 30m", 50 * time.Hour: "2d 2h", math.MaxInt64: "292y",
	} {
		if got := roughly(d); got != want {
			t.Errorf("roughly(%v) = %q, want %q", d, got, want)
		}
	}
}

func TestForecastKnowsThatOddAndEvenStepsDiffer(t *testing.T) {
	history := []timing{{N: 18, Seconds: 1, Growth: 2}, {N: 19, Seconds: 8, Growth: 8}, {N: 20, Seconds: 16, Growth: 2}}
	if got := forecastGrowth(history, 21); got < 8*16 || got > 10*16 {
		t.Errorf("forecast %v s", got)
	}
}
