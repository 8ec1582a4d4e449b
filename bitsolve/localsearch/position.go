package localsearch

import "example.com/nqueens/bitsolve/board"

// A position is a board that keeps count of its attacking pairs, the measure
// that all the classic methods share. Queens do not shield each other, so five
// in a line are ten pairs.
type position struct {
	columns board.Board
	pairs   int

	// Queens on each line.
	inColumn, inDiagonal, inAntidiagonal []int32
}

// newPosition returns an empty board.
func newPosition(n int) *position {
	return &position{
		columns:        make(board.Board, n),
		inColumn:       make([]int32, n),
		inDiagonal:     make([]int32, 2*n),
		inAntidiagonal: make([]int32, 2*n),
	}
}

// load replaces all the queens.
func (p *position) load(columns board.Board) *position {
	p.pairs = 0
	clear(p.inColumn)
	clear(p.inDiagonal)
	clear(p.inAntidiagonal)
	for row, col := range columns {
		p.put(row, col)
	}
	return p
}

// attackers counts the queens that attack a square of an empty row.
func (p *position) attackers(row, col int) int {
	return int(p.inColumn[col] + p.inDiagonal[row-col+len(p.columns)] + p.inAntidiagonal[row+col])
}

// attackersOfQueen counts the queens that attack the one in row. She stands on
// all three of her own lines, and is not among them.
func (p *position) attackersOfQueen(row int) int { return p.attackers(row, p.columns[row]) - 3 }

// change returns the pairs gained by moving the queen in row to another column.
func (p *position) change(row, col int) int { return p.attackers(row, col) - p.attackersOfQueen(row) }

func (p *position) put(row, col int) {
	p.pairs += p.attackers(row, col)
	p.columns[row] = col
	p.add(row, col, 1)
}

func (p *position) lift(row int) {
	p.pairs -= p.attackersOfQueen(row)
	p.add(row, p.columns[row], -1)
}

func (p *position) move(row, col int) {
	p.lift(row)
	p.put(row, col)
}

func (p *position) add(row, col int, queens int32) {
	p.inColumn[col] += queens
	p.inDiagonal[row-col+len(p.columns)] += queens
	p.inAntidiagonal[row+col] += queens
}

// solution returns the full board if no queen is attacked, or else nil.
func (p *position) solution() board.Board {
	if p.pairs > 0 {
		return nil
	}
	return p.columns
}

// leastAttacked draws from the least attacked squares of an empty row.
func (s *search) leastAttacked(p *position, row int) (col, attackers int) {
	best := lottery{random: s.random}
	for col := range s.n {
		best.offer(row, col, p.attackers(row, col))
	}
	return best.Col, best.cost
}
