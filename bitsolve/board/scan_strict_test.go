package board

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	six, otherSix = "1 3 5 0 2 4\n", "2 5 1 4 0 3\n"
	rightGrid     = ".Q..\n...Q\nQ...\n..Q.\n"
	wrongGrid     = ".Q..\n.Q..\nQ...\n..Q.\n"
)

func TestWhatIsLeftOfABoardIsAFault(t *testing.T) {
	for text, want := range map[string]string{
		six + "2 5Killed\n":                                    "only 2 of 6",
		" int [1:6] 2 4 1 3":                                   "n is 6",
		six + "2 5 1":                                          "only 3 of 6 queens",
		six + "2,5,,,,\n":                                      "only 2 of 6 queens",
		six + "2 5 NaN NaN NaN NaN\n":                          "row 2 is missing",
		six + "NA NA NA NA NA NA\n":                            "row 0 is missing",
		six + "-1 -1 -1 -1 -1 -1\n":                            "off the 6×6 board",
		six + "row 0 col 0\nrow 0 col 0\nrow 0 col 0\n":        "attack",
		six + `{"q0":0,"q1":0,"q2":0}`:                         "attack",
		"found: 1111\nfound: 2413\nfound: 3142\n":              "attack",
		"1,2 2,4 3,1 4,4\n":                                    "(1,3) and (3,3) attack",
		"Solution 1: " + six + "Solution 2: 2\n":               "too few",
		"Solution 1:\nSolution 2: " + six:                      "too few",
		"Solution 1:\n" + rightGrid + "\nSolution 2:\n":        "too few",
		"[[1,3,0,2],[]]":                                       "too few",
		"[1,3,0,2]\n[2,0,":                                     "never closed",
		rightGrid + "\n....\n....\n":                           "ends after 2",
		"n = 8\n" + six:                                        "n is 8",
		"N=8: " + six:                                          "n is 8",
		"Enter the number of queens: 8\n" + six:                "n is 8",
		"Solving for n=4\n1 3 0 2\nSolving for n=5\n1 3 0 2\n": "n is 5",
		`{"q": [1,3,0,2], "n": 8}`:                             "n is 8",
		`{"board_size": 6, "q": [1,3,0,2]}`:                    "n is 6",
		"n = 16\n" + rightGrid:                                 "n is 16",
		"Solution 1: " + six + "Solution 2:\nFile not found\n": "too few",
		"0 -1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n":                "off the",
		"8x8\n" + rightGrid:                                    "n is 8",
		"q = array1d(1..8, [2, 4, 1, 3]);":                     "n is 8",
		"n = 4\n1 3 0 2\nn = 5\n1 3 0 2\n":                     "n is 5",
		`{"size": 8, "board": [".Q..","...Q","Q...","..Q."]}`:  "n is 8",
	} {
		if o := outcomeOf(text, ScanOptions{}); !strings.Contains(fmt.Sprint(o.fault), want) {
			t.Errorf("%q: got %+v, want the fault %q", text, o, want)
		}
	}
}

