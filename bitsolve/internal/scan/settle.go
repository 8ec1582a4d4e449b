package scan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// This file has all that depends on whether a board is right. settle chooses the reading of a shape, once.
// found chooses between calling a board wrong and refusing it, where the text suggests that it is not meant as a solution.

const trialBoards, trialBytes = 8, 1 << 20

// A shape is what is left of a line without its values. All lines of one shape, with the same readings, are read in one way.
type shape struct {
	family, form  string
	numbers       int
	first, second *reading
}

func shapeOf(at *line, readings []*reading) shape {
	return shape{at.family, at.form, len(at.numbers), readings[0], readings[min(1, len(readings)-1)]}
}

// A score is how a reading fares on the first boards of a shape. Those of under four queens do not count
// as right, since they come about by chance.
type score struct{ right, wrong int }

// try reads the first boards of a shape, and goes back.
func (s *scanner) try(at *line, r *reading) score {
	s.trial = new(score)
	s.in.Try(trialBytes, func() {
		err := s.read(r, at)
		for lines := 0; err == nil && lines < 8*trialBoards; lines++ {
			ahead, more := s.in.Peek(0)
			if next := parse(ahead); more && next.family == at.family && next.form == at.form && len(next.numbers) == len(at.numbers) && next.Tags == at.Tags {
				err = s.read(r, next)
			} else if more {
				s.in.Skip(1)
			}
		}
		if err != nil && !errors.Is(err, ErrStopped) {
			s.trial.wrong++
		}
	})
	result := *s.trial
	s.trial = nil
	return result
}

// settle takes the first reading in which the first boards are all right. Failing that, it takes the one in
// which most are. If none is right in any, they all give the same verdict, and it takes the likeliest.
func (s *scanner) settle(at *line, readings []*reading) (*reading, error) {
	best, shape := readings[0], shapeOf(at, readings)
	if len(readings) == 1 || at.Cut || s.chosen[shape] != nil {
		return cmp.Or(s.chosen[shape], best), nil
	}
	bestScore := s.try(at, best)
	for i := 1; i < len(readings) && bestScore.wrong > 0; i++ {
		r := readings[i]
		isGuess := r.guess != "" && s.guessing()
		if result := s.try(at, r); isGuess && result.right > 0 && (r != asTable || result.wrong == 0) && bestScore.right == 0 {
			d := &Doubt{Line: at.Number, Cause: "this may be a wrong board, or " + r.guess}
			if r.layout != "" {
				d.Layouts = []string{best.layout, r.layout}
			}
			return nil, d
		} else if !isGuess && (result.right > bestScore.right || result.right > 0 && result.wrong == 0) {
			best, bestScore = r, result
		}
	}
	keep(s.chosen, shape, best)
	return best, nil
}

// found takes each board from the readers. A wrong one that may be something else is held until a right one shows which it is.
func (s *scanner) found(b *Board) error {
	switch {
	case b.N > MaxN && !b.IsStreamed():
		return s.tooLarge(b, MaxN)
	case b.N > s.maxN(b):
		return s.tooLarge(b, s.maxN(b))
	case s.trial != nil:
		if !s.solves(b) {
			s.trial.wrong++
		} else if b.N > 3 {
			s.trial.right++
		}
		if s.trial.right+s.trial.wrong >= trialBoards {
			return ErrStopped
		}
		return nil
	}
	if !b.repeats {
		if err := s.reviewRemarks(b); err != nil {
			return err
		}
		s.checkSize(b)
	}
	if b.repeats || s.count > 0 && b.Layout == s.last.Layout && b.family == s.last.family {
		b.Usual = s.last.N
	}
	right := s.solves(b)
	onTheWay := !right && (stepWords().MatchString(b.name()) || b.name() == "" && s.held != nil && stepWords().MatchString(s.held[0].name()))
	switch {
	case s.numbers.Spool.Err() != nil:
		return s.numbers.Spool.Err()
	case right && s.held == nil:
		return s.pass(b)
	case right && len(s.held) == 1 && s.held[0].isStartOf(b):
		s.in.PassedOver, s.held = s.in.PassedOver+b.Line-s.held[0].Line, nil // a search has shown where it began
	case right:
		if err := s.held[0].mayBeOther(b); err != nil {
			s.held = nil
			return err
		}
	case s.in.Err() != nil: // the rest of it may be missing
		return s.in.Err()
	case b.unsure != nil && (b.Usual == 0 || b.N == 1):
		return b.unsure
	case !s.guessing() && !onTheWay:
	case b.mostlyOff():
		return doubt(b.Line, "too many of these numbers are off a board of size %d for them to be one", b.N)
	case (s.count == 0 && s.held == nil || onTheWay) && len(s.held) < mostKept && b.N < mostKept:
		s.held = append(s.held, new(*b))
		return nil
	case s.count > 0 && b.mayBeOther(&s.last) != nil:
		return b.mayBeOther(&s.last)
	}
	if err := s.release(); err != nil {
		return err
	}
	return s.pass(b)
}

