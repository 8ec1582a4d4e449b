package bitsolve

import "time"

// Progress is how far a count has come.
type Progress struct {
	// Done is the share of the work that is finished, from 0 to 1, weighted by its
	// expected time. It includes what a checkpoint held.
	Done float64
	// Remaining forecasts the time to the end from the pace of this run. It is 0
	// until there is a pace to go by.
	Remaining time.Duration
}
