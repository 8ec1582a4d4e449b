package reach

import "testing"

func TestForecastKnowsThatOddAndEvenStepsDiffer(t *testing.T) {
	history := []Timing{{N: 18, Seconds: 1, Growth: 2}, {N: 19, Seconds: 8, Growth: 8}, {N: 20, Seconds: 16, Growth: 2}}
	if got := forecastGrowth(history, 21); got < 8*16 || got > 10*16 {
		t.Errorf("forecast %v s", got)
	}
}
