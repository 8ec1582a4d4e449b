// Package pairs counts the ways to put one colour's queens on given rows, for many
// sets of columns at once. It starts no goroutines: it offers its work in parts,
// and any worker may do one in a Workspace of its own.
//
// It takes the placements on the colour's two sub-boards (see package subboard), and counts
// the pairs that fit: those that share no diagonal.
//
// Several sets of rows of one sub-board are counted together, and are called a pool. Each
// placement on one of them is stored as one bit position of the kernel's vectors, and is called
// a lane (lanes.go). Lanes are built once and then only read. The placements on one set of rows
// of the other sub-board are compared with them one after another, and are called the stream
// (stream.go). It has a group for each set of columns.
//
// Count (count.go) gives a matrix for each set of rows in the pool, with a row for each set of
// lane columns and a column for each group.
//
// On the dark squares of a 6×6 board, take the pool {rows 0 and 2} and stream row 5.
// Name each placement by its queens' columns:
//
//	lanes     streamed:  1  3  5
//	0 4                  0  1  0
//	4 0                  1  0  1
//	sum for {0, 4}       1  1  1     a row of the matrix
//
// Most pairs are never tested. Lanes are sorted into a tree of clusters
// (cluster.go): all the lanes below a cluster use its diagonals, so the streamed
// placements that use any of those are filtered out once for all of them.
package pairs
