package split

import (
	"math"
	"os"
	"strconv"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A method is the kernel that counts a colour, with its tuning.
type method struct {
	sieve           bool
	granule         int // lanes in a row that must share a matrix row
	smallestCluster int // in lanes
	poolSize        int // sets of even rows whose lanes are clustered together
	patience        int // diagonals that a cluster may try in vain
}

func env(name string, value int) int {
	if v, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return v
	}
	return value
}

func chooseMethod(c *colourPlan) method {
	if c.queens() >= env("SIEVE", int(c.side)/2+2) {
		return method{sieve: true, granule: 1, smallestCluster: env("SC", 1) * kernel.Lanes, patience: 2, poolSize: env("POOL", 16)}
	}
	m := method{granule: kernel.LanesPerByte, smallestCluster: env("DC", 2) * kernel.Lanes, patience: env("DP", 2), poolSize: env("DPOOL", 1)}
	if c.queens() < env("DMIN", 10) {
		m.smallestCluster = math.MaxInt
	}
	return m
}