func TestWhatMayBeLeftOfABoardIsRefused(t *testing.T) {
	for text, line := range map[string]int{
		six + "c 1 3 2 0\n": 2, six + "2": 2, six + otherSix + "3\n": 3, "8\n" + six: 1, "246135\n362514\n41\n": 3,
		`{"n":4,"x":[1,3,0,2]}` + "\n" + `{"n":4}`: 2,
		"{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2}\n":       2, `{"q0":2}` + "\n" + six: 1, "[1-3]\n[1-2,2-4,3-1,4-3]\n": 1, "[q0 = 2]\n[q0 = 1, q1 = 3, q2 = 0, q3 = 2]\n": 1, "c1\nb1 d2 a3 c4\n": 1, "2Q1 w - - 0 1\n1Q2/3Q/Q3/2Q1 w - - 0 1\n": 1,
		"2,,,,X\n3,X,,,\n4,,,X,\n\n1,,X,,\n2,,,,X\n3,X,,,\n4,,,X,\n": 1,
		"3.000e+00\n\n2.000e+00 4.000e+00 1.000e+00 3.000e+00\n":     1,
		six + "2 5 oops\n": 2, "2\n3\n1\n": 1, "  Q\nQ\n   Q\n Q\n    -1\n": 5, "0100\n0001\n1000\n0010\n\n010": 6, six + "1.5 2.5 0.5 3.5 4.5 5.5\n": 2, "[,1] [,2] [,3] [,4] [,5] [,6]\n[1,] 2 4 1 3 5\n": 1, six + "2 Segmentation fault\n": 2, six + "2 5 ? ? ? ?\n": 2, "Q = [2,4,1,3] ;\nQ = [_,_,_,_] ;\n": 2,
		"[1,3,0,2]\nnull\n[2,0,3,1]\n": 2, rightGrid + "\n..\n": 6, "Solution 1: " + six + "Solu": 2,
		"Solving 8 queens\n" + six: 1, "queens(8, [2,4,1,3]).": 1,
		"Solving 8 queens\n" + rightGrid: 1, "How many queens? 8\n" + rightGrid: 1, "q1,q2,q3,q4,q5,q6\n2,4,1,3,,\n": 1, "rows: 0 1 2 3 4 5\ncols: 1 3 0 2\n": 1,
		rightGrid + "\n..\nKilled\n": 6, rightGrid + "\n..Segmentation fault\n": 6, "n = 4\n1 3 0 2\nn = 5\nn = 6\n" + six: 3,
		"Found after 12 steps: " + six + "Found after 30 steps: \n": 2, "sat\n((q0 1) (q1 3) (q2 0) (q3 2))\nsat\n": 3, "(1,1) (2,3) (3,0) (4,2)\n": 1,
		"Initial state: 0 0 3 2 5 1\nFinal state: 1 3 5 2 4\n": 1, "Start\n1 3 0 3\nSolution 2: 2 0 3 1\n": 2,
		"Before:\n" + wrongGrid + "After:\n" + rightGrid: 2, wrongGrid + "\nSolved in 3 steps:\n" + rightGrid: 1,
		"Generation 1: [0,0,1,2] fitness 3\nGeneration 2: [1,3,0,2] fitness 6\n": 1, "Ausgangsstellung\n" + wrongGrid + "Lösung\n" + rightGrid: 2,
		"[row_0 = 0, row_1 = 1, row_2 = 2, row_3 = 3, col_0 = 1, col_1 = 3, col_2 = 0, col_3 = 2]": 1,
	} {
		if doubt, ok := errors.AsType[*DoubtError](outcomeOf(text, ScanOptions{}).err); !ok || doubt.Line != line || doubt.Layouts != nil {
			t.Errorf("%q: got %+v, want a doubt about line %d that names no layout", text, outcomeOf(text, ScanOptions{}), line)
		}
	}
}

func TestALoneShortBoardIsRefusedUntilTheLayoutIsNamed(t *testing.T) {
	const short = "1 3 0 2\n"
	for text, line := range map[string]int{short + six + otherSix: 1, six + short + otherSix: 2, six + otherSix + short: 3, short + six + six + six: 1} {
		doubt, ok := errors.AsType[*DoubtError](outcomeOf(text, ScanOptions{}).err)
		if !ok || doubt.Line != line || doubt.Size != 6 {
			t.Fatalf("%q: got %+v", text, doubt)
		}
		if o := outcomeOf(text, ScanOptions{Layout: doubt.Layouts[0]}); !o.passes() || len(o.boards) != strings.Count(text, "\n") {
			t.Errorf("%q as %s: got %+v", text, doubt.Layouts[0], o)
		}
	}
}

