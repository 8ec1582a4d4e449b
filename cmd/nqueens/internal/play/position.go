package play

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

// The sizes of board that the page takes.
const (
	MinN = 4
	MaxN = 32
)

// A Position is a puzzle of such a size. In a URL a square is row × n + column, as in n=8&q=25.35&x=0.
type Position struct{ *puzzle.Puzzle }

// NewPosition fails if the page cannot show the puzzle.
func NewPosition(p *puzzle.Puzzle) (Position, error) {
	if p.N() < MinN || p.N() > MaxN {
		return Position{}, fmt.Errorf("the page takes n from %d to %d, not %d", MinN, MaxN, p.N())
	}
	return Position{p}, nil
}

func (p Position) query() string {
	query := "n=" + strconv.Itoa(p.N())
	for _, list := range []struct {
		start string
		has   func(row, col int) bool
	}{{"&q=", p.Given}, {"&x=", p.Blocked}} {
		for square := range p.N() * p.N() {
			if list.has(square/p.N(), square%p.N()) {
				query, list.start = query+list.start+strconv.Itoa(square), "."
			}
		}
	}
	return query
}

func number(query url.Values, key string, least, most int) (int, error) {
	value, err := strconv.Atoi(query.Get(key))
	if err != nil || value < least || value > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d", key, least, most)
	}
	return value, nil
}

func parsePosition(query url.Values) (Position, error) {
	n, err := number(query, "n", MinN, MaxN)
	if err != nil {
		return Position{}, err
	}
	p, _ := puzzle.New(n)
	for key, mark := range map[string]func(row, col int) error{"q": p.Place, "x": p.Block} {
		for text := range strings.FieldsFuncSeq(query.Get(key), func(r rune) bool { return r == '.' }) {
			if square, err := strconv.Atoi(text); err != nil || mark(square/n, square%n) != nil {
				return Position{}, fmt.Errorf("%s must be squares from 0 to %d, with dots between them", key, n*n-1)
			}
		}
	}
	return Position{p}, nil
}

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
		diagram := board.Diagram{Position: board.Position{N: p.N(), Queens: p.Queens()}, Marks: onlyBlocked(p)}
		err = board.WriteSVG(&text, []board.Diagram{diagram}, board.SVGOptions{Coordinates: true, Attack: true})
	}
	return file{"position.svg", "image/svg+xml", text.Bytes()}, err
}

// onlyBlocked has the queens drawn as the page does, and not as given ones.
type onlyBlocked struct{ *puzzle.Puzzle }

func (onlyBlocked) Given(_, _ int) bool { return false }
