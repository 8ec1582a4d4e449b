package board

import (
	"errors"
	"math/rand/v2"
	"testing"
)

// firstFaultByPairs compares every two queens.
func firstFaultByPairs(b Board) *AttackError {
	for row, col := range b {
		for r, c := range b[:row] {
			if c == col || r+c == row+col || r-c == row-col {
				return &AttackError{Square{r, c}, Square{row, col}}
			}
		}
	}
	return nil
}

// staircase is a solution unless n mod 6 is 2 or 3.
func staircase(n int) Board {
	b := make(Board, n)
	for row := range b {
		b[row] = (2*row + 1) % (n | 1)
	}
	return b
}

func TestVerifyAgreesWithComparingPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		n := 1 + random.IntN(1<<random.IntN(9))
		b := staircase(n)
		switch i, j := random.IntN(n), random.IntN(n); random.IntN(3) {
		case 0:
			b[i], b[j] = b[j], b[i]
		case 1:
			b[i] = j
		}
		err, want := Verify(b), firstFaultByPairs(b)
		if got, _ := errors.AsType[*AttackError](err); (err == nil) != (want == nil) || want != nil && (got == nil || *got != *want) {
			t.Fatalf("%v: got %v, want %v", b, err, want)
		}
	}
}

func TestVerifyRefusesWhatIsNoBoard(t *testing.T) {
	for _, b := range []Board{{1}, {-1}, {1, 3, 0, 4}} {
		if _, ok := errors.AsType[*OffBoardError](Verify(b)); !ok {
			t.Errorf("%v: got %v", b, Verify(b))
		}
	}
	if Verify(nil) == nil {
		t.Error("an empty board passed")
	}
}
