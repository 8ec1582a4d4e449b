// Package split counts solutions by the colour split.
//
// Queens on dark squares and queens on light squares never share a diagonal, so
// the number of solutions is a dot product over the sets R and C of rows and
// columns that hold a dark queen:
//
//	Q(n) = Σ Dark(R, C) × Light(other rows, other columns)
//
// Each colour is two sub-boards, its even rows and its odd rows. A factor is the
// number of pairs of placements, one from each sub-board, with no diagonal in
// common; package kernel finds those. A factor does not change when its rows, or
// its columns, are shifted by two or reflected, so it is computed for one shape
// of each only (shape.go).
//
// The sum is cut up as follows, from large to small.
//
//	phase   a number k of even rows with a dark queen          phase.go
//	strip   and the bracelet of those rows                     strip.go
//	record  and the bracelet of the odd rows with one          grid.go
//	unit    one R, with every C                                jobs.go
//	cell    one R and one C                                    cell.go
//
// Records are fixed for good, because checkpoints name them. Everything else may
// be tuned. docs/algorithms.md has the longer story.
package split
