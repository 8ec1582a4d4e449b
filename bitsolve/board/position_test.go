package board_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
)

// sees walks from one square towards the other.
func sees(p board.Position, from, to board.Square) bool {
	down, right := to.Row-from.Row, to.Col-from.Col
	steps := max(down, -down, right, -right)
	if steps == 0 || down%steps != 0 || right%steps != 0 {
		return false
	}
	for i := 1; i < steps; i++ {
		if slices.Contains(p.Pawns, board.Square{Row: from.Row + i*down/steps, Col: from.Col + i*right/steps}) {
			return false
		}
	}
	return true
}

func TestAPositionHasAnAttackJustIfOneQueenSeesAnother(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		p := board.Position{N: 5}
		for i, square := range random.Perm(25)[:3+random.IntN(12)] {
			pieces := &p.Pawns
			if i < 3 {
				pieces = &p.Queens
			}
			*pieces = append(*pieces, board.Square{Row: square / 5, Col: square % 5})
		}
		want := sees(p, p.Queens[0], p.Queens[1]) || sees(p, p.Queens[0], p.Queens[2]) || sees(p, p.Queens[1], p.Queens[2])
		err := p.Verify()
		if _, got := errors.AsType[*board.AttackError](err); got != want || err == nil {
			t.Fatalf("%v for\n%v", err, p)
		}
	}
}

func TestDiagramsShowWhatIsAskedFor(t *testing.T) {
	draw := func(b board.Board, opts board.SVGOptions) []byte {
		var text bytes.Buffer
		if err := board.WriteSVG(&text, []board.Diagram{{Position: b.Position()}}, opts); err != nil {
			t.Fatal(err)
		} else if err := xml.Unmarshal(text.Bytes(), new(struct{})); err != nil {
			t.Fatal(err)
		}
		return text.Bytes()
	}
	right, wrong := board.Board{1, 3, 0, 2}, board.Board{1, 3, 2, 0}
	if marked := (board.SVGOptions{Attack: true}); !bytes.Equal(draw(right, marked), draw(right, board.SVGOptions{})) || bytes.Equal(draw(wrong, marked), draw(wrong, board.SVGOptions{})) {
		t.Error("an attack must be marked on the wrong board, and only there")
	}
	if numbered := draw(right, board.SVGOptions{Coordinates: true}); bytes.Count(numbered, []byte(">3</text>")) != 2 {
		t.Errorf("the last row and column lack their numbers:\n%s", numbered)
	}
}
