// Package bound proves that a partly filled board has no solution. It computes an upper bound on the number
// of ways to complete the board, and a bound that is less than 1 means that there is none.
// It starts no goroutines. docs/search.md works an example.
//
// A line is a row, a column or a diagonal. It is needed if every completion has a queen on it: the
// open rows and columns are, and a diagonal may be proven so. Give each line a positive weight, of
// at most 1 unless it is needed, and let a square weigh the product of its four lines. Then
//
//   - a completion weighs the product of the lines that it uses, which is at least P, that of all
//     lines with a free square;
//   - all completions together weigh at most the permanent of the squares' weights, and that is at
//     most G, by a theorem of Soules.
//
// So there are at most G/P completions, for any weights at all. scale.go looks for good ones, in
// float32 and with vector instructions. A mistake there can only weaken the bound, never give a wrong
// answer: prove.go alone rules anything out, and it checks the weights and works the bound out afresh.
package bound
