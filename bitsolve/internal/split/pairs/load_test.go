package pairs

import (
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// Loads rule pairs out only where nearly every long diagonal is taken.
func TestLoadsRuleOutNoPairThatFits(t *testing.T) {
	eachWorkspace(t, func(t *testing.T, w *Workspace, random *rand.Rand) {
		// Lines far apart, as so many queens need: all but some central ones.
		outer := func(width, size, sets int) (found []grid.Set) {
			for _, set := range someSets(random, width, size, 1<<width) {
				if ends := grid.Set(7) | grid.Set(7).Reversed(width); set&ends == ends && len(found) < sets {
					found = append(found, set)
				}
			}
			return found
		}
		for n := grid.Side(25); n <= 26; n++ {
			p := problem{n: n, colour: grid.Parity(n / 2 % 2), sieve: true}
			p.pool, p.laneColumns = outer(n.Width(grid.Even), 7, 1), outer(n.Width(p.colour), 7, 2)
			p.rows, p.stream = outer(n.Width(grid.Odd), 9, 1)[0], outer(n.Width(1-p.colour), 9, 1)
			if fits := p.check(t, w, 1, 1); fits == 0 {
				t.Errorf("n = %d: no pair fits, so the test shows nothing", n)
			}
		}
	})
}

func TestAStreamedLoadIsThatOfItsDiagonals(t *testing.T) {
	for _, n := range []grid.Side{19, 20} {
		for colour := range grid.Parity(2) {
			b, w := NewSubBoard(n, grid.Odd, 1-colour, nil), new(Workspace)
			c, g := NewColour(NewSubBoard(n, grid.Even, colour, nil), b, 9, true), newGauge(b, 16, []int{9})
			w.streamed.reset(c, 0x1ff)
			w.piled.loads.fill(g, w.streamed.tabled)
			placements := list(w.streamLister(c), w.path[0].Placements, 0x1ff)
			w.lister.prepare(b, w.streamed.rows, diagonalCodes(b, w.streamed.rows))
			for i, diagonals := range list(&w.lister, w.diagonals, 0x1ff) {
				if got, want := w.piled.loads.of(placements[i]), min(g.capacity-g.room([]lane{{diagonals: diagonals}}), maxLoad); got != want {
					t.Fatalf("n = %d: the load of %b is %d, want %d", n, diagonals, got, want)
				}
			}
		}
	}
}

func TestGatheringKeepsEveryPlacementThatThereIsRoomFor(t *testing.T) {
	b, w := NewSubBoard(20, grid.Odd, grid.Odd, nil), new(Workspace)
	lanes := &Lanes{colour: NewColour(NewSubBoard(20, grid.Even, grid.Even, nil), b, 9, true), gauge: newGauge(b, 18, nil)}
	if err := w.listStream(t.Context(), lanes, Stream{Rows: 0x3ef, Columns: []grid.Set{0x3df}}); err != nil {
		t.Fatal(err)
	}
	within := func(placements []kernel.Placement, room int) (found int) {
		for _, p := range placements {
			if w.piled.loads.of(p) <= room {
				found++
			}
		}
		return found
	}
	all, gathered := w.path[0].Placements, &w.path[1]
	for room := -loadStep; room <= maxLoad+loadStep; room++ {
		w.piled.gather(gathered, 0, room)
		if within(gathered.Placements, room) != within(all, room) || len(gathered.Placements) > within(all, room+loadStep) {
			t.Fatalf("room %d: gathered %d, where %d fit", room, len(gathered.Placements), within(all, room))
		}
	}
}
