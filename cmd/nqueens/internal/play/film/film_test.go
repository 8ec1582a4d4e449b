package film

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve/puzzle"
)

func openBoard(n int) *puzzle.Puzzle {
	p, _ := puzzle.New(n)
	return p
}

// request always has enough choices for some reels of hill climbing.
func request(method string, n int) Request {
	return Request{Method: method, Position: openBoard(n), Seed: uint64(n), Choices: slices.Repeat([]Choice{Sideways, Restart, Sideways}, 400)}
}

func shoot(t *testing.T, r Request) Reel {
	t.Helper()
	reel, err := Shoot(t.Context(), r)
	if err != nil {
		t.Fatalf("%s from step %d: %v", r.Method, r.From, err)
	}
	return reel
}

// frames joins the first reels of a film.
func frames(t *testing.T, r Request, reels int) (all []Frame) {
	t.Helper()
	for ; reels > 0 && (all == nil || !all[len(all)-1].Last); reels-- {
		r.From = len(all)
		all = append(all, shoot(t, r).Frames...)
	}
	return all
}

// attack compares two squares without the code under test.
func attack(n int, a, b square) bool {
	rowA, colA, rowB, colB := int(a)/n, int(a)%n, int(b)/n, int(b)%n
	return a != b && (rowA == rowB || colA == colB || rowA+colA == rowB+colB || rowA-colA == rowB-colB)
}

func attackingPairs(n int, queens []square) (count int) {
	for i, a := range queens {
		for _, b := range queens[:i] {
			if attack(n, a, b) {
				count++
			}
		}
	}
	return count
}

func TestAReelIsTheSameFromAnyStep(t *testing.T) {
	for _, method := range Methods() {
		r := request(method, 6)
		all := frames(t, r, 2)
		for _, r.From = range []int{1, 7, 100, reelFrames - 1} {
			for _, r.ToLandmark = range []bool{false, true} {
				reel, want := shoot(t, r), r.From
				for r.ToLandmark && want < len(all) && all[want].Solution == 0 && all[want].Stuck == nil && !all[want].Last {
					want++
				}
				shared := min(len(reel.Frames), len(all)-want)
				if min(reel.From, len(all)) != want || !reflect.DeepEqual(reel.Frames[:shared], all[want:want+shared]) {
					t.Errorf("%s from step %d, to a landmark %v: starts at %d, not %d, or has other frames", method, r.From, r.ToLandmark, reel.From, want)
				}
				for _, point := range reel.Earlier {
					if step, level := point[0], point[1]; step >= reel.From || step < len(all) && all[step].Level != level {
						t.Errorf("%s from step %d plots %v", method, reel.From, point)
					}
				}
			}
		}
	}
}

func TestAFilmThatIsCutShortSaysSo(t *testing.T) {
	const lastStep = 20
	for _, method := range []string{Backtracking, "anneal"} {
		r := request(method, 20)
		r.ToLandmark = true
		c := newCamera(r, lastStep)
		if method == Backtracking {
			backtrack(t.Context(), c, r.Position)
		} else {
			newNarrator(c, r).search(t.Context())
		}
		if f := c.reel.Frames; c.reel.From != lastStep || len(f) != 1 || !f[0].Last || !strings.Contains(f[0].Says, "The search goes on") {
			t.Errorf("%s: %+v", method, c.reel)
		}
	}
}

func TestACancelledSearchGivesNoFrames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range Methods() {
		if reel, err := Shoot(ctx, request(method, 8)); err == nil {
			t.Errorf("%s: %+v", method, reel)
		}
	}
}