// solves has a board judged, and notes the verdict in its Flaw.
func (s *scanner) solves(b *Board) bool {
	if b.Flaw == nil {
		if b.Flaw = s.Judge(b); b.Flaw != nil && b.N < b.Usual && b.countColumns(func(column int) bool { return column >= b.N }) > 0 {
			b.Flaw = fmt.Errorf("it has only %d of %d queens", b.N, b.Usual)
		}
	}
	return b.Flaw == nil
}

func (s *scanner) release() (err error) {
	for ; len(s.held) > 0 && err == nil; s.held = s.held[1:] {
		err = s.pass(s.held[0])
	}
	s.held = nil
	return err
}

// name is the board's label, or else its heading.
func (b *Board) name() string {
	if b.at == nil {
		return ""
	}
	return cmp.Or(b.at.Label, b.heading)
}

// isStartOf reports whether the text calls one board the start of a search, and the next its end.
func (b *Board) isStartOf(next *Board) bool {
	return b.N == next.N && startWords().MatchString(b.name()) && resultWords().MatchString(next.name())
}

// mayBeOther returns a doubt if a wrong board, given a right one beside it, may be something else.
func (b *Board) mayBeOther(right *Board) error {
	comesFirst, otherName := b.Line <= right.Line, text.Skeleton(b.name()) != text.Skeleton(right.name())
	claimed := b.name() != "" && solutionWords().MatchString(b.name())
	isRuler := b.N > 3 && b.N == right.N && b.Columns != nil && countsUp(b.Columns) && !b.drawn
	titled := strings.HasSuffix(b.heading, ":") && strings.HasSuffix(right.heading, ":") || endWords().MatchString(right.name()) ||
		b.heading != "" && right.heading != "" && solutionWords().MatchString(right.heading) && !strings.ContainsAny(b.heading+right.heading, "0123456789")
	var other string
	switch {
	case comesFirst && isRuler && (b.at.Label == "" || otherName && !claimed):
		other = "only number the rows or columns"
	case comesFirst && b.drawn && b.Columns == nil && b.Queens == nil && (otherName || !claimed):
		other = "only show the empty one"
	case comesFirst && (stepWords().MatchString(b.name()) || otherName && titled && !claimed):
		other = "a position from which a search went on"
	case b.N == 2 && right.N > 3 && b.at.isBare() && slices.Contains(b.at.numbers, right.N):
		other = "a size and a count"
	case b.N == 2 && right.N > 3 && comesFirst && b.at.numbers != nil && slices.Max(b.at.numbers) <= 1:
		other = "the solution for n = 1"
	case !b.drawn && b.family != right.family && !solutionWords().MatchString(b.family) && !queenWords().MatchString(b.family):
		other = "something else, as its words are not those of the solution beside it"
	default:
		return nil
	}
	return doubt(b.Line, "this may be a wrong board, or %s", other)
}

// mostlyOff is true of numbers such as 2024 12 25.
func (b *Board) mostlyOff() bool {
	limit := max(b.N, b.Usual, b.stated)
	off := b.countColumns(func(column int) bool { return column > limit || column < -2 && column > text.Missing })
	for _, queen := range b.Queens {
		if max(queen[0], queen[1]) > 2*limit {
			off++
		}
	}
	return 2*off > b.N || off > 0 && limit < 4
}
