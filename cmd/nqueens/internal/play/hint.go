package play

import (
	"context"
	"errors"
	"math/big"
	"net/url"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
)

// A verdict says whether a position can be completed.
type verdict string

const (
	yes     verdict = "yes"
	no      verdict = "no"
	unknown verdict = "unknown"
)

// The counts of a hint are decimal strings, or one of these.
const (
	countUnknown = ""
	countSome    = "some"
)

type hint struct {
	Verdict verdict  `json:"verdict"`
	Total   string   `json:"total,omitempty"`
	Counts  []string `json:"counts,omitempty"` // by square
	Queens  []int    `json:"queens,omitempty"` // of a completion
}

func (s *Server) complete(ctx context.Context, p Position) (board.Board, verdict) {
	switch b, err := bitsolve.SolvePuzzle(ctx, p.Puzzle, bitsolve.SolveOptions{Threads: s.threads}); {
	case err == nil:
		return b, yes
	case errors.Is(err, bitsolve.ErrNoSolution):
		return nil, no
	}
	return nil, unknown
}

func (s *Server) finish(ctx context.Context, query url.Values) (any, error) {
	p, err := parsePosition(query)
	if err != nil {
		return nil, err
	}
	b, found := s.complete(ctx, p)
	h := hint{Verdict: found}
	for row, col := range b {
		h.Queens = append(h.Queens, row*len(b)+col)
	}
	return h, nil
}

// hint counts for half of its time. If that is not enough, it spends the rest on finding out which
// squares have any completion.
func (s *Server) hint(ctx context.Context, query url.Values) (any, error) {
	p, err := parsePosition(query)
	if err != nil {
		return nil, err
	}
	n := p.N()
	_, found := s.complete(ctx, p)
	h := hint{Verdict: found, Counts: make([]string, n*n)}
	if found == unknown {
		return h, nil
	}
	counting, cancel := context.WithTimeout(ctx, thinkingTime/2)
	defer cancel()
	if table, err := bitsolve.CountBySquare(counting, p.Puzzle, bitsolve.CountOptions{Threads: s.threads}); err == nil {
		total := new(big.Int)
		for square := range h.Counts {
			if h.Counts[square] = table[square/n][square%n].String(); square < n {
				total.Add(total, table[0][square])
			}
		}
		h.Total = total.String()
		return h, nil
	}
	for square := 0; square < n*n && ctx.Err() == nil; square++ {
		if h.Counts[square] != countUnknown {
			continue
		}
		with := Position{p.Clone()}
		_ = with.Place(square/n, square%n) // which is on the board
		b, found := s.complete(ctx, with)
		for row, col := range b {
			h.Counts[row*n+col] = countSome
		}
		if found == no {
			h.Counts[square] = "0"
		}
	}
	return h, nil
}
