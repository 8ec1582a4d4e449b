package bitsolve

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"testing"
	"time"

	"example.com/nqueens/reference"
)

func TestSymmetricCountsAgreeWithFilteredReference(t *testing.T) {
	for n := 1; n <= 12; n++ {
		want := map[Turn]int64{}
		for solution := range reference.Solutions(n) {
			half, quarter := make([]int, n), make([]int, n)
			for row, column := range solution {
				half[n-1-row], quarter[column] = n-1-column, n-1-row
			}
			for turn, image := range map[Turn][]int{HalfTurn: half, QuarterTurn: quarter} {
				if slices.Equal(image, solution) {
					want[turn]++
				}
			}
		}
		for _, turn := range []Turn{HalfTurn, QuarterTurn} {
			if got := must(CountSymmetric(t.Context(), n, turn, CountOptions{})); got.Int64() != want[turn] {
				t.Errorf("n = %d, %s turn: %v, want %d", n, turn, got, want[turn])
			}
		}
	}
}

func TestSymmetricCountsAreThePublishedOnes(t *testing.T) {
	for turn, largest := range map[Turn]int{HalfTurn: 24, QuarterTurn: 29} {
		for n := 1; n <= largest; n++ {
			var last Progress
			got := must(CountSymmetric(t.Context(), n, turn, CountOptions{Threads: 1 + n%3, Progress: func(p Progress) { last = p }}))
			if want, _ := PublishedSymmetricCount(n, turn); got.Cmp(want) != 0 || last.Done != 1 {
				t.Errorf("n = %d, %s turn: %v at %v, want %v", n, turn, got, last, want)
			}
		}
	}
}

func TestAStoppedSymmetricCountGivesNoNumber(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if got, err := CountSymmetric(ctx, MaxCountN, HalfTurn, CountOptions{}); got != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCheckSymmetry(t *testing.T) {
	for _, n := range []int{1, 2, 4, 5, 12, 13, 28, 29} {
		all, _ := PublishedCount(n)
		unique, _ := PublishedUniqueCount(n)
		half, _ := PublishedSymmetricCount(n, HalfTurn)
		if got := must(CheckSymmetry(t.Context(), n, all, half)); got.Unique.Cmp(unique) != 0 {
			t.Errorf("n = %d has %v unique solutions, want %v", n, got.Unique, unique)
		}
		for excess := range int64(7) {
			if _, err := CheckSymmetry(t.Context(), n, new(big.Int).Add(all, big.NewInt(excess+1)), half); !errors.Is(err, ErrWrongCount) {
				t.Errorf("n = %d with %d too many: %v", n, excess+1, err)
			}
		}
	}
	if _, err := CheckSymmetry(t.Context(), 12, big.NewInt(14200), big.NewInt(88)); !errors.Is(err, ErrOptions) {
		t.Errorf("a wrong half-turn count that fits modulo 8: %v", err)
	}
}
