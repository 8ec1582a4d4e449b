package board

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestRunsAreWrittenAsTheirBoard(t *testing.T) {
	for _, format := range Formats() {
		var out strings.Builder
		w, err := NewWriter(&out, 4, WriterOptions{Format: format})
		err = errors.Join(err, w.WriteRuns(t.Context(), []Run{{Square{0, 1}, 2}, {Square{2, 0}, 2}}), w.Write(bothOfFour[1]), w.Close())
		if want := written(t, 4, WriterOptions{Format: format}, bothOfFour...); err != nil || out.String() != want {
			t.Errorf("%s: got %q (%v), want %q", format, out.String(), err, want)
		}
	}
}

func TestBadRunsAreRefused(t *testing.T) {
	for _, runs := range [][]Run{
		nil, {{Square{0, 0}, 0}}, {{Square{-1, 0}, 1}}, {{Square{0, 8}, 1}}, {{Square{0, 2}, 4}}, {{Square{6, 0}, 3}}, {{Square{0, 0}, 2}, {Square{3, 0}, 1}},
	} {
		var out strings.Builder
		if w, _ := NewWriter(&out, 8, WriterOptions{}); w.WriteRuns(t.Context(), runs) == nil || w.Close() == nil || out.Len() > 0 {
			t.Errorf("%v was taken", runs)
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(text []byte) (int, error) { return f(text) }

func TestRunsStopAfterAWholeRow(t *testing.T) {
	for _, want := range []error{context.Canceled, io.ErrClosedPipe} {
		for writes := 1; writes < 12; writes++ {
			ctx, cancel := context.WithCancel(t.Context())
			var last string
			left := writes
			w, _ := NewWriter(writerFunc(func(text []byte) (int, error) {
				last = string(text)
				if left--; left == 0 && errors.Is(want, context.Canceled) {
					cancel()
				} else if left == 0 {
					return 0, want
				}
				return len(text), nil
			}), 1e9, WriterOptions{Format: Pairs})
			err := w.WriteRuns(ctx, []Run{{Square{}, 1e8}})
			if !errors.Is(err, want) || !errors.Is(w.Close(), want) || left != 0 || !strings.HasSuffix(last, ")") {
				t.Errorf("stopped at write %d: %v, after %d more", writes, err, -left)
			}
			cancel()
		}
	}
}

func TestASmallBoardIsFinishedAfterAStop(t *testing.T) {
	stopped, cancel := context.WithCancel(t.Context())
	cancel()
	for format, n := range map[Format]int{Columns: 65_535, Pairs: 60_000, Matrix: 600, Grid: 600} {
		var out strings.Builder
		w, _ := NewWriter(&out, n, WriterOptions{Format: format})
		err := errors.Join(w.WriteRuns(stopped, []Run{{Square{0, 1}, n / 2}, {Square{n / 2, 0}, n - n/2}}), w.Close())
		if err != nil || out.String() != written(t, n, WriterOptions{Format: format}, staircase(n)) {
			t.Errorf("%s: %v after %d bytes", format, err, out.Len())
		}
	}
}

func TestNumbersHaveTheDigitsOfStrconv(t *testing.T) {
	// Both halves of a number take every value, and the halves do not affect each other.
	for half := range 10_000 {
		for _, number := range []int{half, half * 10_000, half*10_000 + 9999, 99_990_000 + half, 100_000_000 + half} {
			if got := string(theDigitTable().appendNumber([]byte("x"), number)); got != "x"+strconv.Itoa(number) {
				t.Fatalf("%d is written as %s", number, got)
			}
		}
	}
}

func TestLongBoardsAreWrittenAsByFmt(t *testing.T) {
	for _, n := range []int{999, 1000, 1001, 10_000, 100_001} {
		b := Board(rand.New(rand.NewPCG(1, 1)).Perm(n))
		list := fmt.Sprintln(b)
		if got, want := written(t, n, WriterOptions{Format: JSONL}, b, b), strings.ReplaceAll(list+list, " ", ","); got != want {
			t.Errorf("n = %d: the text differs", n)
		}
		b[n-1] = n
		w, _ := NewWriter(io.Discard, n, WriterOptions{})
		if _, off := errors.AsType[*OffBoardError](w.Write(b)); !off {
			t.Errorf("n = %d: a queen off the board was written", n)
		}
	}
}
