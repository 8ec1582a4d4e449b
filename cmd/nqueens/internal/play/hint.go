package play

import (
	"context"
	"errors"
	"math/big"
	"net/url"
	"slices"
	"strconv"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/words"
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

// A hint shares out its time. What is left after these goes to the squares that the estimate has missed.
const (
	countingTime   = thinkingTime / 2
	estimatingTime = thinkingTime / 3
)

// An estimate stops early once its total and its shares are within this error, which suits shares of two figures.
const targetError = 0.02

type hint struct {
	Verdict  verdict   `json:"verdict"`
	Total    string    `json:"total,omitempty"`
	Counts   []string  `json:"counts,omitempty"`   // by square
	Estimate *estimate `json:"estimate,omitempty"` // only if there is no total
	Queens   []int     `json:"queens,omitempty"`   // of a completion
}

type estimate struct {
	Total      string    `json:"total"`
	Shares     []float64 `json:"shares"` // by square; 0 proves nothing
	ShareError string    `json:"shareError"`
}

func (s *Server) complete(ctx context.Context, p *puzzle.Puzzle) (board.Board, verdict) {
	switch b, err := bitsolve.SolvePuzzle(ctx, p, bitsolve.SolveOptions{Threads: s.threads}); {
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
	b, found := s.complete(ctx, p.Puzzle)
	h := hint{Verdict: found}
	for row, col := range b {
		h.Queens = append(h.Queens, row*len(b)+col)
	}
	return h, nil
}

// hint says as much about each square as its time allows: a count, an estimate, or whether it has any completion.
func (s *Server) hint(ctx context.Context, query url.Values) (any, error) {
	p, err := parsePosition(query)
	if err != nil {
		return nil, err
	}
	_, found := s.complete(ctx, p.Puzzle)
	h := &hint{Verdict: found, Counts: make([]string, p.N()*p.N())}
	if found == unknown {
		return h, nil
	}
	counting, cancel := context.WithTimeout(ctx, countingTime)
	defer cancel()
	if s.count(counting, p, h); h.Total != "" {
		return h, nil
	}
	estimating, cancel := context.WithTimeout(ctx, estimatingTime)
	defer cancel()
	s.estimate(estimating, p, h)
	s.trySquares(ctx, p, h)
	return h, nil
}

func (s *Server) count(ctx context.Context, p position, h *hint) {
	table, err := bitsolve.CountBySquare(ctx, p.Puzzle, bitsolve.CountOptions{Threads: s.threads})
	if err != nil {
		return
	}
	for square, count := range slices.Concat(table...) {
		h.Counts[square] = count.String()
	}
	total := new(big.Int)
	for _, count := range table[0] {
		total.Add(total, count)
	}
	h.Total = total.String()
}

func (s *Server) estimate(ctx context.Context, p position, h *hint) {
	// If the time runs out, this is the estimate so far, with a larger error.
	e, _ := montecarlo.CountPuzzle(ctx, p.Puzzle, montecarlo.CountOptions{BySquare: true, RelativeError: targetError, Threads: s.threads})
	if e.Shares == nil {
		return
	}
	shares := slices.Concat(e.Shares...)
	if e.RelativeError == 0 { // there were so few completions that it has counted them
		total, _ := e.Count.Float64()
		h.Total = e.Count.Text('f', 0)
		for square, share := range shares {
			h.Counts[square] = strconv.FormatFloat(share*total, 'f', 0, 64)
		}
		return
	}
	h.Estimate = &estimate{e.String(), shares, words.ErrorPercent(e.ShareError)}
	for square, share := range shares {
		if share > 0 { // only a completion that was found gives a square a share
			h.Counts[square] = countSome
		}
	}
}

// trySquares looks for a completion through each square of which nothing is known.
func (s *Server) trySquares(ctx context.Context, p position, h *hint) {
	n := p.N()
	for square := 0; square < n*n && ctx.Err() == nil; square++ {
		if h.Counts[square] != countUnknown {
			continue
		}
		with := p.Clone()
		_ = with.Place(square/n, square%n) // which is on the board
		b, found := s.complete(ctx, with)
		for row, col := range b {
			h.Counts[row*n+col] = countSome
		}
		if found == no {
			h.Counts[square] = "0"
		}
	}
}
