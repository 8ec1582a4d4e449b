package board

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func FuzzNumbers(f *testing.F)    { fuzzScan(f, numberStyles) }
func FuzzLists(f *testing.F)      { fuzzScan(f, listStyles) }
func FuzzQueenLines(f *testing.F) { fuzzScan(f, queenLineStyles) }
func FuzzDrawings(f *testing.F)   { fuzzScan(f, drawnStyles) }

// fuzzScan starts from the files of some styles, and reads half of them with a layout named.
func fuzzScan(f *testing.F, styles func(*rand.Rand, int) []style) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range styles(random, 4) {
		f.Add(s.file(random, []draft{draftOf(Board{1, 3, 0, 2}), draftOf(Board{2, 0, 3, 1})}).text, uint8(0))
	}
	for _, text := range spellings {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, layout uint8) {
		layouts := append(make([]Layout, len(Layouts())), Layouts()...)
		for r, err := range Scan(strings.NewReader(text), ScanOptions{Layout: layouts[int(layout)%len(layouts)]}) {
			if err != nil || layout > 200 { // some callers stop early
				return
			}
			if r.Line < 1 || (r.Fault == nil) != (len(r.Board) > 0) || firstFaultByPairs(r.Board) != nil {
				t.Errorf("got %+v", r)
			}
		}
	})
}
