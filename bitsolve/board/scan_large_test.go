package board

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// firstFaultByOwners notes the first queen on each line, which is fast enough for a large board.
func firstFaultByOwners(b Board) error {
	n := len(b)
	columns, sums, differences := slices.Repeat([]int{n}, n), slices.Repeat([]int{n}, 2*n), slices.Repeat([]int{n}, 2*n)
	for row, col := range b {
		if col < 0 || col >= n {
			return &OffBoardError{Square{row, col}, n}
		} else if above := min(columns[col], sums[row+col], differences[n+row-col]); above < n {
			return &AttackError{Square{above, b[above]}, Square{row, col}}
		}
		columns[col], sums[row+col], differences[n+row-col] = row, row, row
	}
	return nil
}

// scattered is a solution for a prime n, whose columns follow no progression for long.
func scattered(n int) Board {
	b := make(Board, n)
	for row := range b {
		b[row] = row * (n / 3) % n
	}
	return b
}

// spoiled returns a copy with a few faults of any kind. Its outermost columns stay in use.
func spoiled(random *rand.Rand, right Board) Board {
	b, n := slices.Clone(right), len(right)
	for range 1 + random.IntN(2) {
		switch i, j := n-1-random.IntN(n>>random.IntN(16)), random.IntN(n); {
		case b[i] == 0 || b[i] == n-1:
		case random.IntN(4) == 0:
			b[i] = n + 1 + j
		case random.IntN(3) == 0:
			b[i] = 1 + j/2
		default:
			b[i], b[j] = b[j], b[i]
		}
	}
	return b
}

// A largeStyle writes a board with some text around and between its numbers.
type largeStyle struct {
	name, open, between, close string
	pair                       string // between a row and its column, if rows are written
}

var largeStyles = []largeStyle{
	{"columns", "", " ", "\n", ""}, {"no last newline", "", " ", "", ""}, {"csv", "\uFEFF", ",", "\r\n", ""}, {"tabs", "", "\t", "\n", ""},
	{"jsonl", "[", ",", "]\n", ""}, {"python", "Solution 1: [", ", ", "]\ndone\n", ""}, {"vertical", "", "\n", "\n", ""},
	{"pairs", "(", ") (", ")\n", ","}, {"pair lines", "row,col\n", "\n", "\n", ","},
	{"variables", "x[", "\nx[", "\n", "] = "}, {"words", "row ", "\nrow ", "\n", ", column "}, {"floats", "", ".0\n", ".0\n", ""},
}

func (s largeStyle) text(b Board, base int) string {
	text := []byte(s.open)
	for row, col := range b {
		if row > 0 {
			text = append(text, s.between...)
		}
		if s.pair != "" {
			text = append(strconv.AppendInt(text, int64(row+base), 10), s.pair...)
		}
		text = strconv.AppendInt(text, int64(col+base), 10)
	}
	return string(text) + s.close
}

// checkLargeBoards scans a right board and some wrong ones in each style.
func checkLargeBoards(t *testing.T, right Board, styles []largeStyle, wrongOnes int) {
	t.Helper()
	if err := firstFaultByOwners(right); err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, uint64(len(right))))
	for _, style := range styles {
		for i, b := 0, right; i <= wrongOnes; i, b = i+1, spoiled(random, right) {
			base, want, records := random.IntN(2), firstFaultByOwners(b), 0
			opts := ScanOptions{VerdictsOnly: true}
			if slices.Max(b) >= len(b) { // which hides the base
				opts.Base = Base(strconv.Itoa(base))
			}
			for r, err := range Scan(strings.NewReader(style.text(b, base)), opts) {
				if records++; err != nil || r.N != len(b) || r.Base.first() != base || fmt.Sprint(r.Fault) != fmt.Sprint(want) || r.Board != nil {
					t.Errorf("%s from %d: n = %d from %s, with %v, %v; want %v", style.name, base, r.N, r.Base, r.Fault, err, want)
				}
			}
			if records != 1 {
				t.Errorf("%s: %d records", style.name, records)
			}
		}
	}
}

func TestLongLinesAreJudgedWithoutBeingHeld(t *testing.T) {
	checkLargeBoards(t, staircase(270_000), largeStyles[:6], 1)
	checkLargeBoards(t, scattered(70_001), largeStyles[6:9], 1)
}

