package bitsolve

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"example.com/nqueens/bitsolve/board"
)

// columnByFormula gives the construction for one row, without its runs.
func columnByFormula(n, row int) int {
	odd := n / 2 // the number of odd columns
	switch {
	case n%6 == 2 && row == odd:
		return 2
	case n%6 == 2 && row == odd+1, n%6 == 3 && row == n-2:
		return 0
	case n%6 == 2 && row == n-1:
		return 4
	case n%6 == 3 && row == n-1:
		return 2
	case n%6 == 3 && row == odd-1:
		return 1
	case n%6 == 3 && row < odd:
		return 2*row + 3
	case row < odd:
		return 2*row + 1
	case n%6 == 2:
		return 2*(row-odd) + 2
	case n%6 == 3:
		return 2*(row-odd) + 4
	}
	return 2 * (row - odd)
}

// checkRows compares the text of some rows with that of a simple writer.
func checkRows(t *testing.T, n, first, last int, format board.Format, base int) {
	t.Helper()
	var want []byte
	for row := first; row <= last; row++ {
		col := int64(columnByFormula(n, row) + base)
		if format == board.Pairs {
			want = fmt.Appendf(want, "(%d,%d) ", row+base, col)
		} else {
			want = append(strconv.AppendInt(want, col, 10), ' ')
		}
	}
	if want = want[:len(want)-1]; format == board.JSONL {
		want = fmt.Appendf(nil, "[%s]", bytes.ReplaceAll(want, []byte(" "), []byte(",")))
	}
	var got bytes.Buffer
	runs, rowsErr := ConstructionRows(n, first, last)
	w, err := board.NewWriter(&got, n, board.WriterOptions{Format: format, Base: board.Base(strconv.Itoa(base))})
	if err := errors.Join(rowsErr, err, w.WriteRuns(t.Context(), runs), w.Close()); err != nil || !bytes.Equal(got.Bytes(), append(want, '\n')) {
		t.Fatalf("n = %d, rows %d to %d, as %s from %d: the text differs (%v)", n, first, last, format, base, err)
	}
}

var numberFormats = []board.Format{board.Columns, board.Pairs, board.JSONL}

func TestTheConstructionIsWrittenAsBySimpleWriter(t *testing.T) {
	for power := 10; power <= 100_000; power *= 10 {
		for n := power - 6; n < power+6; n++ { // each residue modulo 12
			for i := range 6 {
				if power < 100_000 || i == n%6 {
					checkRows(t, n, 0, n-1, numberFormats[i%3], i%2)
				}
			}
		}
	}
	checkRows(t, 1, 0, 0, board.Pairs, 1)
}

// Each window is long enough for several blocks on both sides of a place where the row or the column gains a digit.
func TestRowsAreWrittenAsBySimpleWriter(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for digits := 6; digits <= 18; digits++ {
		power := int(math.Pow10(digits))
		n := min(3*power, MaxConstructionRowsN) - random.IntN(12)
		for i, middle := range []int{power / 2, power, n / 2, n/2 + power/2, power / 10 * 3} {
			if testing.Short() && i != digits%5 {
				continue
			}
			first, last := min(middle, n)-21_000-random.IntN(10_000), min(middle+21_000+random.IntN(10_000), n-1)
			checkRows(t, n, first, last, numberFormats[(digits+i)%3], random.IntN(2))
		}
	}
	for _, largest := range []int{16, MaxConstructionRowsN} {
		for n := largest - 11; n <= largest; n++ {
			for _, row := range []int{0, n/2 - 2, n/2 - 1, n / 2, n/2 + 1, n - 3} {
				checkRows(t, n, row, row, board.Columns, 0)
				checkRows(t, n, row, min(row+2, n-1), board.Pairs, 1)
			}
		}
	}
}

func TestRowsOffTheBoardAreRefused(t *testing.T) {
	for args, want := range map[[3]int]error{
		{8, -1, 3}: ErrOptions, {8, 3, 2}: ErrOptions, {8, 0, 8}: ErrOptions, {3, 0, 0}: ErrNoSolution, {0, 0, 0}: ErrSize, {MaxConstructionRowsN + 1, 0, 0}: ErrSize,
	} {
		if _, err := ConstructionRows(args[0], args[1], args[2]); !errors.Is(err, want) {
			t.Errorf("%v: got %v, want %v", args, err, want)
		}
	}
}
