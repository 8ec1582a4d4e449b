package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// strays is what is known of numbers in the lines that were passed over. One such as 15863725 may be
// a board, and whether it is can show only later.
type strays struct {
	loneNumber, loneLine int // the last number that had a line to itself
	lastNumber           int // in any line
	suspects             []stray
	sizes                [11]bool // of boards that have been read
}

type stray struct {
	line, value, digits int
	bare                bool
}

var (
	longNumber = text.Pattern(`\d{3,}`)
	satComment = text.Pattern(`^c(\s|$)`)
	year       = text.Pattern(`^(19|20)\d\d$`)
)

func (s *scanner) readComment(at start) (bool, error) {
	if at.label != "" && at.label[0] == '#' && !strings.Contains(at.label, " ") || !text.IsComment(at.Text) && !satComment().MatchString(at.Text) {
		return false, nil
	}
	for line, more := at.Line, true; more; line, more = s.in.Peek(0) {
		if s.in.Pass(); !line.Cut {
			break
		}
	}
	return true, nil
}

// readRuler passes over the labels of the columns of a grid, or of a table with an index.
func (s *scanner) readRuler(at start) (bool, error) {
	columns := text.Ruler(at.body)
	if columns == 0 || at.Cut {
		return false, nil
	}
	next, _, _ := s.in.PeekFilled(1)
	below := s.last.layout == LayoutGrid && s.last.n == columns && at.Number <= s.gridEnd+2 && at.label == ""
	above := (at.label == "" || !solutionLabel().MatchString(at.label)) && s.grids.WidthAfter() == columns
	if indexed := numbersOf(next.Text); !above && !below && at.body[0] != ',' && (len(indexed) != columns+1 || indexed[0] > 1 || s.solves(indexed)) {
		return false, nil
	}
	s.in.Pass()
	return true, nil
}

// readSizeAndCount passes over two numbers, of which one is the size of the solution that follows.
func (s *scanner) readSizeAndCount(at start) (bool, error) {
	two := numbersOf(at.body)
	if len(two) != 2 || s.boards > 0 {
		return false, nil
	}
	next, _, _ := s.in.PeekFilled(1)
	if numbers := numbersOf(next.Text); !s.solves(numbers) || !slices.Contains(two, len(numbers)) {
		return false, nil
	}
	s.in.Pass()
	return true, nil
}

// readProse passes over a line that cannot be a board.
func (s *scanner) readProse(at start) (bool, error) {
	if at.Cut || text.MayBeBoard(at.Text) {
		return false, nil
	}
	for _, number := range longNumber().FindAllString(text.WithoutNoise(at.Text), -1) {
		value, _ := strconv.Atoi(number)
		digits, bare := digitsOf(number), number == strings.TrimSpace(at.Text)
		counts := value == s.boards || value == s.boards+1 || value == s.lastNumber+1 || year().MatchString(number) && !bare
		const mostSuspects = 100
		if s.lastNumber = value; !counts && (isNearlyPermutation(digits) || bare && onBoard(digits)) && len(s.suspects) < mostSuspects {
			s.suspects = append(s.suspects, stray{at.Number, value, len(digits), bare})
		}
	}
	s.in.Pass()
	return true, nil
}

func (s *scanner) noteSize(n int) {
	if n < len(s.sizes) {
		s.sizes[n] = true
	}
}

// statedSize returns a number that stands alone right above a board.
func (s *scanner) statedSize(at start) (size int, stated bool) {
	return s.loneNumber, s.loneLine > 0 && s.loneLine == at.Number-1
}

// explainStrays is called at the end. A suspect is cleared if it is the total, or unlike the boards.
func (s *scanner) explainStrays() error {
	for _, suspect := range s.suspects {
		if s.guessing() && suspect.value != s.boards && (suspect.bare || s.sizes[suspect.digits] || suspect.digits > 6) {
			return doubt(suspect.line, fmt.Sprintf("%0*d may be a board with a digit for each queen", suspect.digits, suspect.value))
		}
	}
	return nil
}