func TestSizesMayDifferOnPurpose(t *testing.T) {
	for text, boards := range map[string]int{
		"0 2 4 1 3\n1 3 0 2\n2 0 3 1\n0\n":                              4,
		"1: [0]\n2: None\n3: None\n4: [1,3,0,2]\n":                      2,
		"2 None\n3 None\n4 [1,3,0,2]\n":                                 1,
		"{1: [0], 2: None, 3: None, 4: [1, 3, 0, 2]}":                   2,
		"Board 2:\nBoard 3:\nBoard 4:\n1 3 0 2\nBoard 5:\n0 2 4 1 3\n":  2,
		"0\n1 3 0 2\n2 0 3 1\n":                                         3,
		"1 3 0 2\n0 2 4 1 3\n" + six:                                    3,
		six + "0 2 4 1 3\n1 3 0 2\n":                                    3,
		six + "1 3 0 2\n":                                               2,
		six + otherSix + "[1, 3, 0, 2]\n":                               3,
		"n=1\n0\nn=2\nn=3\nn=4\n1 3 0 2\nn=6\n" + six:                   3,
		"n = 6\n" + six + otherSix + "n = 4\n1 3 0 2\n":                 3,
		"N = 2: no solution\nN = 3: None\nN = 4: [1, 3, 0, 2]\n":        1,
		"[[0]]\n[]\n[]\n[[1, 3, 0, 2], [2, 0, 3, 1]]\n":                 3,
		`{"3": [], "4": [[1, 3, 0, 2]], "2": []}`:                       1,
		`{"q": [1,3,5,0,2,4], "n": 6} {"q": [1,3,0,2], "n": 4}`:         2,
		"1 3 0 2\nn=4: 2 solutions\n" + six + "n=6: 4 solutions":        2,
		"Case 1:\n1 3 0 2\nCase 2:\nNo solution\nCase 3:\n" + six:       2,
		"4 2 4 1 3\n5 1 3 5 2 4\n6 2 4 6 1 3 5\n":                       3,
		"2\n" + six + otherSix + "2\n":                                  2,
		",Q,,\n,,,Q\nQ,,,\n,,Q,\n\nQ,,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,\n": 2,
	} {
		if o := outcomeOf(text, ScanOptions{}); !o.passes() || len(o.boards) != boards {
			t.Errorf("%q: got %+v, want %d right boards", text, o, boards)
		}
	}
}

// The board for n = 1 has little of a style's shape, so it may be passed over or refused, but it is never wrong.
func TestALoopFromOneQueenIsNeverCalledWrong(t *testing.T) {
	for seed := range uint64(6) {
		texts, boards := map[string]string{}, []Board{{0}, {1, 3, 0, 2}, {0, 2, 4, 1, 3}, {1, 3, 5, 0, 2, 4}}
		for _, b := range boards {
			for _, s := range someStyles(rand.New(rand.NewPCG(seed, 20)), len(b)) {
				if s.around == "" {
					texts[s.name] += strings.Repeat(fmt.Sprintf("n = %d\n", len(b)), int(seed%2)) + s.board(draftOf(b), 1) + strings.TrimLeft(s.between, ",") + "\n"
				}
			}
		}
		for name, text := range texts {
			if o := outcomeOf(text, ScanOptions{}); o.fault != nil || o.passes() && !sameBoards(slices.DeleteFunc(o.boards, func(b Board) bool { return len(b) == 1 }), boards[1:]) {
				t.Errorf("%s: got %+v from\n%s", name, o, text)
			}
		}
	}
}

func TestAQueenInTheCornerIsABoardOfItsOwnOnlyInALoop(t *testing.T) {
	sentences := draftOf(Board{0, 2, 4, 1, 3}).pairs(1, "Queen in row %d, column %s", "\n")
	for _, text := range []string{
		"Solution 0: 0\nSolution 1: 0 2 4 1 3\nSolution 2: 1 3 0 2 4\n", "Queen in row 1, column 1\n\nnext\n" + sentences, "a1\na1 c2 e3 b4 d5\n",
	} {
		if o := outcomeOf(text, ScanOptions{}); o.passes() {
			t.Errorf("%q: got %v", text, o.boards)
		}
	}
	if o := outcomeOf("[1-1]\n[1-2,2-4,3-1,4-3]\n", ScanOptions{}); !o.passes() || !sameBoards(o.boards, []Board{{0}, {1, 3, 0, 2}}) {
		t.Errorf("a loop in Prolog: got %+v", o)
	}
}

