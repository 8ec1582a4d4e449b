package main

import (
	"fmt"
	"io"
	"math/big"
	"text/tabwriter"

	"example.com/nqueens/reference"
)

// writeStats sets the work of each row beside that of brute force, which fills the rows before it checks any.
func writeStats(out io.Writer, work []reference.RowWork) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "\nrow\tplacements\tsafety checks\tlooks\tall permutations\tall boards\t\n")
	n := int64(len(work))
	var all reference.RowWork
	permutations, boards, allPermutations, allBoards := big.NewInt(1), big.NewInt(1), new(big.Int), new(big.Int)
	for row, w := range work {
		all = reference.RowWork{Checks: all.Checks + w.Checks, Looks: all.Looks + w.Looks, Placements: all.Placements + w.Placements}
		allPermutations.Add(allPermutations, permutations.Mul(permutations, big.NewInt(n-int64(row))))
		allBoards.Add(allBoards, boards.Mul(boards, big.NewInt(n)))
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%v\t%v\t\n", row, w.Placements, w.Checks, w.Looks, permutations, boards)
	}
	fmt.Fprintf(table, "total\t%d\t%d\t%d\t%v\t%v\t\n", all.Placements, all.Checks, all.Looks, allPermutations, allBoards)
	return table.Flush()
}
