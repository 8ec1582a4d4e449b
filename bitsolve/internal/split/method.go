package split

import (
	"math"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A method is the kernel that counts a colour, with its tuning.
type method struct {
	sieve           bool
	granule         int // lanes in a row that must share a matrix row
	leastFill       int // of a granule, outside the root cluster
	smallestCluster int // in lanes
	poolSize        int // sets of even rows whose lanes are clustered together
}

// chooseMethod goes by how many pairs fit. The sieve pays for each one that does,
// and wins where that is under about 1 in 2,000. Only the major colour gets there.
func chooseMethod(c *colourPlan) method {
	const mostDense = 16 // more could overflow a matrix entry
	if 2*c.queens() >= int(c.side)+4 || c.queens() > mostDense {
		return method{sieve: true, granule: 1, leastFill: 1, smallestCluster: kernel.Lanes, poolSize: c.width(even) + 1}
	}
	m := method{granule: kernel.LanesPerByte, leastFill: 5, smallestCluster: 2 * kernel.Lanes, poolSize: 1}
	if c.queens() <= 10 {
		m.smallestCluster = math.MaxInt // too few lanes share a matrix row to cluster them
	}
	return m
}
