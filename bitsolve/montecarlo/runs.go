package montecarlo

import (
	"context"
	"encoding/binary"
	"iter"
	"math/rand/v2"

	"example.com/nqueens/bitsolve/internal/guided"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/remainder"
)

// A series is an endless supply of independent runs on one board. Each has random numbers of its own, which depend
// on the seed, the size, its purpose and its number, and so not on who makes it.
type series struct {
	open    *remainder.Remainder
	board   *guided.Board
	runners []*guided.Runner // one for each worker, made at its first task
	seed    uint64
}

// A purpose keeps apart the random numbers of the steps of one call.
type purpose uint64

const (
	forPilot purpose = iota
	forCount
	forSample
	forCensus
	forLooseCensus
)

func newSeries(ctx context.Context, open *remainder.Remainder, counted, workers int, seed uint64) (*series, error) {
	board, err := guided.NewBoard(ctx, open, counted)
	return &series{open, board, make([]*guided.Runner, workers), seed}, err
}

func newRandom(seed uint64, n int, why purpose, number int) *rand.Rand {
	var key [32]byte
	for i, part := range [...]uint64{seed, uint64(n), uint64(why), uint64(number)} {
		binary.LittleEndian.PutUint64(key[8*i:], part)
	}
	return rand.New(rand.NewChaCha8(key))
}

// A run has just ended.
type run struct {
	log    float64        // of its estimate; −∞ if it found no solution
	runner *guided.Runner // which can tell its solution
	random *rand.Rand
}

// squares is the number of open ones, to which the time of a run is roughly in proportion.
func (s *series) squares() int { return len(s.open.Rows) * len(s.open.Cols) }

// eachRun yields, in order, what the workers make of each run. It ends only with the error of the context.
func eachRun[T any](ctx context.Context, s *series, why purpose, use func(run) T) iter.Seq2[T, error] {
	const squaresPerTask = 30_000 // a millisecond or two
	runsPerTask := 1 + squaresPerTask/s.squares()
	tasks := par.InOrder(ctx, len(s.runners), func(ctx context.Context, worker, task int) ([]T, error) {
		if s.runners[worker] == nil {
			s.runners[worker] = s.board.NewRunner()
		}
		results := make([]T, runsPerTask)
		for i := range results {
			random := newRandom(s.seed, len(s.open.Given), why, task*runsPerTask+i)
			log, err := s.runners[worker].Run(ctx, random)
			if err != nil {
				return nil, err
			}
			results[i] = use(run{log, s.runners[worker], random})
		}
		return results, nil
	})
	return flatten(tasks)
}

// flatten yields the results of tasks one by one, up to the first error.
func flatten[T any](tasks iter.Seq2[[]T, error]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for results, err := range tasks {
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, result := range results {
				if !yield(result, nil) {
					return
				}
			}
		}
	}
}
