package film

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// pairsAfterMove counts the attacking pairs anew, with the queen of a square's row moved there.
func pairsAfterMove(n int, queens []square, to square) int {
	moved := slices.Clone(queens)
	moved[int(to)/n] = to
	return attackingPairs(n, moved)
}

func TestRandomisedFramesShowWhatIsOnTheBoard(t *testing.T) {
	for _, method := range Methods()[1:] {
		for _, n := range []int{4, 7} {
			var solutions [][]square
			all := frames(t, request(method, n), 3)
			for i, f := range all {
				level, number := attackingPairs(n, f.Queens)+n-len(f.Queens), 0
				if level == 0 {
					isThis := func(queens []square) bool { return slices.Equal(queens, f.Queens) }
					if isRepeat := slices.ContainsFunc(solutions, isThis); isRepeat != strings.HasSuffix(f.Says, " again.") {
						t.Fatalf("%s says %q of %v after %v", method, f.Says, f.Queens, solutions)
					} else if !isRepeat {
						solutions = append(solutions, f.Queens)
					}
					number = 1 + slices.IndexFunc(solutions, isThis)
				}
				isMarked := !slices.ContainsFunc(f.Marks.Moved, func(s square) bool { return !slices.Contains(f.Queens, s) })
				if f.Level != level || f.Solution != number || !isMarked || strings.Contains(f.Says, "%!") || !strings.HasSuffix(f.Says, ".") {
					t.Fatalf("%s, n = %d, step %d: %+v; want the level %d", method, n, i, f, level)
				}
				if i > 0 && f.Arrow != nil {
					checkMove(t, method, n, all[i-1], f)
				}
				if i > 0 && !strings.Contains(f.Says, "Attempt ") && !strings.Contains(f.Says, figuresOf(method, n, all[i-1], f)) {
					t.Fatalf("%s says %q; want %q", method, f.Says, figuresOf(method, n, all[i-1], f))
				}
			}
			if solutions == nil {
				t.Errorf("%s, n = %d: no solution", method, n)
			}
		}
	}
}

// figuresOf returns a part of a step's sentence that has a figure in it, worked out from the boards.
func figuresOf(method string, n int, before, f Frame) string {
	attackers := func(s square) int {
		return len(slices.DeleteFunc(slices.Clone(before.Queens), func(queen square) bool { return int(queen)/n == int(s)/n || !attack(n, queen, s) }))
	}
	switch method {
	case "min-conflicts":
		queen := before.Queens[int(f.Marks.Moved[0])/n]
		return fmt.Sprintf("%v, who has %d attacker", queen, attackers(queen))
	case "genetic":
		return strings.Replace(fmt.Sprintf("Its best has %d attacking", f.Level), " 0 ", " no ", 1)
	case "las-vegas":
		free := 0
		for col := range n {
			free += 1 - min(attackers(square(len(before.Queens)*n+col)), 1)
		}
		return strings.Replace(fmt.Sprintf("the %d free square", free), " 1 ", " only ", 1)
	}
	return ""
}

func TestAnnealingGivesTheChanceOfAWorseMove(t *testing.T) {
	// A queen of this solution moves into the column of another, which adds one pair. exp(−1/0.5) is 0.135.
	queens := []square{1, 7, 8, 14}
	s := step{n: 4, before: queens, after: queens, to: 0, temperature: 0.5}
	if says := s.anneal().Says; !strings.Contains(says, "a chance of 14%") {
		t.Error(says)
	}
}

// checkMove compares the sentence about a move with the boards before and after it.
func checkMove(t *testing.T, method string, n int, before, f Frame) {
	t.Helper()
	from, to := f.Arrow[0], f.Arrow[1]
	added, made := pairsAfterMove(n, before.Queens, to)-before.Level, slices.Contains(f.Queens, to)
	isBest := true
	for col := range n {
		isBest = isBest && pairsAfterMove(n, before.Queens, square(int(to)/n*n+col)) >= before.Level+added
	}
	claims := map[string]bool{
		"is refused":        !made,
		"is made":           made,
		"by luck":           made && added > 0,
		" adds ":            strings.Contains(f.Says, fmt.Sprintf(" adds %d attacking", added)),
		"leaves as many":    added == 0,
		"went sideways":     added == 0 && isBest,
		"no square of her":  isBest,
		"a best move":       isBest && strings.Contains(f.Says, fmt.Sprintf("from %d to %d.", before.Level, f.Level)),
		"so it is made.":    method == "random" || added == 0 || strings.Contains(f.Says, fmt.Sprintf(" removes %d attacking", -added)),
		"from above":        attackingPairs(n, before.Queens[:int(from)/n]) == 0 && attackingPairs(n, before.Queens[:int(from)/n+1]) > 0,
		"no attack down to": attackingPairs(n, f.Queens[:int(from)/n+1]) == 0,
	}
	for words, holds := range claims {
		if strings.Contains(f.Says, words) && !holds {
			t.Fatalf("%s says %q of the step from %v to %v", method, f.Says, before.Queens, f.Queens)
		}
	}
	if !slices.Contains(before.Queens, from) || !made && !slices.Equal(before.Queens, f.Queens) || !strings.Contains(f.Says, from.String()) {
		t.Fatalf("%s: %+v after %v", method, f, before.Queens)
	}
}

func TestHillClimbingStopsWhereNoMoveImproves(t *testing.T) {
	for _, n := range []int{4, 6, 8} {
		r := request("hill-climb", n)
		all, choices := frames(t, r, 2), 0
		for i, f := range all[:len(all)-1] {
			if f.Solution > 0 {
				continue
			}
			least := n * n
			for s := range square(n * n) {
				left := pairsAfterMove(n, f.Queens, s)
				if f.PairsAfter[s] != left {
					t.Fatalf("%v on %v: %d pairs; want %d", s, f.Queens, f.PairsAfter[s], left)
				} else if !slices.Contains(f.Queens, s) {
					least = min(least, left)
				}
			}
			next := all[i+1]
			restarts := strings.Contains(next.Says, "given up")
			var ok bool
			if f.Stuck == nil { // a move that keeps the level is allowed only after another
				ok = !restarts && next.Level == least && slices.Contains(f.Marks.Best, next.Arrow[1]) &&
					(least < f.Level || strings.Contains(f.Says, "went sideways"))
			} else {
				ok = least >= f.Level && f.Stuck.Choice == choices && strings.Contains(f.Says, "no move improves the board") &&
					f.Stuck.CanSideways == (least == f.Level && !strings.Contains(f.Says, "used up")) &&
					restarts == (r.Choices[choices] == Restart || !f.Stuck.CanSideways)
				choices++
			}
			if !ok {
				t.Fatalf("n = %d, step %d: %+v is followed by %+v", n, i, f, next)
			}
		}

		r.Choices = nil
		if reel := shoot(t, r); choices == 0 || reel.Frames[len(reel.Frames)-1].Stuck == nil {
			t.Errorf("n = %d: the film goes on without a choice", n)
		}
	}
}
