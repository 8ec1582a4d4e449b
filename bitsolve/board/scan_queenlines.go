package board

import (
	"fmt"
	"strings"
	"unicode"

	"example.com/nqueens/bitsolve/internal/text"
)

// A queenLine has one queen: its column, its row and column, or an index before those. Words may
// stand between them.
type queenLine struct {
	numbers [3]int32
	count   int
	form    string // the line without spaces, and with 0 for each number
}

func parseQueenLine(line text.Line) (q queenLine, ok bool) {
	body := withoutComment(line.Text)
	var form []byte
	for i := 0; i < len(body); {
		value, length, whole := text.Number(body[i:])
		switch {
		case length == 0 || body[i] == '-' && i > 0 && body[i-1] != ' ':
			if c := body[i]; c != ' ' && c != '\t' {
				form = append(form, c)
			}
			length = 1
		case !whole || q.count == len(q.numbers):
			return q, false
		default:
			q.numbers[q.count], q.count, form = value, q.count+1, append(form, '0')
		}
		i += length
	}
	q.form = strings.TrimSuffix(strings.TrimRight(string(form), ",;"), ".")
	return q, q.count > 0 && !line.Cut
}

var queenWords = text.Pattern(`(?i)queen|row|col|^\W*[qx][\W0]*$|reine|reina|rainha|regina|dame|zeile|spalte|ферз|皇后|行|列`)

// startsQueenLines looks for four lines of one form, or for fewer that can be nothing else.
func (s *scanner) startsQueenLines(at start) (first queenLine, ok bool) {
	if !strings.ContainsAny(at.Text, "0123456789") || len(at.Text) > 200 {
		return first, false
	}
	if first, ok = parseQueenLine(at.Line); !ok || text.IsComment(at.Text) || startsDigitBoards(s.in, at) {
		return first, false
	}
	alike, place := 1, 0
	for ; alike < 4; alike++ {
		line, ahead, found := s.in.PeekFilled(place + 1)
		place = ahead
		if next, ok := parseQueenLine(line); !found || !ok || next.form != first.form || next.count != first.count ||
			first.count == 3 && next.numbers[0] != first.numbers[0]+int32(alike) || next == first && first.form == "(0,0)" && first.numbers[0] == first.numbers[1] {
			break
		}
	}
	bare := !strings.ContainsFunc(first.form, unicode.IsLetter)
	switch s.opts.Layout {
	case LayoutPairs:
		return first, first.count > 1 && (bare || alike == 4)
	case LayoutVertical, LayoutNumbered:
		return first, first.count == 1 && alike == 4
	}
	// A lone letter before a number is a chess square.
	isChess := first.count == 1 && !bare && len(strings.TrimPrefix(first.form, "Q")) == 2
	return first, (alike == 4 || alike > 1 && bare && first.count == 2) && !isChess
}

// readQueenLines takes a line for each queen. A blank line ends a board once that is full.
func (s *scanner) readQueenLines(at start) (bool, error) {
	first, ok := s.startsQueenLines(at)
	if !ok {
		return false, nil
	}
	s.numbers.Clear()
	width, least, greatest := min(first.count, 2), int32(1), int32(0)
	for {
		line, place, found := s.in.PeekFilled(0)
		queens := s.numbers.Len() / width
		q, ok := parseQueenLine(line)
		if !found || !ok || q.form != first.form || q.count != first.count || place > 0 && queens > max(3, int(greatest-least)) {
			break
		}
		if queens > MaxScanN {
			return true, errTooLarge(at.Number)
		}
		for _, number := range q.numbers[q.count-width : q.count] {
			s.numbers.Add(number)
			least, greatest = min(least, number), max(greatest, number)
		}
		s.in.Skip(place + 1)
	}
	after, _ := s.in.Peek(0)
	for _, line := range []text.Line{s.before, after} {
		if s.guessing() && first.count == 2 && (line == after || line.Number == at.Number-1) && isDamagedPair(line, at.Text) {
			return true, doubt(line.Number, fmt.Sprintf("cannot read %.40q, which may be one of the pairs beside it", line.Text))
		}
	}
	at.label = ""
	worded := strings.ContainsFunc(first.form, unicode.IsLetter)
	if width == 1 {
		return true, s.emitNumberLines(at, s.numbers.Take(), int(greatest-least)+1, worded, first.form)
	}
	return true, s.emitPairLines(at, int(greatest-least)+1, worded, first.form)
}

var (
	assignments = text.Pattern(`^[\s{(\[]*(?:["']?\pL+[_\[]?\d+\]?["']?\s*[=:]\s*\d+[\s,;]*){4,}[\s})\].]*$`)
	digitRun    = text.Pattern(`\d+`)
)

