package main

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// countBySquare takes a nil puzzle for the open board.
func (c *countCommand) countBySquare(ctx context.Context, cmd *cobra.Command, n int, p *puzzle.Puzzle) error {
	if p == nil {
		p, _ = puzzle.New(n) // whose size has been checked
	}
	bar := c.newBar(cmd, fmt.Sprint("n = ", n))
	var table [][]*big.Int
	count := func() (err error) {
		defer bar.clear()
		table, err = bitsolve.CountBySquare(ctx, p, bitsolve.CountOptions{Threads: int(c.threads), Progress: bar.update})
		return err
	}
	var err error
	if c.svg == "" {
		err = count()
	} else { // so that a bad path fails before the count
		err = writeOutput(cmd, c.svg, func(out io.Writer) error {
			if err := count(); err != nil {
				return err
			}
			heat := board.Diagram{Position: board.Position{N: n, Queens: p.Queens()}, Marks: p, Heat: table}
			return board.WriteSVG(out, []board.Diagram{heat}, board.SVGOptions{Coordinates: true})
		})
	}
	if err != nil || c.svg == "-" {
		return err
	}
	total, squares, lines := new(big.Int), make([][]string, n), make([]string, n)
	for row, counts := range table {
		for _, count := range counts {
			squares[row] = append(squares[row], count.String())
		}
		lines[row] = strings.Join(squares[row], " ")
		total.Add(total, counts[0])
	}
	return c.answer(cmd, struct {
		N        int        `json:"n"`
		Count    string     `json:"count"`
		BySquare [][]string `json:"by_square"`
		Seconds  float64    `json:"seconds"`
	}{n, total.String(), squares, time.Since(bar.began).Seconds()}, strings.Join(lines, "\n"))
}
