package scan

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// remarks has the lines that no reader takes. Whether one is what is left of a board may show only with the next board.
type remarks struct {
	since   []*line         // those that have come since the last board
	labels  map[string]bool // the families of the boards so far, alone and after their layouts
	heading string          // the skeleton of the line above each of them, if that is always the same
	// A number that only the count of the boards after it can explain, and the count at which they must end.
	total    *line
	totalsAt int
}

// passRemark passes over the line ahead, unless it may be a board that no reader takes.
func (s *scanner) passRemark(at *line, isAside bool) error {
	oddList := at.has(whole) && s.count > 0 && at.family == s.last.family && numberInList().MatchString(at.Text)
	if at.has(broken) {
		return at.Errorf("%s", at.Text)
	} else if !isAside && (at.Cut || oddList || text.MayBeBoard(at.Text) || len(text.Digits(at.Text)) > 10) {
		return doubt(at.Number, "cannot read %.40q, which may be a board", at.Text)
	}
	// Take all the empty rows of a spreadsheet at once, or the last few would look like an empty grid.
	for next, goesOn := at.Line, true; goesOn; {
		s.in.Pass()
		cut := next.Cut
		next, goesOn = s.in.Peek(0)
		goesOn = goesOn && (cut || next.Text == at.Text && drawing.IsRule(at.Text))
	}
	next, place, more := s.in.PeekFilled(0)
	if isLast := !more || crashWords().MatchString(next.Text); isLast && s.count > 0 && at.Tags == 0 && s.breaksOff(at, isAside) {
		return doubt(at.Number, "the output ends with %.40q, which may be a board that was cut short", at.Text)
	}
	at.headsIgnored = s.Ignore != nil && next.Number > at.Number+place+1
	if s.noteSize(at, isAside); !isAside && (!drawing.IsRule(at.Text) || unfilled().MatchString(at.body)) {
		if len(s.since) == mostKept { // keep the first, which follow a board, and the last, which lead to one
			s.since = slices.Delete(s.since, mostKept/4, 3*mostKept/4)
		}
		s.since = append(s.since, at)
	}
	return nil
}

// breaksOff reports whether the last line of the text is the start of one that belongs to a board.
func (s *scanner) breaksOff(at *line, isAside bool) bool {
	start := text.Skeleton(strings.ToValidUTF8(at.Text, ""))
	begins := func(line string) bool { return strings.HasPrefix(text.Skeleton(line), start) }
	switch {
	case !at.Open && separator().MatchString(at.Text):
		return false
	case at.Label != "" && s.labels[at.family]: // reviewRemark will call it a wrong board, unless it has words
		return at.Open && at.numbers == nil && !at.isLabelOnly() && begins(s.nest.sample)
	case s.last.Layout == "grid" && s.grids.BeginsRow(at.Text):
		return true
	case at.isBare():
		return at.Open && (at.numbers[0] <= s.last.N || at.numbers[0] == s.count+1 && s.last.family != "")
	case !s.last.drawn && (at.Open && start != "0" || text.WithoutNoise(at.Text) == at.Text) && begins(s.last.at.Text), begins(s.nest.sample),
		s.last.Layout == "chess" && chessSquares(strings.TrimRightFunc(at.body, unicode.IsLetter)) != nil:
		return true
	}
	return !isAside && isUnclosed(start) || at.Open && (begins(s.heading) && s.heading != start || !isAside && scrap().MatchString(at.Text) && !drawing.IsRule(at.Text))
}

// reviewRemarks looks among those since the last board for what is left of another. next is the board
// that follows them, or nil at the end.
func (s *scanner) reviewRemarks(next *Board) (err error) {
	since, others := s.since, len(s.since)
	if s.since = s.since[:0]; next != nil {
		if next.family != s.last.family || next.Layout != s.last.Layout {
			for _, family := range []string{next.family, next.at.family, next.Layout + next.family} {
				keep(s.labels, family, true)
			}
		}
		if others > 0 && since[others-1].mayHead(next, s.labels) {
			others--
			next.heading = strings.TrimSpace(since[others].Text)
		}
		if heading := text.Skeleton(next.heading); s.count+len(s.held) == 0 {
			s.heading = heading
		} else if heading != s.heading {
			s.heading = ""
		}
	}
	mayLoopFromOne := s.count == 0 && next != nil && next.N == 4 // 2 and 3 have no solutions
	for i := 0; i < len(since) && err == nil && len(s.labels) > 0; i++ {
		if r := since[i]; mayLoopFromOne && (isCorner(r.values) || isCorner(r.squares)) {
			continue
		} else if next != nil && s.mayBePartOf(r, next) {
			err = r.leftOfBoard()
		} else if err = s.reviewNumbers(since[i:], next); err == nil && i < others && !s.isExcused(since[i:], next) {
			err = s.reviewRemark(since, i, next)
		}
	}
	return err
}

