package localsearch

import (
	"math/bits"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/prefetch"
)

// This file has the greedy start of the swap search, which takes nearly all of its time.
//
// A draw names one of the rows that are not yet seated, and offers that row's column to the first of them. Draws are
// made a batch at a time, all from the rows that were unseated when the batch began. The board of a seed depends on
// that, so the size of a batch must stay. Everything else here only makes it faster.

const drawBatch = 64

// A batch holds a number for each of its draws.
type batch [drawBatch]int

// startGreedily returns the number of rows that it seats.
func (p *permutation) startGreedily(s *search) (row int) {
	// A row that resists this many batches probably has no safe column left.
	const patience = 8
	row, idle := p.seatMostRows(s, patience)
	var randoms [drawBatch]uint64
	var draws batch
	for n := s.n; row < n && idle < patience && s.spend(0); idle++ {
		count := min(drawBatch, n-row)
		fillRandomly(randoms[:count], s.source)
		drawRows(draws[:count], &randoms, row, n)
		if next := p.seatInTurn(row, draws[:count]); next > row {
			row, idle = next, 0
		}
	}
	return row
}

func fillRandomly(randoms []uint64, source *rand.PCG) {
	for i := range randoms {
		randoms[i] = source.Uint64()
	}
}

// drawRows scales random numbers to the rows from first to n−1.
func drawRows(draws []int, randoms *[drawBatch]uint64, first, n int) {
	for i, random := range randoms[:len(draws)] {
		offset, _ := bits.Mul64(random, uint64(n-first))
		draws[i] = first + int(offset)
	}
}

// seatInTurn tries one draw after another, and returns the first row that is then unseated.
func (p *permutation) seatInTurn(row int, draws []int) int {
	for _, from := range draws {
		// A draw is void if its row has been seated since.
		if col := p.columns[from]; from >= row && p.seat(row, col) {
			p.columns[row], p.columns[from] = col, p.columns[row]
			row++
		}
	}
	return row
}

// fewRowsLeft is where the draws of a batch meet each other so often that seatAtOnce seldom succeeds.
const fewRowsLeft = 10_000

// seatMostRows does what the loop of startGreedily would, until few rows are left. It fetches the memory that a batch
// needs before it is used. Which rows the next batch draws depends on how many this one seats, but that is close to
// the recent mean, and a row that is a little off is mostly in the same line of the cache.
func (p *permutation) seatMostRows(s *search, patience int) (row, idle int) {
	const recent = 8 // batches, over which seated is the sum
	var randoms [drawBatch]uint64
	var draws, offered, likely batch
	ahead, n, seated := *s.source, s.n, 0 // ahead is a batch ahead of s.source
	if n > fewRowsLeft {
		fillRandomly(randoms[:], &ahead)
	}
	for ; n-row > fewRowsLeft && idle < patience && s.spend(0); idle++ {
		drawRows(draws[:], &randoms, row, n)
		prefetch.Elements(p.columns, draws[:])
		*s.source = ahead
		fillRandomly(randoms[:], &ahead)
		drawRows(likely[:], &randoms, row+seated/recent, n)
		for i, from := range &draws {
			offered[i] = p.columns[from]
		}
		prefetch.Elements(p.columns, likely[:])
		prefetch.Bits(p.antidiagonals, row, 1, offered[:])
		prefetch.Bits(p.diagonals, n+row, -1, offered[:])
		next, sure := p.seatAtOnce(row, &draws, &offered)
		if !sure {
			next = p.seatInTurn(row, draws[:])
		}
		if seated += next - row - seated/recent; next > row {
			row, idle = next, 0
		}
	}
	return row, idle
}

// seatAtOnce is seatInTurn without a branch on each draw, which no CPU could predict. It judges every draw by the board
// as it was before the batch, when their columns were those offered. If an earlier draw of the batch has made
// a difference to a later one, it takes everything back and is not sure.
func (p *permutation) seatAtOnce(row int, draws, offered *batch) (next int, sure bool) {
	var chosen [drawBatch]uint8
	count := p.choose(row, offered, &chosen)
	if count >= windowBits {
		return row, false
	}
	columns := p.columns
	for next = row; next < row+count; next++ {
		i := chosen[next-row] % drawBatch
		from, col := draws[i], offered[i]
		if from < row+count || columns[from] != col || !p.seat(next, col) {
			break
		}
		columns[next], columns[from] = col, columns[next]
	}
	// Each swap has changed the column of its own draw. A draw that was passed over must still have the one it was judged by.
	if next == row+count && countChanged(columns, draws, offered) == count {
		return next, true
	}
	for next--; next >= row; next-- {
		from := draws[chosen[next-row]]
		p.toggle(next, columns[next])
		columns[next], columns[from] = columns[from], columns[next]
	}
	return row, false
}

// choose lists the draws that seat a row, from one on, if the queens that they seat attack none of the others.
// The list is right only if it is shorter than windowBits.
func (p *permutation) choose(row int, offered *batch, chosen *[drawBatch]uint8) int {
	var attacked [drawBatch]uint64 // for each draw, a bit for its column in each of the next rows
	diagonals, antidiagonals, top := p.diagonals, p.antidiagonals, row+len(p.columns)
	for i, col := range offered {
		attacked[i] = diagonals.window(top-col) | antidiagonals.window(row+col)
	}
	count := uint(0)
	for i, rows := range &attacked {
		chosen[count%drawBatch] = uint8(i)
		count += uint(^rows >> (count % 64) & 1)
	}
	return int(count)
}

func countChanged(columns []int, draws, offered *batch) (changed int) {
	for i, from := range draws {
		if columns[from] != offered[i] {
			changed++
		}
	}
	return changed
}
