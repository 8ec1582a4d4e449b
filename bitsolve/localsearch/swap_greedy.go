package localsearch

import (
	"math/bits"
	"math/rand/v2"
)

// This file has the greedy start of the swap search, which takes nearly all of its time.
//
// A draw names one of the rows that are not yet seated, and offers that row's column to the first of them. Draws are
// made a batch at a time, all from the rows that were unseated when the batch began. The board of a seed depends on
// that, so the size of a batch must stay. The pipeline, in swap_pipeline.go, only makes it faster.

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
		drawRows(draws[:count], randoms[:], row, n)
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
func drawRows(draws []int, randoms []uint64, first, n int) {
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
