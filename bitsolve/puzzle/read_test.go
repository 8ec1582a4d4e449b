package puzzle

import (
	"cmp"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// draw returns the rows of a puzzle as a grid, with a slash after each.
func draw(p *Puzzle) string {
	var grid strings.Builder
	for row := range p.N() {
		for col := range p.N() {
			switch {
			case p.Given(row, col):
				grid.WriteByte('Q')
			case p.Blocked(row, col):
				grid.WriteByte('x')
			default:
				grid.WriteByte('.')
			}
		}
		grid.WriteByte('/')
	}
	return grid.String()
}

const twoDiagonals = "n =  4\nnumdiags =  2\ndiags =  [[1, 1], [5, 0]]"

var forms = map[string]string{
	".Q..\n..x.\n....\n#...":                     ".Q../..x./..../x.../",
	"# # _ _\n _ q _ _ \n\n_\t_ _ _\n_,_,_,X":    "xx../.Q../..../...x/",
	"xxx\nxxx\nxxx $ no room":                    "xxx/xxx/xxx/",
	"Q":                                          "Q/",
	"letting n = 3":                              ".../.../.../",
	"letting n = 3\nletting init = []":           ".../.../.../",
	"letting init=[[0,1],[0,1]]\nletting n be 3": ".Q./.../.../",
	"letting n = 3\nletting blocks = [[1,1],\n[3,2],\n]":                            "x../.../.x./",
	"language ESSENCE' 1.0\n$ note\nletting n =  3 $ size\nletting init = [[2, 1]]": ".../.../.Q./",
	"n = 3;\ninit = [(0, 1)];\nblocks = [(1, 1)];":                                  "xQ./.../.../",
	"{\n \"blocks\": [[0, 0], [2, 1]],\n \"n\": 3\n}":                               "x../.../.x./",
	"3\n.*.\n...\n..Q\n0":                ".x./.../..Q/",
	"n = 3\n.Q.\n...\n...\nGood luck":    ".Q./.../.../",
	",,\n,x\n,,Q":                        ".../.x./..Q/",
	"  a b c\n3 . Q .\n2 . . .\n1 # . .": ".Q./.../x../",
	"+---+---+---+\n|   |   |   |\n+---+---+---+\n| Q |   | x |\n+---+---+---+\n|   |   |   |\n+---+---+---+": ".../Q.x/.../",
	"1Q2/4/4/4":           ".Q../..../..../..../",
	"n=3\n`init=[[0,1]]`": ".Q./.../.../",
	"n = 3;\nm = 2; % two\nrow = [1,3];\ncol = [2,1];": ".x./.../x../",
	"block(1,2).\nnum(1).num(2). num(3).\nqueen(3,3).": ".x./.../..Q/",
	"#const n = 3.\nrow(1..n).":                        ".../.../.../",
	"board(3).\nblock(1,2).":                           ".x./.../.../",
	"#const n = 3.\nboard(n,n). row(1..3). col(1..3).": ".../.../.../",
	"%* a title\nnum(1..4). *%\nnum(1..3). %* one *% block(1,1). %* block(2,2).\n%* nested *%\nblock(3,3). *% block(3,1).": "x../.../x../",
	"%*****\nn = 3;\n%* only a line\ninit = [(0, 1)]; %* x *%":                                                             ".Q./.../.../",
	"/* n = 4;\n*/ n = 3; % not /* one\nblocks = [(1, 1), /* (2, 2), */ (3, 3)];":                                          "x../.../..x/",
	"n = 3;\n%*********\nblocks = [(1,1)];\n% *********%":                                                                  "x../.../.../",
	"n = 3; %* size\ninit = [(0,0)]; % 5*%":                                                                                "Q../.../.../",
	"%* n = 4\n.Q.. *%\nnum(1..3).":                                                                                        ".../.../.../",
	"\t\t#\n#\t\t\n\t\t":                                                                                                   "..x/x../.../",
	"2 queens\nQ..\n..Q\n...":                                                                                              "Q../..Q/.../",
	"3x3\nmine\n.Q.\n...\n...\nn = 3":                                                                                      ".Q./.../.../",
	twoDiagonals:                                                                                                           ".x../x.../x.../.x../",
}

func TestReadTakesFilesAsPeopleSaveThem(t *testing.T) {
	for clean, want := range forms {
		utf16, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
		for _, text := range []string{
			clean, utf16, "\uFEFF" + clean + "\n\n", strings.ToUpper(clean), strings.ReplaceAll(clean, " ", "\u00a0"),
			strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
			"My puzzle\nDate: 1850\n\n# hard, n = 8\n" + clean, "```text\n" + clean + "\n```\n",
		} {
			if p, err := Read(strings.NewReader(text), ReadOptions{}); err != nil {
				t.Errorf("%q: %v", text, err)
			} else if got := draw(p); got != want {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

// A spreadsheet has a cell for each square, or leaves out the empty ones at the end of a row.
func TestSpreadsheetsOfAnyCrowding(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 20))
	for range 2000 {
		n, comma, trimmed := 3+random.IntN(6), string(",;\t"[random.IntN(3)]), random.IntN(3) == 0
		var text, want string
		for row := range n {
			cells, crowding := make([]string, n), []float64{0, 0.2, 0.5, 0.8, 1}[random.IntN(5)]
			for col := range cells {
				if random.Float64() < crowding {
					cells[col] = string("xxxQ"[random.IntN(4)])
				}
				want += cmp.Or(cells[col], ".")
			}
			line := strings.Join(cells, comma)
			if short := strings.TrimRight(line, comma); trimmed && row > 0 && short != "" {
				line = short
			}
			text, want = text+line+"\r\n", want+"/"
		}
		if p, err := Read(strings.NewReader(text), ReadOptions{}); err != nil || draw(p) != want {
			t.Fatalf("%q: got %s, %v; want %s", text, draw(p), err, want)
		}
	}
}

func TestReadTakesTheFirstDiagonals(t *testing.T) {
	for take, want := range map[int]string{-1: "..../..../..../..../", 1: ".x../x.../..../..../", 2: forms[twoDiagonals]} {
		if p, err := Read(strings.NewReader(twoDiagonals), ReadOptions{Diagonals: take}); err != nil || draw(p) != want {
			t.Errorf("%d diagonals: error %v, or a grid other than %s", take, err, want)
		}
	}
	for _, text := range []string{twoDiagonals, "Q", "n = 4"} {
		if _, err := Read(strings.NewReader(text), ReadOptions{Diagonals: 3}); err == nil {
			t.Errorf("%q gave three diagonals", text)
		}
	}
}

func TestOptionsSettleWhatTheTextLeavesOpen(t *testing.T) {
	for text, opts := range map[string]ReadOptions{
		"3 2\n0 1\n2 0\n0 0":  {Layout: LayoutHoles},
		"*.*\n***\n.**":       {Blocked: "."},
		"0 1 0\n0 0 0\n1 0 0": {Blocked: "1"},
	} {
		if p, err := Read(strings.NewReader(text), opts); err != nil || draw(p) != ".x./.../x../" {
			t.Errorf("%q: got %s, %v", text, draw(p), err)
		}
	}
	if p, err := Read(strings.NewReader("010\n000\n000"), ReadOptions{Queens: "1"}); err != nil || draw(p) != ".Q./.../.../" {
		t.Errorf("got %s, %v", draw(p), err)
	}
}

// Every method, so that those yet to come are covered too.
func TestANilPuzzleHasNoSquares(t *testing.T) {
	for _, p := range []*Puzzle{nil, {}} {
		for method, call := range reflect.ValueOf(p).Methods() {
			var args []reflect.Value
			for kind := range call.Type().Ins() {
				args = append(args, reflect.Zero(kind))
			}
			for _, result := range call.Call(args) {
				if result.Type() == reflect.TypeFor[error]() && result.IsNil() {
					t.Errorf("%s gives no error", method.Name)
				}
			}
		}
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "no puzzle found",
		"just words":                          "no puzzle found",
		",,,":                                 "has 4 columns, but ends",
		"...\r\n..\r\n...":                    "line 2: this row has 2 squares",
		"..\n..\n\n..":                        "line 4: the grid has more rows",
		"...\n...\n\n":                        "line 1: the grid that starts here has 3 columns, but ends after 2",
		".o.\n...\n...":                       "'o' is not a square",
		"oops\n...\n...":                      "line 2: the grid that starts here",
		",,\n,Q,\n,,\n,,":                     "more rows than its 3 columns",
		"4\n...\n...\n...":                    "line 1: this may be the size",
		"2\n..\n.*\n2\n..\n..":                "line 4: another puzzle",
		"4 1\n0 1":                            "line 1: the squares of this list",
		"**.\n***\n***":                       "* may be blocked, free or a queen",
		"0 1 0\n0 0 0\n0 0 0":                 "'1' is not a square",
		"...\n...\n...\ninit = [[0,1]]":       "line 4: a grid cannot be combined",
		"given at [0, 1]\nn = 4":              "line 1: cannot read",
		"row(1..8). col(1..6).":               "several sizes: 6 with col, and 8 with row",
		"board(8). num(1..6).":                "several sizes",
		"board(8,6).":                         "several sizes",
		"n(4). n(5).":                         "several sizes",
		"#const n = 4.\n#const n = 5.":        "several sizes",
		"block(1,1).":                         "no size",
		"...\n...\n...\nn = 4":                "line 4: this line gives n as 4",
		"Board size: 8\nletting n = 6":        "line 1: this line gives n as 8",
		"n = 4; /* never closed":              "line 1: a comment opens here",
		"num(1..8).\n%* old\nqueen(1,1).":     "line 2: a comment opens here",
		",,,\n,,,\n,,,\n,,,\n,x,,":            "line 5: the grid has more rows",
		",Q,\n,NaN,\n,,":                      "is missing",
		"num(1). num(3).":                     "do not run from 1 to n",
		"num(1..4). hole(1,1).":               `unknown fact "hole"`,
		"n = 4; m = 2; row = [1]; col = [1];": "each with m numbers",
		"n = 0":                               "line 1: a puzzle's n must be",
		"\nn = 1000001":                       "line 2: a puzzle's n must be",
		"n = 99999999999999999999":            "line 1: 99999999999999999999 is out of range",
		"n = 8.5":                             "line 1: expected a whole number",
		"init = []":                           "without giving n",
		"n = 4\nn = 4":                        "line 2: n was already given on line 1",
		"n = 4\nletting block = [[1,1]]":      `line 2: unknown key "block"`,
		"{\"n\": 4,\n\"queens\": []}":         `line 2: unknown key "queens"`,
		"blocks [[1,1]]\nn = 4":               `line 1: expected "="`,
		"n = 4\nblocks = [[1,1],\n[0,1]]":     "line 3: square [0, 1] is off the board",
		"n = 4\ninit = [[4,1]]":               "line 2: square [4, 1] is off the board",
		`{"n": 4, "blocks": [[1,-1]]}`:        "line 1: square [1, -1] is off the board",
		"n = 4\nblocks = [[1,1],\n[2,2],\n\n": "line 3: expected a pair",
		"n = 4\nblocks = [[1,1,1]]":           `line 2: expected "]"`,
		"n = 4\nblocks = [[1]]":               "line 2: expected a whole number",
		`{"n": 4`:                             `line 1: expected "}"`,
		"{\"n\": 4}\n{\"n\": 5}":              "line 2: expected the end",
		"n = 4\ndiags = [[7,0]]":              "line 2: diagonal [7, 0] is off",
		"n = 4\ndiags = [[1,2]]":              "line 2: diagonal [1, 2] is off",
		"n = 4\nnumdiags = 2\ndiags=[[1,1]]":  "line 2: numdiags is 2, but diags lists 1",
	} {
		if _, err := Read(strings.NewReader(text), ReadOptions{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// endless is a stream that leaves the reader's buffer as it is.
type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestReadStopsAtTheSizeLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 64 MiB")
	}
	if _, err := Read(io.MultiReader(strings.NewReader("n = 4"), endless{}), ReadOptions{}); !strings.Contains(fmt.Sprint(err), "at most 64 MiB") {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for text := range forms {
		f.Add(text, 0)
	}
	f.Fuzz(func(t *testing.T, text string, diagonals int) {
		p, err := Read(strings.NewReader(text), ReadOptions{Diagonals: diagonals})
		if (p == nil) == (err == nil) {
			t.Fatalf("got %v, %v", p, err)
		}
		if err != nil || p.N() > 50 {
			return
		}
		again, err := Read(strings.NewReader(strings.ReplaceAll(draw(p), "/", "\n")), ReadOptions{})
		if err != nil || draw(again) != draw(p) {
			t.Errorf("%s does not survive being drawn and read: %v", draw(p), err)
		}
	})
}
