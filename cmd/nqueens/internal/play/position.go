package play

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/puzzle"
)

// The sizes of board that the page takes.
const (
	MinN = 4
	MaxN = 32
)

// In a URL a square is row × n + column, as in n=8&gq=3&gx=60&q=25.35&x=0. The key q has the player's queens and x the
// player's blocks. With this in front they have the puzzle's, which the player cannot take back.
const givenPrefix = "g"

// A position is a board of the page.
type position struct {
	*puzzle.Puzzle // all queens and blocks
	given          *puzzle.Puzzle
}

// queryOf puts a prefix before the keys of the queens and the blocks.
func queryOf(p *puzzle.Puzzle, prefix string) string {
	query := "n=" + strconv.Itoa(p.N())
	for _, list := range []struct {
		start string
		has   func(row, col int) bool
	}{{"&" + prefix + "q=", p.Given}, {"&" + prefix + "x=", p.Blocked}} {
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

func parsePosition(query url.Values) (position, error) {
	n, err := number(query, "n", MinN, MaxN)
	if err != nil {
		return position{}, err
	}
	given, _ := puzzle.New(n)
	if err := addSquares(given, query, givenPrefix); err != nil {
		return position{}, err
	}
	p := position{given.Clone(), given}
	return p, addSquares(p.Puzzle, query, "")
}

func addSquares(p *puzzle.Puzzle, query url.Values, prefix string) error {
	n := p.N()
	for key, mark := range map[string]func(row, col int) error{prefix + "q": p.Place, prefix + "x": p.Block} {
		for text := range strings.FieldsFuncSeq(query.Get(key), func(r rune) bool { return r == '.' }) {
			if square, err := strconv.Atoi(text); err != nil || mark(square/n, square%n) != nil {
				return fmt.Errorf("%s must be squares from 0 to %d, with dots between them", key, n*n-1)
			}
		}
	}
	return nil
}
