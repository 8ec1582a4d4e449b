// Package split turns records into steps for workers to share. It counts by the colour
// split: queens on dark squares and queens on light squares never share a diagonal, so
// the number of solutions is a dot product over the sets R and C of rows and columns
// that hold a dark queen.
//
//	Q(n) = Σ Dark(R, C) × Light(other rows, other columns)
//
// The sum is cut up as follows, from large to small. The examples are for n = 22.
//
//	phase   a number k of even rows with a dark queen     k = 5: 351 records
//	strip   and the bracelet of those rows                31: 26 records
//	record  and the bracelet of the odd rows with one     {31, 47}: 11 × 22 units
//	unit    one R, with every C                           462 × 462 cells
//	cell    one R and one C
//
// The major colour has at least half of the queens, and the other is the minor one.
// A colour's factor is the same for all rows, and all columns, of one shape, so it is
// counted for one representative of each (shape.go). A record is counted like this:
//
//  1. Its units are reduced to the representatives of their rows (units.go).
//  2. Its strip lays out, for each colour, a matrix with an entry for each representative
//     of the columns. A link joins the two entries that make a cell (strip.go).
//  3. The strip's sets of even rows are gathered in pools, whose lanes package pairs
//     builds once for all its records (pool.go).
//  4. A pass streams one set of odd rows past a pool, and so gives a matrix for each set
//     in the pool. It is cut into bands, of up to 128 sets of streamed columns. One band
//     of one pass is a task (pass.go).
//  5. The minor colour's passes go first and keep their matrices. Each task of the major
//     colour then multiplies its counts by theirs, along the links, and adds that to the
//     subtotal (weigh.go).
//
// plan.go and record.go put these steps in order, memory.go fits them to the budget, and cost.go
// forecasts their time. Package grid fixes the records and their weights for good;
// everything here may be tuned, except for work.go. tuning.go has a second set of choices, for a
// second count.
package split