func TestRemarksThatOnlyResembleBoardsArePassedOver(t *testing.T) {
	for _, text := range []string{
		"Population size: 100\n" + six, "Window 800x800\n" + six, "n = 1000 iterations\n" + six, "n,time\n4,0.01\n5,0.02\n" + six,
		`{"n": 4, "tabu": {"size": 10}, "q": [1,3,0,2], "time": {"n": 10}}`, "ans = 2 4 1 3\nans = 1\n", "Queens: 6\nQueens: " + six,
		"INFO: starting\nINFO: [1,3,0,2]\nINFO: done\n", "[1] 2 4 1 3\n[1] \"done\"\n", rightGrid + "NULL\n", six + "Time:\n3 s\n  ✓\n",
		six + "user system elapsed\n0.003 0.001 0.004\n", "No. 1\n-----\n" + rightGrid, six + "Segmentation fault\n",
		"[1/2]\n" + six, "int q[6];\n" + six, `{"x":[1,3,0,2],"ok":[true],"restarts":{"0":5}}`,
		"Enter N: row 1, column 2\nrow 2, column 4\nrow 3, column 1\nrow 4, column 3\n", "  X1 X2 X3\n1  2  4  1\n  X4\n1  3\n",
	} {
		if o := outcomeOf(text, ScanOptions{}); !o.passes() || len(o.boards) != 1 {
			t.Errorf("%q: got %+v", text, o)
		}
	}
}

// The blank edges of a grid without a frame are squares, and a row with a star is no rule.
func TestNoSmallerBoardIsFoundInsideADamagedGrid(t *testing.T) {
	unframed := func(d draft, queen string) string { return d.drawn(" "+queen+" ", "   ", "|", "ROW", "\n") + "\n\n" }
	whole, cut, ragged := draftOf(Board{1, 3, 5, 0, 2, 4}), draftOf(Board{2, 4, 1, 3, 0, 5}), draftOf(Board{1, 3, 5, 0, 2, 4})
	cut.queens, ragged.queens[2].squares = cut.queens[:4], 1
	for _, queen := range []string{"Q", "*", "#"} {
		for _, text := range []string{unframed(whole, queen) + unframed(cut, queen), unframed(ragged, queen) + unframed(whole, queen)} {
			if o := outcomeOf(text, ScanOptions{}); o.passes() {
				t.Errorf("got %v from\n%s", o.boards, text)
			}
		}
	}
}

func TestOptionsKeepTheVerdict(t *testing.T) {
	for _, c := range []struct {
		text   string
		opts   ScanOptions
		passes bool
	}{
		{"0 2\n1 4\n2 1\n3 3\n", ScanOptions{Base: ZeroBased}, false},
		{"0 2\n1 4\n2 1\n3 3\n", ScanOptions{Base: OneBased}, true},
		{"Initial state: 0 0 1 2\nFinal state: 1 3 0 2\n", ScanOptions{Layout: LayoutColumns}, true},
		{"Board:\n0 0 1 2\nBoard:\n1 3 0 2\n", ScanOptions{Ignore: regexp.MustCompile("^0 0")}, true},
		{"[,1] [,2]\n[1,] 0 1\n[2,] 0 0\n[3,] 1 0\n[4,] 0 0\n[,3] [,4]\n[1,] 0 0\n[2,] 0 1\n[3,] 0 0\n[4,] 1 0\n", ScanOptions{Layout: LayoutWrapped}, true},
		{"run 1:\nrun 2:\nrun 3:\nrun 4:\nrun 5: failed after 0.5 s\n", ScanOptions{}, false},
	} {
		if o := outcomeOf(c.text, c.opts); o.passes() != c.passes {
			t.Errorf("%q with %+v: got %+v", c.text, c.opts, o)
		}
	}
}