// mayBePartOf is true of a remark with the shape of a row or a queen of the board after it. It has come too early
// for the readers to know that shape.
func (s *scanner) mayBePartOf(r *line, next *Board) bool {
	switch {
	case next.N == s.last.N || next.N < 4:
		return false
	case next.Layout == "fen":
		return drawing.MayBeFEN(r.body)
	case next.Layout == "chess":
		return r.squares != nil && slices.Max(r.squares) <= next.N
	case next.drawn:
		return s.grids.MayBeRow(r.Text[r.BodyFrom:])
	}
	return next.width > 1 && len(r.values) == next.width && r.words() == next.at.words() && (r.words() != "" || r.has(listed) && r.form == next.at.form)
}

// isCorner is true of the numbers of a queen that is the whole solution for n = 1.
func isCorner(values []int) bool {
	return len(values) > 1 && uint(values[0]) <= 1 && slices.Min(values) == slices.Max(values)
}

func (at *line) leftOfBoard() error {
	return doubt(at.Number, "%.40q may be what is left of a board", strings.TrimSpace(at.Text))
}

// mayHead is true of a remark that may be a board's heading: it is not a board of its own that lacks its queens.
func (at *line) mayHead(b *Board, labels map[string]bool) bool {
	return !at.isEmpty() && (at.Label == "" || !labels[at.family] || at.isLabelOnly() && b.at.Label == "")
}

// isExcused reports whether the first of some remarks, or the one after it, explains why no board follows.
func (s *scanner) isExcused(remarks []*line, next *Board) bool {
	size, _ := text.StatedSize(remarks[0].Text)
	if remarks[0].isEmpty() {
		size = cmp.Or(size, s.stated.n)
	}
	if near := cmp.Or(next, &s.last); near.N > 0 && numberIn(near.name()) == near.N && near.N != s.count+1 && near.N != s.count { // the labels are the sizes
		size = cmp.Or(size, numberIn(cmp.Or(remarks[0].Label, remarks[0].Text)))
	}
	hasNone := 0 < size && size <= 3 || s.last.N == 1 // after n = 1, a loop comes to 2 and 3
	saysSo := slices.ContainsFunc(remarks[:min(2, len(remarks))], func(r *line) bool { return noSolution().MatchString(r.Text) })
	return hasNone || saysSo || remarks[0].headsIgnored
}

func numberIn(label string) int {
	number, _ := strconv.Atoi(digitRuns().FindString(label))
	return number
}

// reviewRemark finds one that has the label or the heading of a board, and no board. That is a fault if the words promise
// a solution, and otherwise a doubt.
func (s *scanner) reviewRemark(remarks []*line, i int, next *Board) error {
	r, isLast := remarks[i], next == nil && i == len(remarks)-1
	size, _ := text.StatedSize(r.Text)
	labelled := r.family != "" && s.labels[r.family] && !s.isOtherValue(r, next)
	headed := text.Skeleton(r.Text) == s.heading && !r.isBare()
	empty := r.isEmpty() && r.family == "" && s.labels[""] && (!isLast || !noResult().MatchString(r.Text))
	switch lacksQueens := r.isEmpty() || r.isLabelOnly() || r.numbers != nil; {
	case labelled && lacksQueens && solutionWords().MatchString(r.Label), empty && r.has(listed),
		headed && oneSolution().MatchString(r.Text) && len(digitRuns().FindAllString(r.Text, 2)) < 2:
		return s.damaged(r.Number, true, errors.New("it has no queens, or too few"))
	case labelled, empty, r.words() != "" && s.labels[r.words()],
		headed && (promise().MatchString(strings.TrimSpace(r.Text)) || size > 3 && (size != s.last.N || s.isWholeObject(r, remarks)) && s.count > 0):
		return r.leftOfBoard()
	}
	return nil
}

// isWholeObject is true of a remark that is all there is in a line of JSON, such as {"n": 4}.
func (s *scanner) isWholeObject(r *line, remarks []*line) bool {
	sharesLine := func(other *line) bool { return other != r && other.Number == r.Number }
	return r.has(inJSON) && r.Number != s.last.Line && !slices.ContainsFunc(remarks, sharesLine)
}

