// Package matrices is a method of the colour split (see package method). It lists a colour's placements
// on its even rows and on its odd rows, and finds the pairs that fit: those that share no diagonal. Two
// lists give a matrix, with the count for every choice of columns. This package decides which lists are
// made, when, and how long they stay in memory.
//
// The rows of one parity are called sliced, and the others streamed. A strip of records is counted like this:
//
//  1. Each colour gets a matrix, with an entry for each choice of columns that the strip needs. A link
//     joins the entry of the major colour and the entry of the minor colour that make one cell
//     (layout.go, link.go).
//  2. The sets of sliced rows are gathered in pools, and the placements of a pool are listed (pool.go).
//  3. A pass pairs the placements on one set of streamed rows with those of one pool. It is cut into bands
//     of up to 128 sets of streamed columns (pass.go).
//  4. The minor colour's passes go first, and their matrices are kept (matrix.go). If those do not all fit
//     the memory, a record takes several rounds (round.go).
//  5. Each count of the major colour is multiplied by the minor ones, link by link, and added to the
//     record (weigh.go).
//
// There are two ways to find the fits, and the method offers a plan for each (plan.go):
//
//   - Streaming (streaming.go) has package pairs count them, with a band as a task. It is for the minor
//     colour, and for a major one with many fits.
//   - Joining (joining.go) has package join visit each, with many bands at once as a tile (tile.go). It
//     keeps no counts: each fit adds what its count would be multiplied by (tile_weights.go).
//
// strip.go and record.go put these steps in order. bytes.go bounds their memory, memory.go fits them to a
// budget, and cost.go forecasts their time. shelves.go keeps what later strips need again.
package matrices
