package play

import (
	"cmp"
	"context"
	"math"
	"net/url"

	"example.com/nqueens/cmd/nqueens/internal/play/film"
)

// reel returns some frames of a search.
func reel(ctx context.Context, query url.Values) (any, error) {
	p, positionErr := parsePosition(query)
	seed, seedErr := number(query, "seed", 0, math.MaxInt)
	from, fromErr := number(query, "from", 0, math.MaxInt)
	choices, choicesErr := film.ParseChoices(query.Get("choices"))
	if err := cmp.Or(positionErr, seedErr, fromErr, choicesErr); err != nil {
		return nil, err
	}
	return film.Shoot(ctx, film.Request{
		Method: query.Get("method"), Position: p.Puzzle, Seed: uint64(seed), Choices: choices, From: from, ToLandmark: query.Has("landmark"),
	})
}