// isOtherValue is true of a remark that only shares the boards' label, as in "ans = 92" and "INFO: done". A label with
// an index belongs to the boards alone; R's [1] is none.
func (s *scanner) isOtherValue(r *line, next *Board) bool {
	near, indexed := cmp.Or(next, &s.last), strings.Contains(r.family, "0") && r.Label != "[1]"
	switch {
	case r.isEmpty() || r.isLabelOnly():
		return false
	case r.numbers == nil && r.has(listed): // such as (0 conflicts) after a list
		return true
	case indexed:
		return false
	case r.numbers == nil:
		return r.Label == "[1]" || !solutionWords().MatchString(r.Label) && !strings.ContainsAny(r.body, "[({_")
	}
	value := r.numbers[0]
	return value == s.count && !r.Open || value == near.N && next != nil || value > near.N && near.Layout != "digits"
}

// reviewNumbers refuses a number in the first of some remarks that could be a board or the start of one, unless it is a
// size, an index or a total.
func (s *scanner) reviewNumbers(remarks []*line, next *Board) error {
	r, near, boards := remarks[0], cmp.Or(next, &s.last), s.count+len(s.held)
	besideItsKind := near.N > 3 && !near.drawn && r.family == near.family && r.numbers == nil
	standsIn := unfilled().MatchString(r.body) && len(fields().FindAllString(r.body, near.N+1)) == near.N
	lostQueen := near.loose && r.isBare() && r.numbers[0] < 0 // in a row of blanks
	if lostQueen || besideItsKind && (standsIn || unfinished().MatchString(text.WithoutNoise(r.body))) {
		return r.leftOfBoard()
	}
	numbers := digitRuns().FindAllString(text.WithoutNoise(withoutComment(r.Text)), -1)
	if r.isBare() && !near.drawn && near.at != nil && strings.Contains(near.at.body, ".0") { // 3.0 is no timing beside such boards
		numbers = []string{strconv.Itoa(r.numbers[0])}
	}
	for _, number := range numbers {
		value, _ := strconv.Atoi(number)
		digits := text.Digits(number)
		isSize := value == near.N && (len(remarks) == 1 || remarks[1].Text != r.Text)
		counts := value == boards || value == s.latest.boards && boards > 0 || next != nil && (isSize || value == boards+1 || value == s.latest.boards+1)
		likeBoard := nearlyPermutation(digits) && (len(digits) == near.N || len(digits) > 6) && !statisticWords().MatchString(r.Text) && !year().MatchString(number)
		likeQueen := r.isBare() && (value < max(2*near.N, 10) && (value > 0 || s.stated.n == 0) || r.has(listed) || near.Layout == "digits" && slices.Max(digits) <= near.N)
		switch lastOfColumn := r.isBare() && next == nil && near.Layout == "vertical" && value <= near.N; {
		case !lastOfColumn && (near.N == 1 && value <= 1 || counts || !likeBoard && !likeQueen):
		case next == nil || !r.isBare() || s.total != nil && s.totalsAt != boards:
			return strayNumber(cmp.Or(s.total, r))
		default:
			s.total, s.totalsAt = r, boards+value
		}
	}
	return nil
}

func strayNumber(at *line) error {
	return doubt(at.Number, "the number in %.40q may be a board or a part of one, as it is neither the size nor the count of the boards", strings.TrimSpace(at.Text))
}

// damaged takes a board that cannot be read to its end. It is a wrong one if the text has shown its shape before.
func (s *scanner) damaged(line int, known bool, cause error) error {
	if known && s.trial == nil && s.in.Err() == nil {
		if err := s.release(); err != nil {
			return err
		} else if err := s.Yield(&Board{Line: line, Layout: s.last.Layout, Base: s.last.Base, Flaw: cause}); err != nil {
			return err
		}
	}
	return text.Line{Number: line}.Errorf("%w", cause)
}

// finish is called at the end of the text.
func (s *scanner) finish() error {
	if open := s.nest.open; open != nil {
		return s.damaged(open[len(open)-1].line, s.count > 0, errors.New("a bracket opens here and is never closed"))
	} else if err := s.reviewRemarks(nil); err != nil {
		return err
	} else if s.total != nil && s.totalsAt != s.count {
		return strayNumber(s.total)
	}
	return s.reviewSizes()
}
