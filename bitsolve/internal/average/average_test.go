package average

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestMeanOfValuesBeyondFloat64(t *testing.T) {
	for _, offset := range []float64{0, 5000, -5000} {
		var m Mean
		for _, value := range []float64{0, 1, 5, 2} {
			m.Add(offset + math.Log(value))
		}
		wantError := StatedError(math.Sqrt(14.0/3/4)/2, 4)
		if math.Abs(m.Log()-offset-math.Log(2)) > 1e-9 || math.Abs(m.Error()-wantError) > 1e-9 || math.Abs(m.LogHeavyMean()-offset-math.Log(30.0/8)) > 1e-9 {
			t.Errorf("offset %v: got %v ± %v, and %v", offset, m.Log(), m.Error(), m.LogHeavyMean())
		}
	}
}

func TestTooFewValuesHaveNoError(t *testing.T) {
	var one, zeros Mean
	one.Add(1)
	for range 5 {
		zeros.Add(math.Inf(-1))
	}
	if !math.IsInf(one.Error(), 1) || !math.IsInf(zeros.Error(), 1) {
		t.Errorf("got %v and %v", one.Error(), zeros.Error())
	}
}

func TestStatedErrorsFollowStudent(t *testing.T) {
	for values, quantile := range map[int]float64{2: 12.706, 3: 4.303, 4: 3.182, 6: 2.571, 11: 2.228, 31: 2.042, 1000: 1.962} {
		if got := StatedError(1.96, values); math.Abs(got/quantile-1) > 0.03 {
			t.Errorf("%d values: got %v, want %v", values, got, quantile)
		}
	}
}

// The values have a mean of 1, and their rare heavy ones carry much of the variance.
func TestHalvesAvoidTheBiasOfStoppingEarly(t *testing.T) {
	const trials, target = 6000, 0.12
	random := rand.New(rand.NewPCG(1, 2))
	value := func() float64 {
		if random.IntN(50) == 0 {
			return math.Log(8 / 1.14)
		}
		return math.Log(2 * random.Float64() / 1.14)
	}
	var byHalves, plainly float64
	for range trials {
		h := NewHalves(target)
		for !h.Done() {
			h.Add(value())
		}
		log, stated := h.Result()
		if byHalves += math.Exp(log) / trials; stated > target {
			t.Fatalf("stopped at an error of %v", stated)
		}
		var m Mean
		for m.Count() < leastValues || m.Error() > target {
			m.Add(value())
		}
		plainly += math.Exp(m.Log()) / trials
	}
	// Each figure has a standard error of 0.0015.
	if t.Log(byHalves, plainly); math.Abs(byHalves-1) > 0.005 || plainly > 0.98 {
		t.Errorf("halves give %.4f, which should be 1; a plain mean gives %.4f, which should be well below", byHalves, plainly)
	}
}

// These values are like the runs on a tight puzzle: most are 0, and the others differ by orders of magnitude.
func TestALooseTargetStillGetsAnHonestError(t *testing.T) {
	const trials, spread = 150, 1.6
	random, covered := rand.New(rand.NewPCG(3, 4)), 0
	for range trials {
		h := NewHalves(0.3)
		for !h.Done() {
			if h.Count() == 300 && h.Progress() > 0.5 {
				t.Fatalf("%.0f%% done, with thousands of values to come", 100*h.Progress())
			}
			h.Add(math.Log(float64(4*(random.IntN(4)/3))) + spread*random.NormFloat64() - spread*spread/2)
		}
		if log, stated := h.Result(); math.Abs(1-math.Exp(-log)) <= 2*stated {
			covered++
		}
	}
	if covered < trials*90/100 {
		t.Errorf("only %d of %d lie within two errors", covered, trials)
	}
}

func TestAHeavyValueKeepsItsHalfOpen(t *testing.T) {
	h := NewHalves(0.1)
	for h.Add(math.Log(1000)); !h.Done(); {
		h.Add(0)
	}
	if log, stated := h.Result(); math.Exp(log)-1 > 2*stated {
		t.Errorf("one value among ones gives %.2f ± %.2f", math.Exp(log), stated)
	}
}
