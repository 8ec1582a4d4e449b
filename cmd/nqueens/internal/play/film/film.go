// Package film turns a search into frames for the page to show: one for each step, with a sentence that explains it.
//
// Nothing is kept between requests. The same request always gives the same film, so any part of it is made by running
// the search from its start, and passing over the steps before that part.
package film

import (
	"context"
	"errors"
	"slices"

	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/puzzle"
)

// Backtracking is the one method that is not randomised.
const Backtracking = "backtracking"

// Methods returns the names of all that can be watched.
func Methods() []string {
	names := []string{Backtracking}
	for _, method := range localsearch.Methods() {
		names = append(names, string(method))
	}
	return names
}

// A Request names a film, and the part of it that is wanted.
type Request struct {
	Method string
	// Position has up to 32 rows. Backtracking starts from it, and the other methods take only its size.
	Position *puzzle.Puzzle
	Seed     uint64
	// Choices has what the viewer chose at each place where hill climbing was stuck.
	Choices []Choice
	// From is the first step that is wanted, counting from 0.
	From int
	// ToLandmark moves From on to the next frame that is a solution, is stuck or is the last.
	ToLandmark bool
}

// A Reel is a part of a film.
type Reel struct {
	From   int     `json:"from"`
	Frames []Frame `json:"frames"`
	// OnPosition is true if the position's queens and blocks are on the board throughout.
	OnPosition bool `json:"onPosition"`
	// Plotted names what a frame's Level measures. It is empty if there is nothing to plot.
	Plotted string `json:"plotted"`
	// Earlier has the step and the level of some evenly spaced frames before the reel.
	Earlier [][2]int `json:"earlier,omitempty"`
}

// A Frame is the board after a step.
type Frame struct {
	Queens []square `json:"queens"`
	// Says explains the step. It leaves the names of squares and rows to the page: see [square] and [row].
	Says  string `json:"says"`
	Marks marks  `json:"marks"`
	// Arrow is empty, or has the two ends of a move or an attack.
	Arrow    []square  `json:"arrow,omitempty"`
	Counters []counter `json:"counters"`
	Level    int       `json:"level"`
	// PairsAfter has, by square, the attacking pairs that would be left if the queen of its row moved there.
	PairsAfter []int `json:"pairsAfter,omitempty"`
	// Solution numbers the different solutions from 1, and is 0 on any other board.
	Solution int `json:"solution,omitempty"`
	// Pause is true if a running film should stop here, because the next step would wipe the board.
	Pause bool   `json:"pause,omitempty"`
	Stuck *stuck `json:"stuck,omitempty"`
	Last  bool   `json:"last,omitempty"`
}

// marks are the squares that a sentence is about.
type marks struct {
	Moved    []square `json:"moved,omitempty"`
	Refused  []square `json:"refused,omitempty"`
	Attacker []square `json:"attacker,omitempty"`
	RunOut   []square `json:"run-out,omitempty"`
	Vacated  []square `json:"vacated,omitempty"`
	Best     []square `json:"best,omitempty"`
}

type counter struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
}

// Each reel repeats all the steps before it, so a film must end while that is still quick. The genetic method has
// such slow steps that the time of a request may run out first.
const (
	mostBacktrackingSteps = 100_000_000
	mostRandomisedSteps   = 1_000_000
)

// Shoot makes the reel that is asked for.
func Shoot(ctx context.Context, r Request) (Reel, error) {
	var c *camera
	switch {
	case r.Method == Backtracking:
		c = newCamera(r, mostBacktrackingSteps)
		backtrack(ctx, c, r.Position)
	case slices.Contains(Methods(), r.Method):
		c = newCamera(r, mostRandomisedSteps)
		newNarrator(c, r).search(ctx)
	default:
		return Reel{}, errors.New("there is no such method")
	}
	if ctx.Err() != nil {
		return Reel{}, errors.New("the search has gone on too long to show more of it")
	}
	if len(c.reel.Frames) == 0 {
		return Reel{}, errors.New("the search has no such step")
	}
	return c.reel, nil
}
