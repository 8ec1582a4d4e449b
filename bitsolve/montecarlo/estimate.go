package montecarlo

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// An Estimate is a number of solutions, with its error.
type Estimate struct {
	// Count is the number. It is nil if the work was stopped before anything was known.
	Count *big.Float
	// RelativeError is the standard error as a fraction of Count: the truth lies within two of them 95% of the
	// time. It is 0 if, and only if, Count is exact. For a very tight puzzle it may be too small.
	RelativeError float64
	// Runs is the number of independent runs that were made for it, and 0 if Count is exact.
	Runs int

	// Shares has, with CountOptions.BySquare, the share of the solutions that have a queen on each square, by row.
	Shares [][]float64
	// ShareError is the typical error of a share as a fraction of the typical share, both as a root mean square over
	// the squares of the open rows and columns.
	ShareError float64
}

// Log10 returns the logarithm of Count, which must not be nil. For 0 that is −∞.
func (e Estimate) Log10() float64 {
	var mantissa big.Float
	exponent := e.Count.MantExp(&mantissa)
	fraction, _ := mantissa.Float64()
	if exponent < 64 { // so that an exact count has the same logarithm as anywhere else
		return math.Log10(math.Ldexp(fraction, exponent))
	}
	return math.Log10(fraction) + float64(exponent)*math.Log10(2)
}

// String returns the estimate with as many digits as its error warrants, as in "2.40e117 ± 1%" or "92 ± 0%".
func (e Estimate) String() string {
	if e.Count == nil {
		return "unknown"
	}
	percent, _ := strconv.ParseFloat(fmt.Sprintf("%.2g", 100*e.RelativeError), 64)
	decimals := 2
	if percent > 0 {
		decimals = min(max(decimals, int(math.Ceil(1.95-math.Log10(percent)))), 12)
	}
	return fmt.Sprintf("%s ± %s%%", e.Text(decimals), strconv.FormatFloat(percent, 'f', -1, 64))
}

// Text returns Count, which must not be nil, with so many decimals, as in "2.3998e117". An exact one is written in full.
func (e Estimate) Text(decimals int) string {
	if e.Runs == 0 {
		return e.Count.Text('f', 0)
	}
	return strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-").Replace(e.Count.Text('e', decimals))
}

// exp returns e to a power that may be too large for a float64.
func exp(log float64) *big.Float {
	twos := math.Floor(log / math.Ln2)
	return new(big.Float).SetMantExp(big.NewFloat(math.Exp(log-twos*math.Ln2)), int(twos))
}
