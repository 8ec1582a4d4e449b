package localsearch

import (
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/prefetch"
)

// fewRowsLeft is where the draws of a batch meet each other so often that it must mostly be done again in turn.
const fewRowsLeft = 10_000

// A core can have only about sixteen fetches under way, and stands still if it asks for more. So they are asked for
// a group of draws at a time, with other work in between.
const drawGroup = 8

// A pipeline takes batches through the greedy start. Each must wait for memory twice: for the columns that it draws,
// and then for their diagonals. Both are fetched early.
//
// It also takes no branch on each draw, which no CPU could predict. Instead it judges all the draws of a batch by the
// board as it was before them. If that turns out to matter, the batch is done again in turn.
type pipeline struct {
	*permutation
	ahead            rand.PCG          // runs a batch ahead of the search's source
	randoms          [drawBatch]uint64 // for nextDraws
	draws, nextDraws *batch
	offered          batch            // the column of each draw
	chosen           [drawBatch]uint8 // the draws that seat a row
}

// seatMostRows does what the loop of startGreedily would, until few rows are left.
func (p *permutation) seatMostRows(s *search, patience int) (row, idle int) {
	n := s.n
	if n <= fewRowsLeft {
		return 0, 0
	}
	line := pipeline{permutation: p, ahead: *s.source, draws: new(batch), nextDraws: new(batch)}
	fillRandomly(line.randoms[:], &line.ahead)
	drawRows(line.draws[:], line.randoms[:], row, n)
	for ; n-row > fewRowsLeft && idle < patience && s.spend(0); idle++ {
		*s.source = line.ahead
		count := line.choose(row)
		next := row + count
		if count >= windowBits || !line.seatChosen(row, count) {
			next = p.seatInTurn(row, line.draws[:])
			drawRows(line.nextDraws[:], line.randoms[:], next, n)
		}
		if line.draws, line.nextDraws = line.nextDraws, line.draws; next > row {
			row, idle = next, 0
		}
	}
	return row, idle
}

// choose lists the draws that seat a row, from one on, if the queens that they seat attack none of the others.
// It returns how many they are. The list is right only if it is shorter than windowBits.
// While it waits for their diagonals, it makes the random numbers of the next batch.
func (p *pipeline) choose(row int) int {
	const lag = 4 * drawGroup // between asking for the diagonals of a draw and reading them
	count := uint(0)
	for first := 0; first < drawBatch+lag; first += drawGroup {
		if first < drawBatch {
			p.fetchDiagonals(row, first)
			fillRandomly(p.randoms[first:first+drawGroup], &p.ahead)
		}
		if first >= lag {
			count = p.chooseInGroup(row, first-lag, count)
		}
	}
	return int(count)
}

// fetchDiagonals reads the columns of the group of draws that starts at first, and asks for their diagonals.
func (p *pipeline) fetchDiagonals(row, first int) {
	offered, columns := p.offered[first:first+drawGroup], p.columns
	for i, from := range p.draws[first : first+drawGroup] {
		offered[i] = columns[from]
	}
	prefetch.Windows(p.antidiagonals, row, 1, offered)
	prefetch.Windows(p.diagonals, len(columns)+row, -1, offered)
}

// chooseInGroup goes on with a list that has count draws so far, and returns its new length.
func (p *pipeline) chooseInGroup(row, first int, count uint) uint {
	diagonals, antidiagonals, top := p.diagonals, p.antidiagonals, row+len(p.columns)
	for i, col := range p.offered[first : first+drawGroup] {
		attacked := diagonals.window(top-col) | antidiagonals.window(row+col) // a bit for each of the next rows
		p.chosen[count%drawBatch] = uint8(first + i)
		count += uint(^attacked >> (count % 64) & 1)
	}
	return count
}

// seatChosen seats a row for each chosen draw, and reports whether seatInTurn would have done the same. If an earlier
// draw of the batch may have made a difference to a later one, it takes everything back.
// Between the rows it makes the next batch's draws, as if all went well, and asks for their columns.
func (p *pipeline) seatChosen(row, count int) bool {
	columns, next, end := p.columns, row, row+count
	for first := 0; first < drawBatch; first += drawGroup {
		draws := p.nextDraws[first : first+drawGroup]
		drawRows(draws, p.randoms[first:], end, len(columns))
		prefetch.Elements(columns, draws)
		for stop := row + count*(first+drawGroup)/drawBatch; next < stop; next++ {
			i := p.chosen[(next-row)%drawBatch] % drawBatch // the remainders only spare checks of bounds
			from, col := p.draws[i], p.offered[i]
			if from < end || columns[from] != col || !p.seat(next, col) {
				break // next stays here, as every later group fails at this same draw, so all is taken back below
			}
			columns[next], columns[from] = col, columns[next]
		}
	}
	// Each swap has changed the column of its own draw. A draw that was passed over must still have the one it was judged by.
	if next == end && countChanged(columns, p.draws, &p.offered) == count {
		return true
	}
	for next--; next >= row; next-- {
		from := p.draws[p.chosen[next-row]]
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