func TestATableInJSONMayHaveAKeyForEachColumn(t *testing.T) {
	const oneRow, twoRows = `{"0":{"0":1},"1":{"0":3},"2":{"0":0},"3":{"0":2}}`, `{"q0":{"0":1,"1":2},"q1":{"0":3,"1":0},"q2":{"0":0,"1":3},"q3":{"0":2,"1":1}}`
	const matrix = `{0: {0: 0, 1: 1, 2: 0, 3: 0}, 1: {0: 0, 1: 0, 2: 0, 3: 1}, 2: {0: 1, 1: 0, 2: 0, 3: 0}, 3: {0: 0, 1: 0, 2: 1, 3: 0}}`
	both := []Board{{1, 3, 0, 2}, {2, 0, 3, 1}}
	for _, text := range []string{oneRow, matrix} {
		if o := outcomeOf(text, ScanOptions{}); !o.passes() || !sameBoards(o.boards, both[:1]) {
			t.Errorf("%s: got %+v", text, o)
		}
	}
	if doubt, ok := errors.AsType[*DoubtError](outcomeOf(twoRows, ScanOptions{}).err); !ok || !slices.Contains(doubt.Layouts, LayoutVertical) {
		t.Errorf("got %+v, want the advice to read it vertically", doubt)
	}
	if o := outcomeOf(twoRows, ScanOptions{Layout: LayoutVertical}); !o.passes() || !sameBoards(o.boards, both) {
		t.Errorf("read vertically: got %+v", o)
	}
}

// A comment between two boards keeps the second from being read by the template of the first.
func TestTemplatesOnlySpareTime(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 20))
	for _, n := range []int{5, 12} {
		for _, s := range someStyles(random, n) {
			var parts []string
			for i := range 14 { // more than a trial takes
				d := draftOf(plainSolution(random, n))
				if i == 12 {
					spoilers[pick(random, "move a queen", "swap two", "swap two")](random, &d, random.IntN(n))
				}
				parts = append(parts, s.board(d, i+1))
			}
			quick, slow := outcomeOf(strings.Join(parts, "\n\n"), ScanOptions{}), outcomeOf(strings.Join(parts, "\n// next\n"), ScanOptions{})
			if s.around == "" && (!sameBoards(quick.boards, slow.boards) || len(quick.boards) < 12 || fmt.Sprint(quick.fault) != fmt.Sprint(slow.fault)) {
				t.Errorf("%s: got %+v, but with comments %+v", s.name, quick, slow)
			}
		}
	}
}

// Boards that are too large for a trial of their readings, or whose lines come in pieces.
func TestLargeBoardsInManyLines(t *testing.T) {
	const n = 60_000
	want := staircase(n)
	d := draftOf(want)
	for name, text := range map[string]string{
		"vertical": d.columns(0, "%s", "\n"), "wrapped": inLines(d.values(1), 20, "ITEMS"), "indented": "[\n" + d.columns(0, "  %s", ",\n") + "\n]",
		"tuples": "[" + d.pairs(0, "(%d, %s)", ", ") + "]", "R": inLines(d.values(1), 10, "[INDEX] ITEMS"),
		"two bases": each(want, "\n", func(row, col int) string { return fmt.Sprintf("Queen %d: column %d", row+1, col) }),
	} {
		if o := outcomeOf(text, ScanOptions{}); !o.passes() || !sameBoards(o.boards, []Board{want}) {
			t.Errorf("%s: got %d boards, fault %v, error %v", name, len(o.boards), o.fault, o.err)
		}
	}
}

// endlessText repeats a text, and fails once far more has been read than the first boards need.
type endlessText struct {
	text string
	read int
}

func (e *endlessText) Read(p []byte) (int, error) {
	if e.read > 4<<20 {
		return 0, io.ErrNoProgress
	}
	n := copy(p, e.text[e.read%len(e.text):])
	e.read += n
	return n, nil
}

func TestScanStreams(t *testing.T) {
	for _, text := range []string{six, "[1,3,0,2]\n", rightGrid + "\n", "Solution 1:\n" + six, "2\n4\n1\n3\n\n", `{"n": 4, "q": [1,3,0,2]}` + "\n"} {
		boards := 0
		for record, err := range Scan(&endlessText{text: text}, ScanOptions{}) {
			if err != nil || record.Fault != nil {
				t.Fatalf("%q: got %v, %v", text, record, err)
			} else if boards++; boards == 100 {
				break
			}
		}
	}
}
