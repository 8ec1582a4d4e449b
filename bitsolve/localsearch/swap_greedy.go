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

// fewRowsLeft is where the draws of a batch meet each other so often that seatChosen seldom succeeds.
const fewRowsLeft = 10_000

// seatMostRows does what the loop of startGreedily would, until few rows are left. A batch must wait for memory twice:
// for the columns that it draws, and then for their diagonals. Both are fetched early, with other work in between.
//
// It also takes no branch on each draw, which no CPU could predict. Instead it judges all the draws of a batch by the
// board as it was before them. If that turns out to matter, the batch is done again in turn.
func (p *permutation) seatMostRows(s *search, patience int) (row, idle int) {
	var randoms [drawBatch]uint64
	var offered batch
	var chosen [drawBatch]uint8
	n, draws, nextDraws := s.n, new(batch), new(batch)
	ahead := *s.source // runs a batch ahead of s.source, which the rest of the search goes on with
	if n > fewRowsLeft {
		fillRandomly(randoms[:], &ahead)
		drawRows(draws[:], &randoms, row, n)
	}
	for ; n-row > fewRowsLeft && idle < patience && s.spend(0); idle++ {
		*s.source = ahead
		fillRandomly(randoms[:drawBatch/2], &ahead) // half of them during each wait
		for i, from := range draws {
			offered[i] = p.columns[from]
		}
		prefetch.Windows(p.antidiagonals, row, 1, offered[:])
		prefetch.Windows(p.diagonals, n+row, -1, offered[:])
		fillRandomly(randoms[drawBatch/2:], &ahead)

		count := p.choose(row, &offered, &chosen)
		next := row + count
		drawRows(nextDraws[:], &randoms, next, n)
		prefetch.Elements(p.columns, nextDraws[:])
		if count >= windowBits || !p.seatChosen(row, chosen[:count], draws, &offered) {
			next = p.seatInTurn(row, draws[:])
			drawRows(nextDraws[:], &randoms, next, n)
		}
		if draws, nextDraws = nextDraws, draws; next > row {
			row, idle = next, 0
		}
	}
	return row, idle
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

// seatChosen seats a row for each chosen draw, and reports whether seatInTurn would have done the same. If an earlier
// draw of the batch may have made a difference to a later one, it takes everything back.
func (p *permutation) seatChosen(row int, chosen []uint8, draws, offered *batch) bool {
	columns, next, end := p.columns, row, row+len(chosen)
	for _, i := range chosen {
		from, col := draws[i%drawBatch], offered[i%drawBatch]
		if from < end || columns[from] != col || !p.seat(next, col) {
			break
		}
		columns[next], columns[from] = col, columns[next]
		next++
	}
	// Each swap has changed the column of its own draw. A draw that was passed over must still have the one it was judged by.
	if next == end && countChanged(columns, draws, offered) == len(chosen) {
		return true
	}
	for next--; next >= row; next-- {
		from := draws[chosen[next-row]]
		p.toggle(next, columns[next])
		columns[next], columns[from] = columns[from], columns[next]
	}
	return false
}

func countChanged(columns []int, draws, offered *batch) (changed int) {
	for i, from := range draws {
		if columns[from] != offered[i] {
			changed++
		}
	}
	return changed
}
