// Package average takes the mean of independent estimates that are known by their logarithms, and decides when
// there are enough of them. It knows no queens.
package average

import "math"

// A Mean holds the sums that a mean and its error need. The zero value is empty.
type Mean struct {
	count int
	// The sums are in units of e^logUnit, the largest value so far, since the values outgrow a float64.
	logUnit, sum, squares float64
}

// Add adds the value with a given logarithm, which is −∞ for 0.
func (m *Mean) Add(log float64) {
	m.count++
	if math.IsInf(log, -1) {
		return
	}
	if m.sum == 0 || log > m.logUnit {
		shrink := math.Exp(min(m.logUnit-log, 0))
		m.logUnit, m.sum, m.squares = log, m.sum*shrink, m.squares*shrink*shrink
	}
	value := math.Exp(log - m.logUnit)
	m.sum, m.squares = m.sum+value, m.squares+value*value
}

// Count returns the number of values.
func (m *Mean) Count() int { return m.count }

// Log returns the logarithm of the mean. There must be a value.
func (m *Mean) Log() float64 { return m.logUnit + math.Log(m.sum/float64(m.count)) }

// Effective returns how many equal values would be worth as much as these. It is 0 if all are 0.
func (m *Mean) Effective() float64 {
	if m.sum == 0 {
		return 0
	}
	return m.sum * m.sum / m.squares
}

// LogHeavyMean returns the logarithm of the mean in which each value counts in proportion to itself: the size of
// those that matter. There must be a value other than 0.
func (m *Mean) LogHeavyMean() float64 { return m.logUnit + math.Log(m.squares/m.sum) }

// Error returns the standard error as a fraction of the mean. It is infinite until there are two values, and
// one other than 0.
func (m *Mean) Error() float64 {
	if m.count < 2 || m.sum == 0 {
		return math.Inf(1)
	}
	count := float64(m.count)
	return StatedError(math.Sqrt(max(count/m.Effective()-1, 0)/(count-1)), m.count)
}

// StatedError returns an error of which twice covers the truth about 95% of the time, given the relative standard
// error that some values show.
//
// A few values tell little of their spread, so it is widened as by Student's t, within 3%. And even k equal values
// leave room for a share 3/k of zeros (the rule of three), so it is at least 1.5/k.
func StatedError(standardError float64, values int) float64 {
	freedom := float64(values - 1)
	return max(standardError*(1+1.2/freedom+1.6/(freedom*freedom)+2.7/math.Pow(freedom, 4)), 1.5/float64(values))
}
