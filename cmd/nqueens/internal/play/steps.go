package play

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/url"
	"slices"

	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/reference"
)

const (
	backtracking = "backtracking"
	reelFrames   = 1024
	// A reel is made by running the search from its start, so a film must end somewhere.
	lastFrame = 512 * reelFrames
)

func methodNames() []string {
	names := []string{backtracking}
	for _, method := range localsearch.Methods() {
		names = append(names, string(method))
	}
	return names
}

type frame struct {
	Columns  []int     `json:"columns"`
	Moved    int       `json:"moved"` // the last row that has changed, or -1
	Counters []counter `json:"counters"`
}

type counter struct {
	Name  string `json:"name"`
	Value uint64 `json:"value"`
}

// A reel is some frames of a search.
type reel struct {
	Frames []frame `json:"frames"`
	Ending string  `json:"ending"` // empty unless these are the last

	toSkip int
	before []int
}

// add reports whether there is room for more. It calls counters only for a frame that it keeps.
func (r *reel) add(columns []int, counters func() []counter) bool {
	if len(r.Frames) == reelFrames {
		return false
	}
	if r.toSkip--; r.toSkip < 0 {
		moved := len(columns) - 1
		for moved >= 0 && moved < len(r.before) && columns[moved] == r.before[moved] {
			moved--
		}
		r.Frames = append(r.Frames, frame{append([]int{}, columns...), moved, counters()})
	}
	r.before = append(r.before[:0], columns...)
	return true
}

var errReelFull = errors.New("the reel is full")

func steps(ctx context.Context, query url.Values) (any, error) {
	n, sizeErr := number(query, "n", MinN, MaxN)
	seed, seedErr := number(query, "seed", 0, math.MaxInt)
	from, fromErr := number(query, "from", 0, lastFrame)
	method := query.Get("method")
	if err := cmp.Or(sizeErr, seedErr, fromErr); err != nil {
		return nil, err
	} else if !slices.Contains(methodNames(), method) {
		return nil, errors.New("there is no such method")
	}
	r := &reel{Frames: []frame{}, toSkip: from}
	var err error
	if method == backtracking {
		err = r.backtrack(ctx, n)
	} else {
		err = r.search(ctx, n, localsearch.Options{Method: localsearch.Method(method), Seed: uint64(seed)})
	}
	switch {
	case err == nil:
		r.Ending = "Solved: no queen attacks another."
	case !errors.Is(err, errReelFull):
		return nil, errors.New("the search has gone on too long to show more of it")
	case from+reelFrames >= lastFrame:
		r.Ending = "The search goes on, but the film ends here."
	}
	return r, nil
}

// backtrack runs the program of "nqueens place".
func (r *reel) backtrack(ctx context.Context, n int) (err error) {
	var solver *reference.Solver
	var standing int
	counters := func() []counter {
		var all reference.RowWork
		for _, row := range solver.Work() {
			all.Placements, all.Checks = all.Placements+row.Placements, all.Checks+row.Checks
		}
		return []counter{{"placements", all.Placements}, {"taken back", all.Placements - uint64(standing)}, {"safety checks", all.Checks}}
	}
	solver, err = reference.New(reference.Options{N: n, FirstOnly: true, Safety: reference.ThreeVectors, OnPlacement: func(columns []int) error {
		// A queen may come back to the square that she had before her row was emptied.
		r.before, standing = r.before[:min(len(r.before), len(columns)-1)], len(columns)
		if !r.add(columns, counters) {
			return errReelFull
		}
		return nil
	}})
	if err == nil {
		_, err = solver.Place(ctx, n)
	}
	return err
}

// search runs the attempts of "nqueens trials" until one succeeds.
func (r *reel) search(ctx context.Context, n int, options localsearch.Options) error {
	room := true
	err := localsearch.Trace(ctx, n, options, func(m localsearch.Moment) bool {
		room = r.add(m.Columns, func() []counter {
			return []counter{{"attempt", uint64(m.Attempt)}, {"steps", uint64(m.Steps)}, {"attacking pairs", uint64(m.Pairs)}}
		})
		return room
	})
	if !room {
		return errReelFull
	}
	return err
}
