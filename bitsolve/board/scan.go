package board

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
)

// MaxScanN is the size of the largest board that [Scan] reads. It holds one
// board at a time, and may need 30 bytes a queen while reading it.
const MaxScanN = 100_000_000

// ScanOptions configures [Scan].
type ScanOptions struct {
	// Base is where numbers count from. If empty it is told from each board: one
	// with a 0 is 0-based, and one with an n but no 0 is 1-based.
	Base Base
}

// A Record is a board found in text.
type Record struct {
	Line int  // where it starts, counting from 1
	Base Base // how the text numbers its rows and columns

	// Board is the solution, counting from 0 whatever the Base. If what was
	// found is not a solution, Board is nil and Fault says why, with an
	// [*AttackError] or [*OffBoardError] where one fits.
	Board Board
	Fault error
}

// Scan reads and checks boards as it meets them, in linear time. It takes every
// text [Format] and their common relatives, mixed freely:
//
//	2 4 1 3      [1, 3, 0, 2]     2413     [(0, 1), (1, 3), (2, 0), (3, 2)]
//
// and grids of Q with . or _, or of 1 with 0. It passes over blank lines,
// comments, titles and labels such as "Solution 1:". Text that it cannot read
// ends the sequence with an error that names the line.
func Scan(r io.Reader, opts ScanOptions) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		if !opts.Base.valid() {
			yield(Record{}, fmt.Errorf("base must be 0 or 1, not %q", opts.Base))
			return
		}
		a := &assembler{told: opts.Base, base: ZeroBased, yield: yield}
		if err := readGroups(r, a); err != nil && !errors.Is(err, errStopped) {
			yield(Record{}, err)
		}
	}
}

// errStopped unwinds the reader when the caller's loop ends early.
var errStopped = errors.New("stopped")

func lineErrorf(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// An assembler makes boards of groups. A group may be a whole board, or one of
// its pairs or rows.
type assembler struct {
	told  Base
	base  Base // of the last board with numbers, for one that gives no clue
	yield func(Record, error) bool

	pairs      []Square
	pairsStart group // the first pair, as it was written
	grid       grid
	loneSquare int // the line of the last row with only one
}

// A grid is a board that is being read row by row.
type grid struct {
	start    group // the first row, as it was written
	lastLine int
	columns  Board
	fault    error
	// rowsBeforeGap is set by a blank line after rows that had none between them.
	rowsBeforeGap int
}

func (a *assembler) add(g group) error {
	isPair := g.closer != 0 && !g.drawn && len(g.items) == 2
	isRow := !isPair && (g.drawn || !slices.ContainsFunc(g.items, func(item int) bool { return uint(item) > 1 }))
	if !isRow {
		if err := a.endGrid(); err != nil {
			return err
		}
	}
	switch {
	case isPair:
		if len(a.pairs) == 0 {
			a.pairsStart = g
		} else if len(a.pairs) == MaxScanN {
			return errTooLarge(g.line)
		}
		a.pairs = append(a.pairs, Square{g.items[0], g.items[1]})
		return nil
	case len(a.pairs) > 0:
		return lineErrorf(g.line, "expected a pair such as (0,1)")
	case isRow && (g.drawn || len(g.items) > 1 || len(a.grid.columns) > 0):
		return a.addRow(g)
	}
	return a.emitList(g)
}

// leave ends the boards that lie inside more than depth brackets.
func (a *assembler) leave(depth int) error {
	if a.grid.start.depth > depth+1 || a.grid.start.depth > depth && a.grid.start.closer == 0 {
		if err := a.endGrid(); err != nil {
			return err
		}
	}
	if a.pairsStart.depth > depth+1 {
		return a.endPairs()
	}
	return nil
}

// emit reports a board, checking it unless its fault is already known.
func (a *assembler) emit(record Record) error {
	if record.Fault == nil {
		record.Fault = Verify(record.Board)
	}
	if record.Fault != nil {
		record.Board = nil
	}
	if !a.yield(record, nil) {
		return errStopped
	}
	return nil
}

// baseOf tells the base of an n×n board from its least and greatest numbers.
func (a *assembler) baseOf(n, least, greatest int) Base {
	switch {
	case a.told != "":
		a.base = a.told
	case least == 0:
		a.base = ZeroBased
	case greatest == n:
		a.base = OneBased
	}
	return a.base
}

func (a *assembler) emitList(g group) error {
	base := a.baseOf(len(g.items), slices.Min(g.items), slices.Max(g.items))
	if base == OneBased {
		for row := range g.items {
			g.items[row]--
		}
	}
	return a.emit(Record{Line: g.line, Base: base, Board: g.items})
}

// endPairs reports the board, if any, of the pairs so far, which may be in any order.
func (a *assembler) endPairs() error {
	pairs, start := a.pairs, a.pairsStart
	a.pairs = a.pairs[:0]
	switch {
	case len(pairs) == 0:
		return nil
	case len(pairs) == 1 && start.closer == ']' && start.depth == 1:
		return a.emitList(start) // a board of two rows
	case len(pairs) == 1 && pairs[0] != Square{0, 0} && pairs[0] != Square{1, 1}:
		return lineErrorf(start.line, "a lone pair: put all the pairs of a solution on one line, or in one pair of brackets")
	}
	n, least, greatest := len(pairs), math.MaxInt, 0
	for _, pair := range pairs {
		least, greatest = min(least, pair.Row, pair.Col), max(greatest, pair.Row, pair.Col)
	}
	record := Record{Line: start.line, Base: a.baseOf(n, least, greatest), Board: slices.Repeat(Board{-1}, n)}
	for _, pair := range pairs {
		queen := Square{pair.Row - record.Base.first(), pair.Col - record.Base.first()}
		if min(queen.Row, queen.Col) < 0 || max(queen.Row, queen.Col) >= n {
			record.Fault = &OffBoardError{queen, n}
			break
		}
		if other := record.Board[queen.Row]; other >= 0 {
			record.Fault = &AttackError{Square{queen.Row, other}, queen}
			break
		}
		record.Board[queen.Row] = queen.Col
	}
	return a.emit(record)
}
