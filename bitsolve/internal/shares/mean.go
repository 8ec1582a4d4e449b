package shares

import (
	"math"

	"example.com/nqueens/bitsolve/internal/average"
)

// A Mean is the weighted mean of some grids, each from an independent run.
type Mean struct {
	logUnit float64 // weights are in units of e^logUnit
	grids   int
	// Sums over the grids g, with their weights w.
	weights, squaredWeights float64   // of w, and of w²
	weighted, twiceWeighted []float64 // of w×g, and of w²×g
	lengths                 float64   // of w²×|g|²
}

// NewMean takes the number of squares in a grid, and the logarithm of a weight that is about as large as those to come.
func NewMean(squares int, logWeight float64) *Mean {
	return &Mean{logUnit: logWeight, weighted: make([]float64, squares), twiceWeighted: make([]float64, squares)}
}

// Add adds a grid.
func (m *Mean) Add(g Grid, logWeight float64) {
	w, length := math.Exp(logWeight-m.logUnit), 0.0
	for square, narrow := range g {
		share := float64(narrow)
		m.weighted[square] += w * share
		m.twiceWeighted[square] += w * w * share
		length += share * share
	}
	m.grids, m.weights, m.squaredWeights, m.lengths = m.grids+1, m.weights+w, m.squaredWeights+w*w, m.lengths+w*w*length
}

// Share returns that of a square. There must be a grid.
func (m *Mean) Share(square int) float64 { return m.weighted[square] / m.weights }

// Error returns the typical error of a share as a fraction of the typical share, both as a root mean square over
// the squares. It is infinite until there are two grids.
func (m *Mean) Error() float64 {
	if m.grids < 2 {
		return math.Inf(1)
	}
	var length, cross float64
	for square, weighted := range m.weighted {
		length += weighted * weighted
		cross += weighted * m.twiceWeighted[square]
	}
	// This is the sum of w²×|g − mean|², multiplied out.
	scatter := m.lengths - 2*cross/m.weights + m.squaredWeights*length/(m.weights*m.weights)
	return average.StatedError(math.Sqrt(max(scatter, 0)/length*float64(m.grids)/float64(m.grids-1)), m.grids)
}
