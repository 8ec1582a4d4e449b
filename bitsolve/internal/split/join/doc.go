// Package join finds the pairs of placements that fit, one from a colour's even rows and one from its odd
// rows, by dividing both lists. It adds up a weight for each such pair, so its time grows with their
// number, and it suits a colour with so many queens that few pairs fit. It starts no goroutines: it offers
// its work in parts, and any worker may do one in a Workspace of its own.
//
// Take the diagonal that placements use most, and divide the longer list into those that use it and the
// others. Then two smaller joins find all the fits:
//
//	                       other list
//	longer list      users      others
//	users            none fit   first join
//	others           second join ---------
//
// Each goes on with the next diagonal, until its lists are short. Then one of them is bit-sliced, and the
// other is streamed past it (divide.go).
//
// A List is dealt into piles by the first few diagonals as it is made (list.go). So the first divisions
// only choose piles, and each way through them is one task (tile.go).
//
// The name of a placement is the number of its rows and columns within its list. The weight of a pair
// depends only on the two names (weights.go).
package join
