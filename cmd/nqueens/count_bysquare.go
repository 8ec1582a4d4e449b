package main

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// countBySquare counts on the open board if p is nil.
func (c *countCommand) countBySquare(ctx context.Context, n int, p *puzzle.Puzzle) error {
	if p == nil {
		p, _ = puzzle.New(n) // the caller has checked n
	}
	bar := c.newBar(fmt.Sprint("n = ", n))
	var table [][]*big.Int
	count := func() (err error) {
		defer bar.Clear()
		table, err = bitsolve.CountBySquare(ctx, p, bitsolve.CountOptions{Threads: int(c.threads), Progress: bar.Update})
		return err
	}
	err := workAndDraw(ctx, &c.Env, c.svg, count, func(out io.Writer) error {
		heat := board.Diagram{Position: board.Position{N: n, Queens: p.Queens()}, Marks: p, Heat: table}
		return board.WriteSVG(out, []board.Diagram{heat}, board.SVGOptions{Coordinates: true})
	})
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
	return c.Answer(struct {
		N        int        `json:"n"`
		Count    string     `json:"count"`
		BySquare [][]string `json:"by_square"`
		Seconds  float64    `json:"seconds"`
	}{n, total.String(), squares, bar.Elapsed().Seconds()}, strings.Join(lines, "\n"))
}
