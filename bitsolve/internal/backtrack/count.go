package backtrack

import (
	"context"
	"math/bits"
	"slices"
)

// A Board has, for each row, the mask of the columns where its queen may stand.
type Board []uint64

// OpenBoard returns the n×n board with every square allowed.
func OpenBoard(n int) Board { return slices.Repeat(Board{1<<n - 1}, n) }

// WithQueen returns a copy of the board on which a square must hold a queen.
func (b Board) WithQueen(row, column int) Board {
	with, queen := slices.Clone(b), uint64(1)<<column
	for r := range with {
		distance := max(r-row, row-r)
		with[r] &^= queen | queen<<distance | queen>>distance
	}
	with[row] = b[row] & queen
	return with
}

// Count returns the number of solutions, on one goroutine and with no symmetry.
func (b Board) Count(ctx context.Context) (uint64, error) { return Task{rows: b}.Count(ctx) }

// attacks holds the columns of one row that the queens above it attack.
type attacks struct{ columns, left, right uint64 }

func (a attacks) any() uint64 { return a.columns | a.left | a.right }

// below returns the attacks on the next row, after placing a queen in this one.
func (a attacks) below(queen uint64) attacks {
	return attacks{a.columns | queen, (a.left | queen) << 1, (a.right | queen) >> 1}
}

// A Task is the part of a count that starts with certain queens in the top rows.
type Task struct {
	rows Board // that remain
	attacks
	// Copies is 2 if the task also stands for its mirror image, and otherwise 1.
	Copies int64
}

// Tasks splits a count by the top row's columns, and by further rows until it has
// at least the wanted number of tasks. On a board that is its own mirror image,
// the first queen off the middle column goes to one side only.
func (b Board) Tasks(wanted int) []Task {
	n := len(b)
	symmetric := !slices.ContainsFunc(b, func(row uint64) bool { return bits.Reverse64(row)>>(64-n) != row })
	tasks := []Task{{rows: b, Copies: 1}}
	for row := 0; row < n-1 && (row == 0 || len(tasks) < wanted); row++ {
		var longer []Task
		for _, t := range tasks {
			for free := b[row] &^ t.any(); free != 0; free &= free - 1 {
				next := Task{b[row+1:], t.below(free & -free), t.Copies}
				if pastMiddle := 2*bits.TrailingZeros64(free) - (n - 1); symmetric && t.Copies == 1 && pastMiddle != 0 {
					if pastMiddle > 0 {
						break
					}
					next.Copies = 2
				}
				longer = append(longer, next)
			}
		}
		tasks = longer
	}
	return tasks
}

// uncheckedRows take milliseconds at most, so they run without a look at the context.
const uncheckedRows = 11

// Count returns the number of ways to finish the task, not multiplied by Copies.
// It finds them one at a time, so no run lasts long enough to overflow 64 bits.
func (t Task) Count(ctx context.Context) (uint64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	free := t.rows[0] &^ t.any()
	if len(t.rows) == 1 {
		return uint64(bits.OnesCount64(free)), nil
	}
	if len(t.rows) <= uncheckedRows {
		return finish(t.rows[1:], free, t.columns, t.left, t.right), nil
	}
	var sum uint64
	for ; free != 0; free &= free - 1 {
		count, err := Task{rows: t.rows[1:], attacks: t.below(free & -free)}.Count(ctx)
		if err != nil {
			return 0, err
		}
		sum += count
	}
	return sum, nil
}

// finish tries each free square of a row. It looks at the next row before it
// recurses, because most calls would find nothing free there.
func finish(below Board, free, columns, left, right uint64) (sum uint64) {
	for allowed := below[0] &^ columns; free != 0; free &= free - 1 {
		queen := free & -free
		nextLeft, nextRight := (left|queen)<<1, (right|queen)>>1
		switch next := allowed &^ (queen | nextLeft | nextRight); {
		case next == 0:
		case len(below) == 1:
			sum++ // only one column is left
		case below[1]&^(columns|queen|nextLeft<<1|nextRight>>1) != 0:
			sum += finish(below[1:], next, columns|queen, nextLeft, nextRight)
		}
	}
	return sum
}
