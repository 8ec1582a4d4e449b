// Package backtrack places queens row by row, with the attacked columns and
// diagonals in bit masks. It shares no code with package split, and so can check
// it.
package backtrack
