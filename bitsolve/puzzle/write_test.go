package puzzle_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/puzzle"
)

// A state is what stands on a square.
type state struct{ given, blocked bool }

func statesOf(p *puzzle.Puzzle) (states []state) {
	for square := range p.N() * p.N() {
		states = append(states, state{p.Given(square/p.N(), square%p.N()), p.Blocked(square/p.N(), square%p.N())})
	}
	return states
}

// editAtRandom makes the same change to a puzzle and to its squares.
func editAtRandom(random *rand.Rand, p *puzzle.Puzzle, want []state) error {
	n := p.N()
	row, col := random.IntN(n), random.IntN(n)
	switch at := &want[row*n+col]; random.IntN(6) {
	case 0:
		at.given = true
		return p.Place(row, col)
	case 1:
		at.given = false
		return p.Remove(row, col)
	case 2:
		at.blocked = true
		return p.Block(row, col)
	case 3:
		at.blocked = false
		return p.Unblock(row, col)
	case 4:
		for square := range want {
			want[square].blocked = want[square].blocked || square/n+square%n == row+col
		}
		return p.BlockAntidiagonal(row + col)
	}
	for square := range want {
		want[square].blocked = want[square].blocked || square/n-square%n == row-col
	}
	return p.BlockDiagonal(row - col)
}

func TestEditedPuzzlesReadBackAsWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 1500 {
		n := 1 + round%9
		p, _ := puzzle.New(n)
		want := make([]state, n*n)
		for range random.IntN(3 * n) {
			clone, before := p.Clone(), slices.Clone(want)
			if err := editAtRandom(random, p, want); err != nil || !slices.Equal(statesOf(p), want) || !slices.Equal(statesOf(clone), before) {
				t.Fatalf("round %d: an edit went wrong, or reached a copy: %v", round, err)
			}
		}
		for _, layout := range []puzzle.Layout{puzzle.LayoutGrid, puzzle.LayoutParameters, puzzle.LayoutJSON} {
			var text bytes.Buffer
			err := p.Write(&text, layout)
			if layout == puzzle.LayoutGrid && slices.Contains(want, state{true, true}) {
				if err == nil || text.Len() > 0 {
					t.Fatalf("a grid hides a queen on a blocked square:\n%s", &text)
				}
				continue
			}
			back, readErr := puzzle.Read(bytes.NewReader(text.Bytes()), puzzle.ReadOptions{})
			if err != nil || readErr != nil || !slices.Equal(statesOf(back), want) {
				t.Errorf("%v, %v: this reads as another puzzle:\n%s", err, readErr, &text)
			}
		}
	}
}
