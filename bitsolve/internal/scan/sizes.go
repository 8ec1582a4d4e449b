package scan

import (
	"fmt"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// sizes checks each board's size against the one that the text states, and against those of its neighbours.
type sizes struct {
	stated statement // the last plain one, which holds for the boards after it
	// mention is the first size that any remark speaks of. It is met once some board has one of those sizes.
	mention         statement
	mentioned, seen map[int]bool
	// The last three runs of boards of one size, with one layout and label.
	earlier, previous, latest run
}

type statement struct {
	n, line int
	met     bool
}

type run struct {
	n, boards, line int
	settled         bool // its size needs no explanation: it is stated, or drawn both across and down
}

func (s *scanner) noteSize(at *line, isAside bool) {
	n, plain := text.StatedSize(at.Text)
	if n == 0 && strings.ContainsAny(strings.TrimSpace(at.Text), " ,;\t") && (at.Tags == 0 || rowsLabel().MatchString(at.Label)) && s.peek(0).startsWithNumber() {
		n = text.Ruler(at.Text[at.BodyFrom:]) // the heading of a table has a name for each queen
	}
	if n == 0 {
		return
	}
	s.noteMention(n, at.Number)
	if isAfterItsBoard := n == s.last.N && !s.stated.met && s.last.stated == 0; n <= 3 || plain && !isAside && !isAfterItsBoard {
		s.stated = statement{n: n, line: at.Number}
	} else if n != s.stated.n {
		s.stated = statement{}
	}
}

func (s *scanner) noteMention(n, line int) {
	if s.mention.n <= 3 {
		s.mention.n, s.mention.line = n, line
	}
	s.mention.met = s.mention.met || s.seen[n]
	keep(s.mentioned, n, true)
}

// checkSize gives a board a flaw if the text states another size for it.
func (s *scanner) checkSize(b *Board) {
	if name := b.name(); name != "" {
		n, plain := text.StatedSize(name)
		b.isNamedBySize = n == b.N
		asBefore := s.last.isNamedBySize && text.Skeleton(name) == text.Skeleton(s.last.name()) // such words gave the last size
		if plain && b.at.Label != "" || asBefore && n > 0 {
			s.stated = statement{n: n, line: b.Line}
		} else if n > 0 {
			s.noteMention(n, b.Line)
		}
	}
	if isFlat := b.drawn && s.stated.n == b.N*b.N && b.at.has(listed); isFlat || s.stated.n <= 3 && b.N > 3 {
		s.stated, s.mention.met = statement{}, s.mention.met || isFlat // n counted the squares, or there was no board of 2 or 3
	} else if s.stated.n != 0 && !s.stated.met {
		b.stated, s.stated.met = s.stated.n, true
	}
	if b.stated != 0 && b.stated != b.N && b.Flaw == nil {
		b.Flaw = fmt.Errorf("it has %d queens, but n is %d", b.N, b.stated)
	}
}

// pass yields a board. A doubt about its size comes after that, as a wrong board needs no more said.
func (s *scanner) pass(b *Board) (lone error) {
	if b.N != s.latest.n || b.Usual == 0 {
		if b.Usual == 0 && b.N > 1 && s.last.N > 1 { // another layout or label is another matter
			lone, s.previous, s.latest = s.loneAtEnd(), run{}, run{}
		} else if s.latest.n < b.N && s.previous.n == b.N && (s.previous.boards > 1 || s.earlier.n == 0) {
			lone = s.lone(s.latest, b.N)
		}
		settled := b.stated != 0 || b.Flaw != nil || b.Layout != "sat" && b.drawn && !b.loose
		s.earlier, s.previous, s.latest = s.previous, s.latest, run{n: b.N, line: b.Line, settled: settled}
		s.mention.met = s.mention.met || s.mentioned[b.N] || s.mentioned[len(b.at.numbers)] // a heading may name an index or each square
		keep(s.seen, b.N, true)
	}
	s.count, s.latest.boards = s.count+1, s.latest.boards+1
	if !b.repeats {
		if s.last = *b; b.N > mostKept { // its queens may take most of the memory
			s.last.Columns, s.last.Queens, s.last.streamed = nil, nil, text.Span{}
		}
	}
	if s.stated.met && s.stated.n != b.N && lone == nil {
		lone = s.lone(run{n: b.N, boards: s.latest.boards, line: b.Line, settled: b.Flaw != nil}, s.stated.n)
	}
	if err := s.Yield(b); err != nil {
		return err
	}
	return lone
}

// lone returns a doubt if just one board has another size than the usual one, since it may have lost some queens.
func (s *scanner) lone(odd run, usual int) error {
	if odd.boards > 1 || odd.settled || !s.guessing() {
		return nil
	}
	return &Doubt{Line: odd.line, Layouts: []string{s.last.Layout}, Size: usual, Cause: fmt.Sprintf("this board has n = %d, where %d is expected", odd.n, usual)}
}

// loneAtEnd checks the last and the first of the boards with one layout and label. Sizes that only go down or
// only go up, as in a loop over n, are meant.
func (s *scanner) loneAtEnd() error {
	earlier, previous, latest := s.earlier, s.previous, s.latest
	if latest.n < previous.n {
		goesDown, wasLonger := earlier.n > previous.n, earlier.n == latest.n && previous.boards == 1
		looksCut := latest.n == 1 || latest.n == previous.n-1 || s.last.at.Open || strings.HasSuffix(s.last.at.Text, ",,")
		if !goesDown && !wasLonger && (previous.boards > 1 || looksCut) {
			return s.lone(latest, previous.n)
		}
	} else if isFirst := earlier.n == 0 && previous.n > 0; isFirst && latest.boards > 1 && (previous.n != 1 || latest.n != 4) {
		return s.lone(previous, latest.n)
	}
	return nil
}

func (s *scanner) reviewSizes() error {
	switch {
	case s.last.N == 1 && s.last.at.Open && s.last.stated == 0 && len(s.seen) > 1:
		return doubt(s.last.Line, "the text ends with one queen, which may be a board that was cut short")
	case s.count > 0 && s.stated.n > 3 && !s.stated.met && s.stated.n != s.last.N && s.guessing():
		return doubt(s.stated.line, "this line says that n is %d, but the board before it has %d queens and none follows", s.stated.n, s.last.N)
	case s.count > 0 && s.mention.n > 3 && !s.mention.met:
		return doubt(s.mention.line, "this line speaks of n = %d, but no board has that size", s.mention.n)
	}
	return s.loneAtEnd()
}
