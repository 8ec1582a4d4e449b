package scan

import (
	"iter"
	"math"
)

// This file has what only large boards need. If the caller wants no more than a verdict on one, its queens never
// leave the scanner's numbers, which take little memory, and the judge goes through them there.

const (
	// MaxN is the size of the largest board that is held in memory.
	MaxN = 100_000_000
	// MaxStreamedN is that of the largest that is read, under Options.StreamAbove.
	MaxStreamedN = min(2_000_000_000, math.MaxInt/5)
)

// Pieces yields the column of each row's queen, some at a time, with the row of the first. A board that has Queens
// gives one empty piece.
func (b *Board) Pieces() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		if !b.IsStreamed() {
			yield(0, b.Columns)
			return
		}
		for row, columns := range b.streamed.Pieces() {
			for i := 0; b.Base == 1 && i < len(columns); i++ {
				columns[i]--
			}
			if !yield(row, columns) {
				return
			}
		}
	}
}

// IsStreamed reports whether the board has its queens only in Pieces, and those only until Judge or Yield returns.
func (b *Board) IsStreamed() bool { return b.streamed.Len() > 0 }

// countColumns returns how many of the queens in Pieces have a column that passes a test.
func (b *Board) countColumns(test func(column int) bool) (count int) {
	for _, columns := range b.Pieces() {
		for _, column := range columns {
			if test(column) {
				count++
			}
		}
	}
	return count
}

// streams reports whether a board of size n may stay among the numbers.
func (s *scanner) streams(n int) bool { return s.StreamAbove > 0 && n > s.StreamAbove }

// maxN returns the size of the largest board that may start as b does. Lines that a dialect joins are held whole.
func (s *scanner) maxN(b *Board) int {
	if s.StreamAbove == 0 || b.at.has(joined) {
		return MaxN
	}
	return MaxStreamedN
}

func (s *scanner) tooLarge(b *Board, limit int) error {
	if s.StreamAbove > 0 && limit == MaxN {
		return b.at.Errorf("a board may have at most %d queens, or %d as plain columns or as pairs in the order of their rows", MaxN, MaxStreamedN)
	}
	return b.at.Errorf("a board may have at most %d queens", limit)
}

// checkLength refuses a long board that is still being read, once it has too many numbers even for pairs, or once two
// in a row belong to a larger board than is allowed. One alone may just be a queen that is off the board.
func (s *scanner) checkLength(b *Board) error {
	count := s.numbers.Len()
	if count > 2*MaxN && (count > 2*s.maxN(b) || min(s.numbers.At(count-2), s.numbers.At(count-1)) > MaxStreamedN) {
		return s.tooLarge(b, s.maxN(b))
	}
	return nil
}

// takeAll is for the readings that need all their numbers in memory.
func (s *scanner) takeAll(b *Board) ([]int, error) {
	if s.numbers.Len() > 2*MaxN {
		return nil, s.tooLarge(b, MaxN)
	}
	return s.numbers.Take(), nil
}
