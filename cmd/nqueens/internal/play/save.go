package play

import (
	"bytes"
	"context"
	"net/url"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

func puzzleFile(_ context.Context, query url.Values) (any, error) {
	p, err := parsePosition(query)
	var text bytes.Buffer
	if err == nil && p.Write(&text, puzzle.LayoutGrid) != nil { // a queen is on a blocked square
		err = p.Write(&text, puzzle.LayoutParameters)
	}
	return file{"puzzle.txt", "text/plain; charset=utf-8", text.Bytes()}, err
}

func pictureFile(_ context.Context, query url.Values) (any, error) {
	p, err := parsePosition(query)
	var text bytes.Buffer
	if err == nil {
		diagram := board.Diagram{Position: board.Position{N: p.N(), Queens: p.Queens()}, Marks: pictureMarks{p}}
		err = board.WriteSVG(&text, []board.Diagram{diagram}, board.SVGOptions{Coordinates: true, Attack: true})
	}
	return file{"position.svg", "image/svg+xml", text.Bytes()}, err
}

// pictureMarks keeps the player's queens from being drawn as given ones.
type pictureMarks struct{ position }

func (m pictureMarks) Given(row, col int) bool { return m.given.Given(row, col) }
