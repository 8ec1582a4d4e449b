package join

import (
	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A Store has the memory of lists and weights that were freed, for those that are made next. Any number
// of workers may use it.
type Store struct {
	words  buffer.Recycler[kernel.Word]
	narrow buffer.Recycler[uint16]
	wide   buffer.Recycler[uint64]
}