// readAssignments takes pairs on one line, as in "Q1 = 2, Q2 = 4, Q3 = 1, Q4 = 3".
func (s *scanner) readAssignments(at start) (bool, error) {
	if at.Cut || !strings.ContainsAny(at.Text, "=:") || !assignments().MatchString(at.Text) {
		return false, nil
	}
	s.numbers.Clear()
	for _, digits := range digitRun().FindAllString(at.Text, -1) {
		value, _, _ := text.Number(digits)
		s.numbers.Add(value)
	}
	s.in.Skip(1)
	name := strings.Trim(at.Text[:strings.IndexFunc(at.Text, unicode.IsDigit)], ` {(["'_`)
	return true, s.emitPairLines(start{Line: at.Line}, s.numbers.Len()/2, true, name)
}

// isDamagedPair is true of a line such as "NaN,1" beside one such as "1,3".
func isDamagedPair(line text.Line, neighbour string) bool {
	separator := strings.IndexAny(neighbour, ",;\t")
	if q, _ := parseQueenLine(line); separator < 0 || q.count == 2 {
		return false
	}
	cells := strings.Split(line.Text, neighbour[separator:separator+1])
	return len(cells) == 2 && (digitsOf(cells[0]) != nil || digitsOf(cells[1]) != nil)
}

// doubtWords refuses to call lines with words a wrong board, unless they speak of queens and are about as many as their numbers need.
func (s *scanner) doubtWords(at start, form string, queens, span int, layout Layout) error {
	if s.guessing() && (!queenWords().MatchString(form) || queens > span+2) {
		return doubt(at.Number, fmt.Sprintf("the %d lines from here may be a wrong board, or no board", queens), layout)
	}
	return nil
}

// emitNumberLines takes the columns of one board, or of several with nothing between them.
func (s *scanner) emitNumberLines(at start, numbers []int, span int, worded bool, form string) error {
	n := len(numbers)
	if s.opts.Layout == LayoutNumbered {
		return s.emitColumns(at, LayoutNumbered, numbers[1:])
	}
	if span < n && span > 3 && n%span == 0 && s.solves(numbers[:span]) {
		for first := 0; first < n; first += span {
			if err := s.emitColumns(at, LayoutVertical, numbers[first:first+span:first+span]); err != nil {
				return err
			}
		}
		return nil
	}
	if Verify(numbers) != nil && !s.solves(numbers) {
		switch {
		case worded:
			if err := s.doubtWords(at, form, n, span, LayoutVertical); err != nil {
				return err
			}
		case s.guessing() && s.solves(numbers[1:]):
			return doubt(at.Number, "the lines from here may be a wrong board, or a right one after its size", LayoutVertical, LayoutNumbered)
		case s.guessing() && s.solves(numbers[:n-1]) && numbers[n-1] == 1:
			return doubt(at.Number+n-1, "this may be the last queen of a wrong board, or the number of boards", LayoutVertical)
		}
	}
	return s.emitColumns(at, LayoutVertical, numbers)
}

// emitPairLines takes the pairs in s.numbers, of one board or of several with nothing between them.
func (s *scanner) emitPairLines(at start, span int, worded bool, form string) error {
	n := s.numbers.Len() / 2
	from := func(first int) func(int) int { return func(i int) int { return s.numbers.At(2*first + i) } }
	solves := func(first, n int) bool { return s.solvesAsPairs(from(first), n) }
	size, stated := s.statedSize(at)
	if stated && size != n && s.guessing() && size > 3 && n < size && size <= n+2 {
		return doubt(at.Number, fmt.Sprintf("%d pairs follow the number %d, which may be the size of the board", n, size))
	}
	if span < n && n%span == 0 && solves(0, span) {
		for first := 0; first < n; first += span {
			if err := s.emitPairs(at, LayoutPairs, from(first), span); err != nil {
				return err
			}
		}
		return nil
	}
	if n < 1<<20 && s.guessing() && !solves(0, n) {
		column := func(i int) (numbers []int) {
			for row := range n {
				numbers = append(numbers, s.numbers.At(2*row+i))
			}
			return numbers
		}
		switch {
		case countsUp(column(0)) && s.rightInOtherBases(from(0), n):
			return s.emitColumns(at, LayoutPairs, column(1))
		case s.allSolve(2, column):
			return doubt(at.Number, "the pairs from here are a wrong board, but their columns are two right ones", LayoutPairs, LayoutVertical)
		case (!stated || size != n) && solves(1, n-1) && max(s.numbers.At(0), s.numbers.At(1)) == n-1:
			return doubt(at.Number, "this may be a queen of a wrong board, or the size of the right one that follows")
		case worded:
			if err := s.doubtWords(at, form, n, span, LayoutPairs); err != nil {
				return err
			}
		}
	}
	defer s.numbers.Clear()
	return s.emitPairs(at, LayoutPairs, from(0), n)
}
