// Package clustered is a method of the colour split (see package method). It lists a colour's placements
// on its even rows and on its odd rows, and has package pairs count the pairs that fit: those that share
// no diagonal. This package decides which lists are made, when, and how long they stay in memory.
//
// Placements on even rows are stored bit by bit, 512 side by side, and are called lanes. Placements on
// odd rows are compared with them one after another, and are called the stream. A strip of records is
// counted like this:
//
//  1. Each colour gets a matrix, with an entry for each choice of columns that the strip needs. A link
//     joins the entry of the major colour and the entry of the minor colour that make one cell
//     (layout.go, link.go).
//  2. The strip's sets of even rows are gathered in pools. The lanes of a pool are built once, and serve
//     all the strip's records (pool.go).
//  3. A pass streams the placements on one set of odd rows past one pool. That fills a matrix for each
//     set of even rows in the pool. A pass is cut into bands of up to 128 sets of streamed columns, and
//     one band is one task for a worker (pass.go).
//  4. The minor colour's passes go first, and their matrices are kept. Each task of the major colour
//     then multiplies its own counts by theirs, link by link, and adds that to the record (weigh.go).
//
// strip.go and record.go put these steps in order. bytes.go bounds their memory, memory.go fits them to a
// budget, and cost.go forecasts their time.
package clustered