func TestVerifyNamesTheFirstFaultOnLargeBoards(t *testing.T) {
	random, right := rand.New(rand.NewPCG(1, 1)), scattered(1_100_009) // large enough to be fetched ahead
	for i, b := 0, right; i < 8; i, b = i+1, spoiled(random, right) {
		if got, want := Verify(b), firstFaultByOwners(b); fmt.Sprint(got) != fmt.Sprint(want) || i == 0 && got != nil {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestLargeBoardsThatAreDamagedDoNotPass(t *testing.T) {
	b := staircase(270_000)
	line, list := largeStyles[0].text(b, 0), largeStyles[4].text(b, 0)
	for text, want := range map[string]string{
		strings.Replace(line, " 100000 ", " NaN ", 1):     "the value for row 185000 is missing",
		strings.Replace(line, " 100000 ", " 10x ", 1):     "expected whole numbers",
		strings.Replace(line, " 100000 ", " 1e+10 ", 1):   "expected whole numbers",
		strings.Replace(list, ",100000,", ",,", 1):        "a value is missing",
		strings.Replace(list, ",100000,", ",-100000,", 1): "(185000,-100000) is off",
		"n = 270001\n" + line:                             "but n is 270001",
		line + line[:len(line)-len(" 269996 269998\n")]:   "it has only 269998 of 270000 queens",
	} {
		var faults string
		for r, err := range Scan(strings.NewReader(text), ScanOptions{VerdictsOnly: true}) {
			faults += fmt.Sprintln(r.Fault, err)
		}
		if !strings.Contains(faults, want) {
			t.Errorf("got %q, want %q", faults, want)
		}
	}
}

// Rows and columns may count from different numbers, but a column that is merely unused does not show that.
func TestAnUnusedOuterColumnDoesNotShiftTheRows(t *testing.T) {
	for _, n := range []int{1000, 20_004} {
		for i := range 4 {
			b, base := staircase(n), i%2
			b[slices.Index(b, i/2*(n-1))] = 5
			want := firstFaultByOwners(b)
			if o := outcomeOf(largeStyles[8].text(b, base), ScanOptions{}); fmt.Sprint(o.fault) != want.Error() {
				t.Errorf("n = %d from %d: got %v, %v; want %v", n, base, o.fault, o.err, want)
			}
		}
	}
}

func TestPairsMayDifferInWhatPartsTheirNumbers(t *testing.T) {
	b := staircase(22)
	for row := range b {
		for _, between := range []string{" ", ", ", " , ", "  "} {
			text := strings.Replace(largeStyles[7].text(b, 0), fmt.Sprintf("(%d,", row), fmt.Sprint("(", row, between), 1)
			if o := outcomeOf(text, ScanOptions{}); !o.passes() || !sameBoards(o.boards, []Board{b}) {
				t.Errorf("%q: got %v, %v", text, o.fault, o.err)
			}
		}
	}
}

// pastTheTrial writes a line for each queen of a board, after so many copies of a right one that their layout is settled.
func pastTheTrial(right, b Board, line func(row, col int) string) string {
	var text strings.Builder
	for _, board := range append(slices.Repeat([]Board{right}, 9), b) {
		for row, col := range board {
			fmt.Fprintln(&text, line(row, col))
		}
		text.WriteString("\n")
	}
	return text.String()
}

// On some lines the runs of digits are the values only by chance. Those must not show how to read the lines after them.
func TestAQueenOnTheDiagonalDoesNotTurnTheRestOfItsBoard(t *testing.T) {
	const n = 131
	for _, diagonal := range []int{0, 1, 110, 125} {
		right := make(Board, n)
		for row := range right {
			right[row] = (3*(row-diagonal+n) + diagonal) % n
		}
		for _, format := range []string{`{"col": %[2]d, "row": %[1]d}`, `{"column":%[2]d,"row":%[1]d}`} {
			o := outcomeOf(pastTheTrial(right, right, func(row, col int) string { return fmt.Sprintf(format, row, col) }), ScanOptions{})
			if !o.passes() || !sameBoards(o.boards, slices.Repeat([]Board{right}, 10)) {
				t.Errorf("%s, with a queen on (%d,%[2]d): %d boards, %v, %v", format, diagonal, len(o.boards), o.fault, o.err)
			}
		}
	}
}

func TestAZeroWithASignDoesNotHideTheSignsAfterIt(t *testing.T) {
	if o := outcomeOf(strings.Repeat("1 3 -0 2\n", 20)+"2 0 -3 1\n", ScanOptions{}); len(o.boards) != 20 || o.fault == nil {
		t.Errorf("a board a line: %d pass, and then %v, %v", len(o.boards), o.fault, o.err)
	}
	const n = 131
	for _, zero := range []int{0, 120} {
		right := make(Board, n)
		for row := range right {
			right[row] = 3 * (row - zero + n) % n
		}
		wrong := slices.Clone(right)
		wrong[zero+1] *= -1
		for _, format := range []string{"%[2]s", "x[%d] = %s", "%d,%s"} {
			o := outcomeOf(pastTheTrial(right, wrong, func(row, col int) string {
				return fmt.Sprintf(format, row, cmp.Or(strings.TrimLeft(strconv.Itoa(col), "0"), "-0"))
			}), ScanOptions{})
			if want := firstFaultByOwners(wrong); fmt.Sprint(o.fault) != want.Error() {
				t.Errorf("%s: got %v, %v; want %v", format, o.fault, o.err, want)
			}
		}
	}
}

func TestAnOddValueDoesNotEndAListOfPairsWithoutCommas(t *testing.T) {
	for _, format := range []string{"((0 1) (1 3) (2 %s) (3 2))", "[[0 1]\n [1 3]\n [2 %s]\n [3 2]]"} {
		for value, want := range map[string]string{"0.0": "<nil>", "\t0": "<nil>", "-1": "(2,-1) is off the 4×4 board", "None": "missing"} {
			if o := outcomeOf(fmt.Sprintf(format, value), ScanOptions{}); o.err != nil || !strings.Contains(fmt.Sprint(o.fault), want) {
				t.Errorf("%q with %q: got %v, %v; want %s", format, value, o.fault, o.err, want)
			}
		}
	}
}
