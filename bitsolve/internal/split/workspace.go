package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A workspace is the memory that one worker reuses from record to record.
type workspace struct {
	tables   *kernel.Tables
	filtered []kernel.Stream // at each depth of a tree of clusters

	counts        []uint32   // the matrix that Dense adds to
	weights       []uint32   // the matrices of a pool
	spareMatrices [][]uint32 // matrices for minor counts

	found      []placement
	lanes      []lane
	spareLanes [][]lane
}

// list returns placements that are valid until the next call.
func (w *workspace) list(ctx context.Context, b *subBoard, rows Set) (found []placement, err error) {
	w.found, err = b.placements(ctx, rows, w.found[:0])
	return w.found, err
}

// extended lengthens s, with little more capacity than that needs. The new
// elements have any value.
func extended[T any](s []T, length int) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := make([]T, length, length+length/8)
	copy(longer, s)
	return longer
}

// zeroed returns a matrix of zeros, in the memory of s if that has room.
func zeroed(s []uint32, length int) []uint32 {
	s = extended(s[:0], length)
	clear(s)
	return s
}
