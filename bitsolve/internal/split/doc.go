// Package split counts by the colour split, and turns the records of a count into steps that workers share.
//
// A queen on a dark square never shares a diagonal with a queen on a light square. The two colours compete
// only for rows and columns. So once it is settled which rows R and which columns C hold a dark queen, each
// colour can be counted alone, and the two numbers multiplied:
//
//	Q(n) = Σ Dark(R, C) × Light(other rows, other columns)
//
// That sum is cut up as follows, from large to small. Package grid explains bracelets. The examples are
// for n = 22.
//
//	phase   all with k dark queens in even rows              k = 5 has 351 records
//	strip   those whose even dark rows have one bracelet     the bracelet 31 has 26 records
//	record  those whose odd dark rows have one bracelet too  {31, 47} has 11 × 22 units
//	unit    one R, with every C                              it has 462 × 462 cells
//	cell    one R and one C
//
// The packages below this one each know a part:
//
//	grid      the records and their weights, which checkpoints rest on and which never change
//	phase     the units and the columns that a record needs
//	method    the interface to a way of counting those
//	matrices  the one such method so far, which finds the placements that fit together in two ways:
//	pairs     by streaming one list past the other, where many fit
//	join      by dividing both lists, where few do
//	subboard  the lists of placements for both
//	kernel    their inner loops
//
// This package chooses a plan for each phase (counter.go), divides the memory budget (memory.go), puts
// the records in order and applies their weights (job.go). It also forecasts time (cost.go, sample.go),
// and counts single cells for an audit (cell.go).
package split
