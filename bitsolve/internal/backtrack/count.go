package backtrack

import (
	"context"
	"math/bits"
	"slices"
	"sync"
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

// Count returns the number of ways to finish the task, not multiplied by Copies.
// It finds them one at a time, so no run lasts long enough to overflow 64 bits.
func (t Task) Count(ctx context.Context) (uint64, error) {
	free := t.rows[0] &^ t.any()
	if len(t.rows) == 1 || free == 0 {
		return uint64(bits.OnesCount64(free)), ctx.Err()
	}
	levels := levelStacks.Get().(*[maxN]level)
	defer levelStacks.Put(levels)
	levels[0].set(0, node{^t.columns, t.left, t.right, free})
	return finish(ctx, t.rows[1:], levels[:], 1), ctx.Err()
}

var levelStacks = sync.Pool{New: func() any { return new([maxN]level) }}

// finish counts the ways to complete the first count boards of levels[0], which
// have the rows below still to fill after their next.
func finish(ctx context.Context, below Board, levels []level, count uint) (sum uint64) {
	if len(below) == 0 {
		return uint64(count) // each has one column left, and that is free
	}
	for read := uint(0); read < count && ctx.Err() == nil; {
		var written uint
		read, written = expand(&levels[1], &levels[0], read, count, below[0])
		sum += finish(ctx, below[1:], levels[1:], written)
	}
	return sum
}
