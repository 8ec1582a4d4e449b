package puzzle

import (
	"fmt"
	"io"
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
	twoDiagonals: ".x../x.../x.../.x../",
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

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "no puzzle found",
		"just words":                          "no puzzle found",
		",,,":                                 "no puzzle found",
		"...\r\n..\r\n...":                    "line 2: this row has 2 squares",
		"..\n..\n\n..":                        "line 4: the grid has more rows",
		"...\n...\n\n":                        "line 2: the grid ends after 2 rows",
		".o.\n...\n...":                       "line 1: 'o' is not a square",
		"oops\n...\n...":                      "line 3: the grid ends after 2 rows",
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
