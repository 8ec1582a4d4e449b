package bitsolve

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

func TestAChecklistMissesJustWhatIsLeftOut(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for trial := range 60 {
		n := 1 + trial%9
		p := must(puzzle.New(n))
		list := must(NewChecklist(t.Context(), n, ListOptions{}))
		if trial >= 9 {
			_, _ = p.Place(random.IntN(n), random.IntN(n)), p.Block(random.IntN(n), random.IntN(n))
			list = must(NewPuzzleChecklist(t.Context(), p, ListOptions{}))
		}
		var left []board.Board
		for solution := range reference.Solutions(n) {
			b := board.Board(slices.Clone(solution))
			if p.Verify(b) == nil && random.IntN(4) == 0 {
				left = append(left, b)
				continue
			}
			first, err := list.Tick(b)
			if second, _ := list.Tick(b); (err == nil) != (p.Verify(b) == nil) || first || second != (err == nil) {
				t.Fatalf("trial %d, %v: %v, %v, %v", trial, b, first, second, err)
			}
		}
		if count, first := list.Missing(); count != len(left) || count > 0 && !slices.Equal(first, left[0]) {
			t.Fatalf("trial %d: %d missing, first %v; want %v", trial, count, first, left)
		}
	}
}

func TestAnyImageTicksOffItsClass(t *testing.T) {
	for n := 1; n <= 9; n++ {
		list, fresh := must(NewChecklist(t.Context(), n, ListOptions{Unique: true})), int64(0)
		for solution := range reference.Solutions(n) {
			if !must(list.Tick(solution)) {
				fresh++
			}
		}
		if want, _ := PublishedUniqueCount(n); fresh != want.Int64() || list.Len() != int(fresh) {
			t.Errorf("n = %d: %d classes of %d", n, fresh, list.Len())
		}
	}
	_, sizeErr := NewChecklist(t.Context(), MaxChecklistN+1, ListOptions{})
	_, openErr := NewPuzzleChecklist(t.Context(), must(puzzle.New(MaxChecklistN+1)), ListOptions{})
	if !errors.Is(sizeErr, ErrSize) || !errors.Is(openErr, ErrTooOpen) {
		t.Error(sizeErr, openErr)
	}
}
