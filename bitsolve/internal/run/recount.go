package run

import (
	"context"
	"fmt"
	"math/big"
	"sync"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Recount counts the records that some files dispute, and saves all their work and its own.
//
// It counts each under both tunings. Under one alone it could repeat a fault of the program
// that the wrong side had, and overrule the right one.
func (r *Runner) Recount(ctx context.Context, paths []string, output Checkpoint) (evidence.Summary, error) {
	l, err := gather(ctx, paths)
	if err != nil {
		return evidence.Summary{}, err
	}
	var counters [len(Tunings)]*split.Counter
	for tuning := range counters {
		tuned := *r
		tuned.Tuning = split.Tuning(tuning)
		if counters[tuning], err = tuned.NewCounter(l.all.N, nil); err != nil {
			return evidence.Summary{}, err
		}
	}
	file, err := l.lockOutput(ctx, output.Path, r.Warn)
	if err != nil {
		return evidence.Summary{}, err
	}
	defer file.Close()

	run := r.newRun(1)
	run.Tuning = tally.BothTunings
	j, disputed := newJournal(file, output.Every, l.all, run), l.all.Disputed()
	meter := NewMeter(0, sumOver(disputed, counters[split.Standard].Cost)+sumOver(disputed, counters[split.Alternative].Cost))
	if disputed == nil { // then there is no run to tell of
		if err = file.Save(l.all.Encode()); err != nil {
			err = checkpointError(err)
		}
	} else {
		_, err = r.keep(j, meter, func(tick func()) error { return countTwice(ctx, counters, disputed, meter, j, tick) })
	}
	if err != nil {
		return evidence.Summary{}, err
	}
	// A subtotal that only the recount found is in the output alone.
	found := tally.New(l.all.N, tally.Whole())
	for _, record := range disputed {
		for _, claim := range l.all.Claims[record] {
			if l.filesWith(record, claim.Subtotal) == nil {
				found.Add(record, claim.Subtotal, run.ID)
			}
		}
	}
	l.files = append(l.files, source{output.Path, found})
	return l.summary(counters[split.Standard]), nil
}

// countTwice goes strip by strip, so that a recount that is stopped loses little.
func countTwice(ctx context.Context, counters [len(Tunings)]*split.Counter, records []grid.Record, meter *Meter, j *journal, tick func()) error {
	for _, strip := range counters[split.Standard].InStrips(records) {
		var first sync.Map
		err := do(ctx, counters[split.Standard].Count(strip, meter.Add, func(record grid.Record, subtotal *big.Int) error {
			first.Store(record, subtotal)
			return nil
		}), tick)
		if err != nil {
			return err
		}
		err = do(ctx, counters[split.Alternative].Count(strip, meter.Add, func(record grid.Record, subtotal *big.Int) error {
			if standard, _ := first.Load(record); subtotal.Cmp(standard.(*big.Int)) != 0 {
				return fmt.Errorf("%w: record %s counts as %s under one tuning and %s under the other, so this machine or this program is at fault",
					ErrWrongCount, recordName(record), standard, subtotal)
			}
			return j.add(record, subtotal)
		}), tick)
		if err != nil {
			return err
		}
	}
	return nil
}
