package backtrack

import (
	"math/bits"
	"math/rand/v2"
)

// Probe puts a queen on a random free square of each row, as far as it can. Over
// many probes, the means of its results tend to the number of solutions and to
// the number of queens that plain backtracking places (Knuth's estimator).
func (b Board) Probe(random *rand.Rand) (solutions, placements float64) {
	var a attacks
	choices := 1.0
	for _, allowed := range b {
		free := allowed &^ a.any()
		if free == 0 {
			return 0, placements
		}
		count := bits.OnesCount64(free)
		choices *= float64(count)
		placements += choices
		for range random.IntN(count) {
			free &= free - 1
		}
		a = a.below(free & -free)
	}
	return choices, placements
}

// ProbeMeans returns the means of some probes from a seed.
func (b Board) ProbeMeans(probes int, seed uint64) (solutions, placements float64) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range probes {
		s, p := b.Probe(random)
		solutions, placements = solutions+s/float64(probes), placements+p/float64(probes)
	}
	return solutions, placements
}

// Cost estimates the seconds of Count, on the same scale as the costs of the split.
func (b Board) Cost() float64 {
	const probes, perPlacement = 1 << 10, 5e-9
	_, placements := b.ProbeMeans(probes, 0)
	return perPlacement * placements
}
