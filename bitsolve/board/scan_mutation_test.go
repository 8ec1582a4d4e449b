package board

import (
	"errors"
	"flag"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

var mutateFor = flag.Duration("mutate", 0, "go on with further seeds in TestNoSpoiledFilePasses for this long")

func plainSolution(random *rand.Rand, n int) Board {
	for b := (Board{}); ; b = b[:0] {
		for _, col := range random.Perm(n * n) {
			if len(b) < n && !slices.ContainsFunc(b.Position().Queens, func(q Square) bool {
				return q.Col == col%n || q.Row+q.Col == len(b)+col%n || q.Row-q.Col == len(b)-col%n
			}) {
				b = append(b, col%n)
			}
		}
		if len(b) == n {
			return b
		}
	}
}

// spoilers do to a board what a program with a bug does.
var spoilers = map[string]func(random *rand.Rand, d *draft, i int){
	"move a queen": func(random *rand.Rand, d *draft, i int) {
		d.queens[i].col = (d.queens[i].col + 1 + random.IntN(d.n-1)) % d.n
	},
	"swap two": func(random *rand.Rand, d *draft, i int) {
		j := random.IntN(d.n)
		d.queens[i].col, d.queens[j].col = d.queens[j].col, d.queens[i].col
	},
	"drop a queen":    func(_ *rand.Rand, d *draft, i int) { d.queens = slices.Delete(d.queens, i, i+1) },
	"repeat a queen":  func(_ *rand.Rand, d *draft, i int) { d.queens = slices.Insert(d.queens, i, d.queens[i]) },
	"stop early":      func(_ *rand.Rand, d *draft, i int) { d.queens = d.queens[:max(i, 1)] },
	"empty the board": func(_ *rand.Rand, d *draft, _ int) { d.blank = true },
	"no value": func(random *rand.Rand, d *draft, i int) {
		d.queens[i].instead = pick(random, "NaN", "nan", "None", "NA", "null", "-1")
	},
	"drop a square":   func(_ *rand.Rand, d *draft, i int) { d.queens[i].squares = -1 },
	"repeat a square": func(_ *rand.Rand, d *draft, i int) { d.queens[i].squares = 1 },
}

// stillRight reports whether the columns of a spoiled board happen to be a solution, of any size.
func stillRight(d draft) bool {
	var b Board
	for _, q := range d.queens {
		if q.squares < 0 && q.col == 0 { // the square that is dropped is the queen's
			continue
		} else if b = append(b, q.col); d.blank || q.instead != "" || q.squares != 0 {
			return false
		}
	}
	least := min(slices.Min(b), 1)
	for row := range b {
		b[row] -= least
	}
	return slices.Max(b) < len(b) && firstFaultByPairs(b) == nil
}

// savedAs returns a text as Unix, Windows or a spreadsheet's "Unicode text" has it.
func savedAs(random *rand.Rand, text string) string {
	switch windows := strings.ReplaceAll(text, "\n", "\r\n"); random.IntN(6) {
	case 0:
		return "\uFEFF" + windows
	case 1:
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		return utf16
	}
	return text
}

// An outcome is what verify would say.
type outcome struct {
	boards []Board // the right ones before any fault
	fault  error
	err    error
}

func outcomeOf(text string, opts ScanOptions) (o outcome) {
	for record, err := range Scan(strings.NewReader(text), opts) {
		if o.fault, o.err = record.Fault, err; err != nil || record.Fault != nil {
			break
		}
		o.boards = append(o.boards, record.Board)
	}
	return o
}

func (o outcome) passes() bool { return o.fault == nil && o.err == nil && len(o.boards) > 0 }

func sameBoards(got, want []Board) bool { return slices.EqualFunc(got, want, slices.Equal) }

// leadIn is what may stand before a board's first square and promise nothing: frames, labels of columns, a solver's "sat".
var leadIn = regexp.MustCompile(`^(\s|[+┌─┐-]|\x{FFFD}|##?|(,|\b)[a-l]\b,?|\[,?\d*\]?|s?a?t?\b|s S[A-Z]*|\d+(  |\n)|n\b|n = ?\d*)*\d{0,2}$`)

func TestNoSpoiledFilePasses(t *testing.T) {
	m := mutator{t, map[string]bool{}, map[string]int{}}
	seeds := uint64(0)
	for start := time.Now(); seeds < 4 || time.Since(start) < *mutateFor; seeds++ {
		random := rand.New(rand.NewPCG(seeds, 20))
		n := 4 + int(seeds*7%9)
		for _, s := range someStyles(random, n) {
			m.mutate(random, s, n)
		}
	}
	t.Logf("%d seeds: %v", seeds, m.tally)
}

type mutator struct {
	*testing.T
	failed map[string]bool
	tally  map[string]int
}

// fail reports each kind of failure once for a style.
func (m mutator) fail(s style, what, text string, o outcome) {
	if key := s.name + ": " + what; !m.failed[key] {
		m.failed[key] = true
		m.Errorf("%s: got %v, fault %v, error %v from\n%s", key, o.boards, o.fault, o.err, text)
	}
}

func (m mutator) mutate(random *rand.Rand, s style, n int) {
	boards := make([]Board, 1+random.IntN(3))
	drafts := func() (drafts []draft) {
		for _, b := range boards {
			drafts = append(drafts, draftOf(b))
		}
		return drafts
	}
	for i := range boards {
		boards[i] = plainSolution(random, n)
	}
	right := s.file(random, drafts())
	m.checkRight(s, right.text, savedAs(random, right.text), boards)
	for _, name := range slices.Sorted(maps.Keys(spoilers)) {
		spoiled, which := drafts(), random.IntN(len(boards))
		if spoilers[name](random, &spoiled[which], random.IntN(n)); stillRight(spoiled[which]) || !s.drawn && strings.HasSuffix(name, "square") {
			continue
		}
		f := s.file(random, spoiled)
		left := f.text[f.starts[which]:f.ends[which]]
		if o := outcomeOf(savedAs(random, f.text), ScanOptions{}); !o.passes() {
			m.tally[map[bool]string{true: "spoiled and called wrong", false: "spoiled and refused"}[o.fault != nil]]++
		} else if name == "empty the board" && leadIn.MatchString(strings.Trim(left, "$\t")) && len(o.boards) == len(boards)-1 ||
			name == "empty the board" && (n == 4 || len(boards) == 1) && len(o.boards[0]) == 1 || // its index is the solution for n = 1
			name == "stop early" && readsAsOther(spoiled[which], s, o, n) ||
			strings.HasSuffix(name, "square") && strings.Contains(s.name, "blanks") && len(o.boards) == len(boards) {
			m.tally["spoiled but whole"]++ // nothing of it is left, or it has only other spaces
		} else {
			m.fail(s, name+" passes", f.text, o)
		}
	}
	for range 40 {
		m.checkCut(s, right, random.IntN(len(right.text)), pick(random, "", "", "", "Segmentation fault\n"), boards)
	}
}

// readsAsOther reports whether what is left of a board is just what a whole file of right ones may have: the number of
// its boards, its size before them, a size and a count, or a queen among blanks as the solution for n = 1.
func readsAsOther(left draft, s style, o outcome, n int) bool {
	isNumber := func(want int) func(draftQueen) bool {
		return func(q draftQueen) bool { return q.col == want || q.col+1 == want }
	}
	switch {
	case s.drawn:
		return len(left.queens) == 1 && len(o.boards[0]) == 1
	case len(left.queens) == 1 && isNumber(len(o.boards))(left.queens[0]):
		return true
	}
	return len(left.queens) <= 2 && slices.ContainsFunc(left.queens, isNumber(n))
}

func (m mutator) checkRight(s style, text, saved string, boards []Board) {
	o := outcomeOf(saved, ScanOptions{})
	doubt, isDoubt := errors.AsType[*DoubtError](o.err)
	switch {
	case o.passes() && sameBoards(o.boards, boards):
		m.tally["right and passed"]++
	case isDoubt && len(boards) == 1 && slices.ContainsFunc(doubt.Layouts, func(named Layout) bool {
		return sameBoards(outcomeOf(text, ScanOptions{Layout: named}).boards, boards)
	}):
		m.tally["right and refused with good advice"]++ // one line does not show that it has an index
	default:
		m.fail(s, "a right file", text, o)
	}
}

// checkCut allows a file that was cut to pass only if it has all of some boards and none of the next,
// or if its lines are those of a smaller board that is right as it stands.
func (m mutator) checkCut(s style, f sampleFile, length int, lastWords string, boards []Board) {
	o := outcomeOf(f.text[:length]+lastWords, ScanOptions{})
	switch whole := len(o.boards); {
	case !o.passes():
		m.tally["cut and not passed"]++
	case len(o.boards[0]) < len(boards[0]), length < f.ends[0] && (s.name == "numbered" || s.name == "pandas"), // its index is one of its queens
		whole == 2 && len(o.boards[1]) > 3 && len(o.boards[1]) < len(boards[1])-1 && (s.drawn || f.text[length-1] == '\n'),
		whole == len(boards) && length > f.ends[whole-1], // only remarks are cut
		whole <= len(boards) && sameBoards(o.boards, boards[:whole]) && (whole == len(boards) || leadIn.MatchString(f.text[min(f.starts[whole], length):length])):
		m.tally["cut but whole"]++
	default:
		m.fail(s, "a cut passes", f.text[:length]+lastWords, o)
	}
}
