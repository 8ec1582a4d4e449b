package average

import "math"

// Halves averages values until a target for the error is met, without biasing the mean.
//
// A plain mean looks most precise while its rare heavy values are still to come, so stopping then leaves it too
// low. Here the values go to two halves in turn, and each half is closed when the other one shows that so many are
// enough. The length of a half then tells nothing of its own values.
type Halves struct {
	target float64 // for each half
	all    Mean
	halves [2]Mean
	closed [2]*closedHalf
}

type closedHalf struct{ log, error float64 }

const (
	// Fewer values than this in a half tell too little of their spread.
	leastValues = 30
	// Values that are worth less than this share of as many equal ones have a few that outweigh the rest, and
	// heavier ones are likely still to come. Then a half must be worth leastEffective equal values.
	evenEnough     = 1.0 / 3
	leastEffective = 200
	// A half stays open while its own error is so many times the target. That is the one exception to the rule,
	// and a rare one: it takes a value so heavy that the error of the other half is plainly untrue.
	alarm = 1.5
)

// NewHalves takes the standard error to reach, as a fraction of the mean.
func NewHalves(target float64) *Halves { return &Halves{target: target * math.Sqrt2} }

// Add adds the value with a given logarithm. Once the target is met, that no longer changes the result.
func (h *Halves) Add(log float64) {
	h.halves[h.all.count%2].Add(log)
	if h.all.Add(log); h.all.count%2 == 1 || h.all.count < 2*leastValues {
		return
	}
	for i := range h.halves {
		own, other := &h.halves[i], &h.halves[1-i]
		if h.closed[i] == nil && spreadKnown(other) >= 1 && other.Error() <= h.target && own.Error() <= alarm*h.target {
			// If the half is far rougher than the other, that shows in its error, which still meets the target.
			h.closed[i] = &closedHalf{own.Log(), max(other.Error(), own.Error()/alarm)}
		}
	}
}

// spreadKnown reaches 1 when a half has enough weighty values for its error to be trusted.
func spreadKnown(half *Mean) float64 {
	if half.Effective() >= evenEnough*float64(max(half.count, 1)) {
		return 1
	}
	return half.Effective() / leastEffective
}

// Done reports whether the target is met.
func (h *Halves) Done() bool { return h.closed[0] != nil && h.closed[1] != nil }

// Result returns the logarithm of the mean and its relative standard error. Until the target is met, they are those of
// all values so far.
func (h *Halves) Result() (log, relativeError float64) {
	if !h.Done() {
		return h.all.Log(), h.all.Error()
	}
	var both Mean
	both.Add(h.closed[0].log)
	both.Add(h.closed[1].log)
	return both.Log(), math.Hypot(h.closed[0].error, h.closed[1].error) / 2
}

// Count returns the number of values.
func (h *Halves) Count() int { return h.all.count }

// Progress returns roughly which share of the values that are needed has come.
func (h *Halves) Progress() float64 {
	if h.Done() {
		return 1
	}
	return min(Progress(h.all.Error(), h.target/math.Sqrt2), float64(h.all.count)/(2*leastValues),
		spreadKnown(&h.halves[0]), spreadKnown(&h.halves[1]))
}

// Progress returns the share of the values for a target that has come, when the error of their mean is as given.
func Progress(relativeError, target float64) float64 {
	return min(target*target/(relativeError*relativeError), 1)
}
