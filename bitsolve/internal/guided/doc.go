// Package guided makes unbiased estimates of the number of ways to complete a board. It starts no goroutines.
// docs/estimates.md explains the method.
//
// A path places queens at random, one line at a time, and multiplies the inverses of the chances of its
// choices. With a few queens left, package endgame counts the rest. The product has the true count as its mean,
// provided only that every free square had some chance. A run is a tree of paths that share their first queens.
//
// All else serves to make those chances close to the squares' true shares of the completions, so that runs differ
// little. Each row, column and diagonal has a weight, and a free square weighs the product of its four
// (weights.go). A mistake there can make an estimate noisy, but cannot bias it.
package guided
