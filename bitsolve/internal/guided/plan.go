package guided

import "math"

// The figures here give about the least time for a given error, from n = 50 to 1,024. Changing one changes the
// result of every seed.

// Counted is how many queens are best left to the exact count.
const Counted = 10

// A stage is the stretch of a run between two scalings.
type stage struct {
	paths int // into which each path divides at its start
	until int // the queens left at its end
}

// planStages divides the way from some queens left down to those that are counted exactly. A stage places 15% of
// the rest. Late queens cost less than early ones and add more variance, so the paths double when
// two thirds of the queens are left, and again whenever those have halved.
func planStages(left, counted int) (stages []stage) {
	for now, paths := left, 1; now > counted; {
		next := stage{paths: 1, until: now * 85 / 100}
		if next.until < counted+3 {
			next.until = counted // so few more are not worth a scaling
		}
		if 2*left >= 3*paths*now {
			next.paths, paths = 2, 2*paths
		}
		stages, now = append(stages, next), next.until
	}
	return stages
}

// tightFrom returns the number of queens left from which the tightest line is filled first. Until then rows come in
// random order, because on a board that is nearly empty the tightest lines all lie in the middle, and taking
// those first changes the weights faster than scaling follows.
func tightFrom(n int) int { return min(3*n/4, int(3.5*math.Pow(float64(n), 0.66))) }
