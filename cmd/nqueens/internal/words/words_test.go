package words

import (
	"math"
	"testing"
	"time"
)

func TestDuration(t *testing.T) {
	for d, want := range map[time.Duration]string{
		1234 * time.Microsecond: "1.23ms", 250 * time.Millisecond: "250ms", 4 * time.Second: "4s", 4260 * time.Millisecond: "4.3s",
		time.Minute: "1m", 90 * time.Second: "1m 30s", 150 * time.Minute: "2h 30m", 50 * time.Hour: "2d 2h", math.MaxInt64: "292y",
	} {
		if got := Duration(d); got != want {
			t.Errorf("Duration(%v) = %q, want %q", d, got, want)
		}
	}
}

func TestOnlyFinishedWorkIsOneHundredPerCent(t *testing.T) {
	if nearly, rounded, all := Percent(0.99999), PercentUnfinished(1), Percent(1); nearly != "99.9%" || rounded != "99.9%" || all != "100.0%" {
		t.Errorf("got %s, %s and %s", nearly, rounded, all)
	}
}
