package board

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

var bothOfFour = []Board{{1, 3, 0, 2}, {2, 0, 3, 1}}

func written(t testing.TB, n int, opts WriterOptions, boards ...Board) string {
	t.Helper()
	var out strings.Builder
	w, err := NewWriter(&out, n, opts)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range boards {
		err = errors.Join(err, w.Write(b))
	}
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextFormats(t *testing.T) {
	for opts, want := range map[WriterOptions]string{
		{}:                              "1 3 0 2\n2 0 3 1\n",
		{Base: OneBased}:                "2 4 1 3\n3 1 4 2\n",
		{Format: Pairs}:                 "(0,1) (1,3) (2,0) (3,2)\n(0,2) (1,0) (2,3) (3,1)\n",
		{Format: Pairs, Base: OneBased}: "(1,2) (2,4) (3,1) (4,3)\n(1,3) (2,1) (3,4) (4,2)\n",
		{Format: JSONL}:                 "[1,3,0,2]\n[2,0,3,1]\n",
		{Format: Grid}:                  ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
		{Format: Matrix}:                "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0\n1 0 0 0\n0 0 0 1\n0 1 0 0\n",
		{Format: Flat}:                  "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0\n0 0 1 0 1 0 0 0 0 0 0 1 0 1 0 0\n",
		{Format: LeetCode}:              `[[".Q..","...Q","Q...","..Q."],` + "\n" + ` ["..Q.","Q...","...Q",".Q.."]]` + "\n",
	} {
		if got := written(t, 4, opts, bothOfFour...); got != want {
			t.Errorf("%+v: got %q, want %q", opts, got, want)
		}
		if got := written(t, 4, opts); got != map[Format]string{LeetCode: "[]\n"}[opts.Format] {
			t.Errorf("%+v: no boards gave %q", opts, got)
		}
	}
}

// The sizes straddle the table of short numbers and the reader's buffer.
func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for _, format := range Formats() {
		bases, sizes := []Base{""}, []int{1, 4, 10, 16, 101, 300}
		if format.MaxN() > maxGridN {
			bases, sizes = []Base{ZeroBased, OneBased}, append(sizes, 997, 1000, 1001, 40000)
		}
		for _, base := range bases {
			for _, n := range sizes {
				if format == SVG {
					break
				}
				want := []Board{staircase(n), staircase(n)}
				slices.Reverse(want[1])
				records, err := scanAll(written(t, n, WriterOptions{Format: format, Base: base}, want...), "")
				if err != nil || !slices.EqualFunc(records, want, func(r Record, b Board) bool { return slices.Equal(r.Board, b) }) {
					t.Errorf("%s, base %q, n = %d: %d boards, error %v", format, base, n, len(records), err)
				}
			}
		}
	}
}

type writeFunc func([]byte) (int, error)

func (f writeFunc) Write(p []byte) (int, error) { return f(p) }

func TestOutputIsPassedOnInWholeBoards(t *testing.T) {
	for _, format := range []Format{Columns, Pairs, Matrix} {
		writes, last := 0, written(t, 11, WriterOptions{Format: format}, staircase(11))
		w, _ := NewWriter(writeFunc(func(p []byte) (int, error) {
			if writes++; !bytes.HasSuffix(p, []byte(last)) {
				t.Errorf("%s: a write ends inside a board", format)
			}
			return len(p), nil
		}), 11, WriterOptions{Format: format})
		for range 6000 {
			if err := w.Write(staircase(11)); err != nil {
				t.Fatal(err)
			}
		}
		if writes < 2 {
			t.Errorf("%s: the output is not streamed", format)
		}
	}
}

func TestFailuresStick(t *testing.T) {
	full := errors.New("disk full")
	for _, format := range Formats() {
		w, _ := NewWriter(writeFunc(func([]byte) (int, error) { return 0, full }), 4, WriterOptions{Format: format})
		if err := errors.Join(w.Write(bothOfFour[0]), w.Close()); !errors.Is(err, full) || !errors.Is(w.Write(bothOfFour[0]), full) {
			t.Errorf("%s: a failed write gave %v", format, err)
		}
		for _, b := range []Board{nil, {1, 3, 0}, {1, 3, 0, 2, 0}, {1, 3, 0, 4}, {-1, 3, 0, 2}} {
			var out bytes.Buffer
			w, _ := NewWriter(&out, 4, WriterOptions{Format: format})
			if w.Write(b) == nil || w.Close() == nil || out.Len() > 0 {
				t.Errorf("%s: %v was written as %q", format, b, &out)
			}
		}
	}
}

func TestWriterRefusals(t *testing.T) {
	for opts, n := range map[WriterOptions]int{
		{}: 0, {Format: "png"}: 4, {Base: "2"}: 4, {Format: Grid, Base: OneBased}: 4, {Format: SVG, Base: ZeroBased}: 4,
		{Format: Flat}: maxGridN + 1, {Format: SVG}: maxSVGN + 1,
	} {
		if _, err := NewWriter(io.Discard, n, opts); err == nil {
			t.Errorf("%+v with n = %d was accepted", opts, n)
		}
	}
	for n, limit := range map[int]int{4: maxSheetBoards, 100: 100, maxSVGN: 1} {
		w, _ := NewWriter(io.Discard, n, WriterOptions{Format: SVG})
		for i := range limit + 1 {
			if err := w.Write(staircase(n)); (err != nil) != (i == limit) {
				t.Fatalf("n = %d, board %d: %v", n, i, err)
			}
		}
	}
}

type cornerMarks struct{}

func (cornerMarks) Given(row, col int) bool   { return row == 0 && col == 1 }
func (cornerMarks) Blocked(row, col int) bool { return row == 3 && col == 3 }

func TestSVGShowsEachQueenAndMark(t *testing.T) {
	type element struct {
		Class string `xml:"class,attr"`
		X     int    `xml:"x,attr"`
		Y     int    `xml:"y,attr"`
	}
	var picture struct {
		Blocked []element `xml:"defs>g>g"`
		Boards  []struct {
			Uses []element `xml:"use"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal([]byte(written(t, 4, WriterOptions{Format: SVG, Marks: cornerMarks{}}, bothOfFour...)), &picture); err != nil {
		t.Fatal(err)
	}
	want := []element{{"given", 1, 0}, {"found", 3, 1}, {"found", 0, 2}, {"found", 2, 3}}
	if len(picture.Boards) != 2 || !slices.Equal(picture.Boards[0].Uses[1:], want) || !slices.Equal(picture.Blocked, []element{{Class: "blocked"}}) {
		t.Errorf("got %+v", picture)
	}
}
