package scan

import (
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/text"
)

// This file has the shortcuts through the text of a long board. They find the numbers that the dialects would, sooner.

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

// templateOf returns the template of a line, and whether the values that were found in it are just its runs of digits.
func templateOf(line string, values []int) (template string, onlyDigits bool) {
	template = text.Template(line)
	digits, _ := text.AppendLike(nil, line, template)
	return template, slices.Equal(digits, values)
}

// takeLinesLike goes on after a line that gave some values. If those were just its runs of digits, it takes all the
// lines ahead that differ from it only in these. The dialects would take twenty times as long to find the same.
func (s *scanner) takeLinesLike(model string, values []int, take func(place int, values []int) error) error {
	template, onlyDigits := templateOf(model, values)
	// Two equal values would not show that a dialect has swapped them, as it does if the column comes first.
	if !onlyDigits || len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values) {
		return nil
	}
	var digits []int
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
