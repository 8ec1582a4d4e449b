package film

import (
	"context"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/puzzle"
)

// A backtracker searches in the order of "nqueens place --all". Unlike that program it can start from any queens and
// blocks. A step tests one square or takes one queen back.
type backtracker struct {
	*camera
	n       grid
	blocked []uint64 // by row, with a bit for each column
	queens  []square // those of the position come first

	placements, takenBack, checks, solutions int
}

// takenLines has a bit for each column and diagonal with a queen on it.
type takenLines struct{ columns, falling, rising uint64 }

func (l takenLines) with(n grid, r row, col int) takenLines {
	return takenLines{l.columns | 1<<col, l.falling | 1<<(col+int(n)-1-int(r)), l.rising | 1<<(col+int(r))}
}

// attacked returns a bit for each attacked column of a row.
func (l takenLines) attacked(n grid, r row) uint64 {
	return l.columns | l.falling>>(int(n)-1-int(r)) | l.rising>>r
}

func backtrack(ctx context.Context, c *camera, position *puzzle.Puzzle) {
	n := grid(position.N())
	b := &backtracker{camera: c, n: n, blocked: make([]uint64, n), queens: []square{}}
	var taken takenLines
	var emptyRows []row
	for r := range row(n) {
		above := len(b.queens)
		for col := range int(n) {
			if position.Blocked(int(r), col) {
				b.blocked[r] |= 1 << col
			}
			if position.Given(int(r), col) {
				b.queens, taken = append(b.queens, n.at(r, col)), taken.with(n, r, col)
			}
		}
		if len(b.queens) == above {
			emptyRows = append(emptyRows, r)
		}
	}
	c.reel.OnPosition = true
	if f, settled := b.settled(); settled {
		b.end(f)
		return
	}
	if !b.skip() {
		b.show(b.opening())
	}
	b.fill(ctx, emptyRows, taken)
	b.end(Frame{
		Says: fmt.Sprintf("Row %v has run out of squares, and there is no queen to take back. The search is over: it made %s and found %s.",
			emptyRows[0], some(b.placements, "placement"), some(b.solutions, "solution")),
		Marks: marks{RunOut: n.squaresOf(emptyRows[0])},
	})
}

// fill tries every way to put a queen in each of the rows.
func (b *backtracker) fill(ctx context.Context, rows []row, taken takenLines) {
	r, below := rows[0], rows[1:]
	unsafe := b.blocked[r] | taken.attacked(b.n, r)
	b.full = b.full || ctx.Err() != nil
	for col := 0; col < int(b.n) && !b.full; col++ {
		s := b.n.at(r, col)
		b.checks++
		if unsafe>>col&1 != 0 {
			if !b.skip() {
				b.show(b.refusal(s))
			}
			continue
		}
		b.queens = append(b.queens, s)
		b.placements++
		if len(below) == 0 {
			b.solutions++
			b.landmark()
		}
		if !b.skip() {
			b.show(b.placement(s, below))
		}
		if len(below) > 0 {
			b.fill(ctx, below, taken.with(b.n, r, col))
		}
		b.queens = b.queens[:len(b.queens)-1]
		b.takenBack++
		if !b.skip() {
			b.show(b.retreat(s, below))
		}
	}
}

func (b *backtracker) show(f Frame) {
	f.Queens = slices.Clone(b.queens)
	f.Counters = []counter{{"placements", b.placements}, {"taken back", b.takenBack}, {"safety checks", b.checks}, {"solutions", b.solutions}}
	b.keep(f)
}

func (b *backtracker) end(f Frame) {
	f.Last = true
	if b.landmark(); !b.skip() {
		b.show(f)
	}
}

func (b *backtracker) isBlocked(s square) bool { return b.blocked[b.n.rowOf(s)]>>b.n.colOf(s)&1 != 0 }

// settled returns the only frame of a position that leaves nothing to search.
func (b *backtracker) settled() (_ Frame, isSettled bool) {
	for i, queen := range b.queens {
		if b.isBlocked(queen) {
			return Frame{Says: fmt.Sprintf("The queen on %v stands on a blocked square, so this position has no solution.", queen)}, true
		}
		for _, other := range b.queens[:i] {
			if b.n.lineOf(other, queen) != "" {
				says := fmt.Sprintf("The queens on %v and %v attack each other, so this position has no solution.", other, queen)
				return Frame{Says: says, Arrow: []square{other, queen}}, true
			}
		}
	}
	if len(b.queens) < int(b.n) {
		return Frame{}, false
	}
	b.solutions++
	return Frame{Says: "This position is a solution already, so there is nothing to search.", Solution: b.solutions}, true
}

func (b *backtracker) opening() Frame {
	says := "Backtracking fills the empty rows from the top. In each it tries the squares from the left."
	if len(b.queens) > 0 {
		says += " The queens that are on the board stay."
	}
	return Frame{Says: says}
}

func (b *backtracker) refusal(s square) Frame {
	f := Frame{Marks: marks{Refused: []square{s}}}
	if b.isBlocked(s) {
		f.Says = fmt.Sprintf("%v is refused: it is blocked.", s)
		return f
	}
	queen := b.n.attackers(s, b.queens)[0]
	f.Says = fmt.Sprintf("%v is refused: the queen on %v attacks it along a %s.", s, queen, b.n.lineOf(queen, s))
	f.Marks.Attacker, f.Arrow = []square{queen}, []square{queen, s}
	return f
}

// placement takes the rows that are still empty.
func (b *backtracker) placement(s square, below []row) Frame {
	f := Frame{Marks: marks{Moved: []square{s}}}
	if len(below) == 0 {
		f.Says, f.Solution = fmt.Sprintf("No queen attacks %v, and a queen there fills the last empty row. That is solution %d.", s, b.solutions), b.solutions
	} else {
		f.Says = fmt.Sprintf("No queen attacks %v, so one is placed there. Row %v is next.", s, below[0])
	}
	return f
}

// retreat takes the square that has just been left, and the empty rows below it.
func (b *backtracker) retreat(s square, below []row) Frame {
	f := Frame{Marks: marks{Vacated: []square{s}}}
	if len(below) == 0 {
		f.Says = fmt.Sprintf("To look for more solutions, the queen on %v is taken back.", s)
	} else {
		f.Says = fmt.Sprintf("Row %v has run out of squares, so the queen on %v is taken back.", below[0], s)
		f.Marks.RunOut = b.n.squaresOf(below[0])
	}
	return f
}
