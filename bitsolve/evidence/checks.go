package evidence

import "math/big"

// Checks holds what a total was found to agree with. From n = 6, a total that has them is also a multiple of 4.
// They are all weak, and most small miscounts pass them.
type Checks struct {
	// Estimate is the count by random probes with a fixed seed, and RelativeError its standard error as a share of it.
	Estimate, RelativeError float64
	// Tolerance is the share of Estimate by which the total may differ from it: six errors, and at least 5%.
	Tolerance float64
	// Symmetry is nil above n = 27, where it takes more than a few seconds. bitsolve.CheckSymmetry finds it for any n.
	Symmetry *Symmetry
}

// A Symmetry has the numbers of solutions that a half turn and a quarter turn of the board leave unchanged, and
// the number of unique solutions that follows from those and the total.
type Symmetry struct{ HalfTurn, QuarterTurn, Unique *big.Int }

// An Outlier is a record whose subtotal is far out of line with those of the records like it. That is a
// reason to count it again, and no proof of a fault.
type Outlier struct {
	// Record is its name in a file, such as "3 5".
	Record string
	Claim
	// Expected is about what the other records suggest.
	Expected float64
}
