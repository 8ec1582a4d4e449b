package scan

import (
	"iter"
	"math"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/text"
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

// addPlainPieces goes on with a line that was cut, for as long as its pieces have only plain numbers. No dialect
// would change those, so they need not be rewritten or parsed, which takes several times as long as reading them.
// The line's last piece is never among them, so a dialect still sees the end of a list.
func (s *scanner) addPlainPieces(b *Board) error {
	if s.trial != nil || s.in.HasRewritten() || s.nest.pending.Len() > 0 {
		return nil
	}
	for pieces := s.cutPieces(0); pieces != nil; {
		// Adding some pieces takes about as long as reading the next ones, so another goroutine does it meanwhile.
		var adding sync.WaitGroup
		var added int
		adding.Go(func() { added = s.addWhilePlain(pieces) })
		next := s.cutPieces(len(pieces))
		adding.Wait()
		s.in.Skip(added)
		if err := s.checkLength(b); err != nil || added < len(pieces) {
			return err
		}
		pieces = next
	}
	return nil
}

// cutPieces returns the text of a few pieces from so many places ahead on, short of the last piece of their line.
func (s *scanner) cutPieces(from int) (pieces []string) {
	const most = 4
	for len(pieces) < most {
		piece, _ := s.in.PeekAsIs(from + len(pieces))
		if !piece.Cut {
			break
		}
		pieces = append(pieces, piece.Text)
	}
	return pieces
}

// addWhilePlain adds the numbers of some pieces, up to the first that is not plain, and returns how many that were.
func (s *scanner) addWhilePlain(pieces []string) (added int) {
	for i, piece := range pieces {
		var isPlain bool
		if s.plain, isPlain = text.AppendPlain(s.plain[:0], piece, s.nest.inPairs); !isPlain {
			return i
		}
		s.numbers.AddAll(s.plain)
	}
	return len(pieces)
}

// manyLines is how many a board must have before it pays to look for a shortcut through them.
const manyLines = 100

// peekUntouched returns the line ahead as it stands in the text, if that is a whole line, outside any list, that no
// dialect has seen yet. A trial gets none, as it must be able to go back.
func (s *scanner) peekUntouched() (line text.Line, found bool) {
	if s.trial != nil || s.in.HasRewritten() || s.nest.open != nil || s.nest.inPairs {
		return line, false
	}
	line, found = s.in.PeekAsIs(0)
	return line, found && !line.Cut
}

// takeLinesLike goes on after a line that gave some values. If those were just its runs of digits, it takes all the
// lines ahead that differ from it only in these. The dialects would take twenty times as long to find the same.
func (s *scanner) takeLinesLike(model string, values []int, take func(place int, values []int) error) error {
	template := text.Template(model)
	digits, _ := text.AppendLike(nil, model, template)
	// Two equal values would not show that a dialect has swapped them, as it does if the column comes first.
	if !slices.Equal(digits, values) || len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
		return nil
	}
	for {
		var alike bool
		line, found := s.peekUntouched()
		if digits, alike = text.AppendLike(digits[:0], line.Text, template); !found || !alike {
			return nil
		} else if err := take(0, digits); err != nil {
			return err
		}
	}
}
