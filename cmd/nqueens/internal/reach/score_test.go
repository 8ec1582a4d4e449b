package reach

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"example.com/nqueens/bitsolve"
)

func TestThePassIsRightOnEveryKernel(t *testing.T) {
	for _, kernel := range bitsolve.Kernels() {
		if testing.Short() && kernel != bitsolve.Kernel() {
			continue
		}
		if err := countPass(t.Context(), kernel); err != nil {
			t.Errorf("%s: %v", kernel, err)
		}
	}
}

func TestAWrongSubtotalGivesNoScore(t *testing.T) {
	right := passRecords
	defer func() { passRecords = right }()
	passRecords[0].subtotal = "1"
	if _, err := MeasureScore(t.Context(), bitsolve.CountOptions{Threads: 1}, time.Hour); !errors.Is(err, bitsolve.ErrWrongCount) {
		t.Error(err)
	}
}

// replayScore takes the score of so many cores on a simulated clock, on which each pass lasts as long as next says.
func replayScore(t *testing.T, cores int, next func() time.Duration) (score Score, err error) {
	synctest.Test(t, func(t *testing.T) {
		var lock sync.Mutex
		duration := ScoreTime(time.Minute)
		ctx, cancel := context.WithTimeout(t.Context(), duration)
		defer cancel()
		began := time.Now()
		score, err = scoreOf(ctx, cores, func(ctx context.Context) error {
			lock.Lock()
			took := next()
			lock.Unlock()
			select {
			case <-time.After(took):
			case <-ctx.Done():
			}
			return ctx.Err()
		})
		if time.Since(began) != duration {
			t.Errorf("the score took %v of simulated time, not %v", time.Since(began), duration)
		}
	})
	return score, err
}

func TestTheReplayedScoreGrowsWithTheCores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, cores := range threadCounts(192) {
		score, err := replayScore(t, cores, func() time.Duration {
			if random.IntN(20) == 0 {
				return time.Second / 2 // a disturbance
			}
			return time.Duration(98+random.IntN(5)) * time.Millisecond
		})
		if perCore := score.Points / cores; err != nil || perCore < 930 || perCore > 1030 || score.Threads != cores || score.Seconds != ScoreTime(time.Minute).Seconds() {
			t.Errorf("%d cores: %+v, %v", cores, score, err)
		}
	}
}

func TestThreadsThatTakeTurnsOnAFastCoreDoNotBothGetItsRate(t *testing.T) {
	const ms = time.Millisecond
	if got := bestRate([]timeline{{100 * ms, 200 * ms, 400 * ms}, {200 * ms, 300 * ms, 400 * ms}}); got != 15 {
		t.Errorf("%v passes a second", got)
	}
}

func TestNoScoreIsMadeUp(t *testing.T) {
	if score, err := replayScore(t, 2, func() time.Duration { return time.Minute }); !errors.Is(err, ErrNoScore) {
		t.Errorf("with no pass finished: %+v, %v", score, err)
	}
	if score, err := MeasureScore(t.Context(), bitsolve.CountOptions{Memory: passMemory - 1}, time.Hour); !errors.Is(err, ErrNoScore) {
		t.Errorf("with too little memory: %+v, %v", score, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if score, err := MeasureScore(ctx, bitsolve.CountOptions{}, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("after a signal: %+v, %v", score, err)
	}
}

func TestTheScoreKeepsToItsShareOfTheBudget(t *testing.T) {
	for budget := time.Millisecond; budget < 100*time.Hour; budget *= 3 {
		if took := ScoreTime(budget); took >= max(budget/4, time.Second) || took < time.Second/2 {
			t.Errorf("%v of %v", took, budget)
		}
	}
}

// BenchmarkScore takes the score as reach does, without the climb. Use -count for its spread, and -cpu for its growth.
func BenchmarkScore(b *testing.B) {
	for _, budget := range []time.Duration{4 * time.Second, time.Minute} {
		b.Run(fmt.Sprint("budget=", budget), func(b *testing.B) {
			for b.Loop() {
				score, err := MeasureScore(b.Context(), bitsolve.CountOptions{}, ScoreTime(budget))
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(score.Points), "points")
			}
		})
	}
}
