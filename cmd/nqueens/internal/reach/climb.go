// Package reach finds how large a board fits in a given time. It times one task for ever larger n, and
// stops at the first size that does not finish, or that plainly would not. As that hardly tells two machines apart,
// it also gives them a score, and shows what their threads gain.
package reach

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/grade"
	"example.com/nqueens/cmd/nqueens/internal/progress"
	"example.com/nqueens/cmd/nqueens/internal/stream"
)

// Options says what to time.
type Options struct {
	Task   Task
	Budget time.Duration // for each size
	Misses int           // how many sizes may fail to finish before the climb ends
	// Count has the options of the task Count. The other tasks take only its Threads and Engine.
	Count bitsolve.CountOptions
}

// A Timing is one size that finished within the budget.
type Timing struct {
	N       int     `json:"n"`
	Count   string  `json:"count,omitempty"`
	Seconds float64 `json:"seconds"`
	Growth  float64 `json:"growth,omitempty"` // its time divided by that of the size before
}

// A Result says how far a climb came.
type Result struct {
	Largest         Timing  // the last size before the first that did not fit; its N is 0 if there is none
	NextN           int     // that first size, or 0 if the task takes none larger
	ForecastSeconds float64 // for NextN
	Missed          []int   // the sizes that were started and did not finish
	AlsoFit         []int   // the sizes that finished after one had been missed
}

// A size is not started if its forecast exceeds the budget by this factor.
const hopeless = 1.25

var errMissed = errors.New("the size did not finish within the budget")

// Climb times the task for one size after another, and calls finished for each that fits. It checks every
// count against the published one.
func Climb(ctx context.Context, env *stream.Env, opts Options, finished func(Timing) error) (result Result, err error) {
	task, budget := opts.task(), opts.Budget.Seconds()
	var history []Timing
	for n := 1; n <= task.maxN && len(result.Missed) <= opts.Misses; n = task.next(n) {
		noneMissed := result.Missed == nil
		if noneMissed {
			// Very short forecasts are unreliable, and trying such a size costs nothing.
			if result.NextN, result.ForecastSeconds = n, task.forecast(history, n); result.ForecastSeconds > max(hopeless*budget, 0.1) {
				break
			}
		}
		row, err := task.attempt(ctx, env, n, opts.Budget)
		switch {
		case errors.Is(err, bitsolve.ErrMemory) && n > 1:
			env.Notef("%v", err)
			return result, nil
		case errors.Is(err, errMissed):
			result.ForecastSeconds, result.Missed = max(result.ForecastSeconds, budget), append(result.Missed, n)
			continue
		case err != nil:
			return result, err
		}
		if noneMissed && result.Largest.Seconds >= reliableSeconds {
			row.Growth = row.Seconds / result.Largest.Seconds
		}
		if err := finished(row); err != nil {
			return result, err
		}
		if noneMissed {
			result, history = Result{Largest: row}, append(history, row)
		} else {
			result.AlsoFit = append(result.AlsoFit, n)
		}
	}
	return result, nil
}

// attempt runs the task for one size, and checks its count. It returns errMissed if that takes longer than the budget.
func (t task) attempt(ctx context.Context, env *stream.Env, n int, budget time.Duration) (Timing, error) {
	bar := progress.NewBar(env, fmt.Sprint("n = ", n))
	defer bar.Clear()
	limited, cancel := context.WithTimeout(ctx, budget)
	defer cancel()
	count, err := t.run(limited, n, bar)
	took := bar.Elapsed()
	row := Timing{N: n, Seconds: took.Seconds()}
	switch {
	case ctx.Err() != nil:
		return row, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded), err == nil && took > budget:
		return row, errMissed
	case err == nil && count != nil:
		row.Count = count.String()
		_, err = grade.AgainstPublished(n, false, count)
	}
	return row, err
}
