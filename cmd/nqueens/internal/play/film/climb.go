package film

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/localsearch"
)

// A Choice is a way to go on when hill climbing is stuck.
type Choice byte

const (
	// Sideways allows moves that leave as many attacking pairs, until one removes some.
	Sideways Choice = 's'
	// Restart begins the next attempt.
	Restart Choice = 'r'
)

// ParseChoices takes a letter for each choice.
func ParseChoices(letters string) ([]Choice, error) {
	if strings.Trim(letters, string(Sideways)+string(Restart)) != "" {
		return nil, fmt.Errorf("each choice must be %c or %c", Sideways, Restart)
	}
	return []Choice(letters), nil
}

// stuck describes a frame at which the viewer must choose.
type stuck struct {
	// Choice is the index of this one in Request.Choices.
	Choice      int  `json:"choice"`
	CanSideways bool `json:"canSideways"`
}

// climb shows one attempt of hill climbing. The library moves sideways of its own accord, so the film follows it
// only as far as the viewer's choices allow. It ends at the first choice that has not been made.
func (t *narrator) climb(ctx context.Context, seed uint64) {
	moments := t.firstAttempt(ctx, seed)
	for i, m := range moments {
		goesOn := i+1 < len(moments)
		improves := goesOn && moments[i+1].Pairs < m.Pairs
		crossesPlateau := goesOn && i > 0 && moments[i-1].Pairs == m.Pairs
		var halt *stuck
		if m.Pairs > 0 && !improves && !crossesPlateau {
			halt = &stuck{Choice: t.choicesUsed, CanSideways: goesOn}
			t.landmark()
		}
		if t.advance(m) {
			t.keep(t.climbingFrame(halt))
		}
		if halt == nil {
			continue
		}
		if t.choicesUsed == len(t.request.Choices) {
			t.full = true
			return
		}
		t.choicesUsed++
		if t.request.Choices[halt.Choice] == Restart {
			return
		}
	}
}

func (t *narrator) firstAttempt(ctx context.Context, seed uint64) (moments []localsearch.Moment) {
	t.trace(ctx, seed, func(m localsearch.Moment) bool {
		if m.Attempt == 1 {
			m.Columns = slices.Clone(m.Columns)
			moments = append(moments, m)
		}
		return m.Attempt == 1
	})
	return moments
}

// climbingFrame adds the numbers on the squares, and says why the climb is stuck if halt is not nil.
func (t *narrator) climbingFrame(halt *stuck) Frame {
	f := t.frame()
	if f.Solution > 0 {
		return f
	}
	var least int
	f.PairsAfter, least = t.n.pairsAfterEachMove(f.Queens, t.now.Pairs)
	for s, left := range f.PairsAfter {
		if left == least && least <= t.now.Pairs && !slices.Contains(f.Queens, square(s)) {
			f.Marks.Best = append(f.Marks.Best, square(s))
		}
	}
	f.Stuck = halt
	switch {
	case halt == nil:
	case halt.CanSideways:
		f.Says += " Stuck: no move improves the board. A sideways move may lead to one that does."
	case least == t.now.Pairs:
		f.Says += " Stuck: no move improves the board, and the sideways moves are used up without finding one."
	default:
		f.Says += " Stuck: no move improves the board. Each makes it worse, so none goes sideways."
	}
	return f
}

// pairsAfterEachMove takes a queen for each row, and the pairs that they form. It also returns the fewest that a move leaves.
func (n grid) pairsAfterEachMove(queens []square, pairsNow int) (bySquare []int, least int) {
	least = int(n * n)
	for r, queen := range queens {
		without := pairsNow - len(n.attackers(queen, queens))
		for _, s := range n.squaresOf(row(r)) {
			left := without + len(n.attackers(s, queens))
			bySquare = append(bySquare, left)
			if s != queen {
				least = min(least, left)
			}
		}
	}
	return bySquare, least
}
