package ledger

import (
	"context"
	"fmt"
	"math/big"
	"sync"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/tally"
)

// countersByTuning has a counter of the same board for each tuning.
type countersByTuning [len(phase.TuningNames)]*split.Counter

// Recount counts again the records on which some files disagree. It saves all the work of those files,
// and its own, in output.
//
// It counts each record under both tunings. If the disagreement comes from a bug that only one tuning has,
// a recount under that tuning alone would side with the wrong subtotal.
func Recount(ctx context.Context, s run.Settings, paths []string, output Checkpoint) (evidence.Summary, error) {
	l, err := gather(ctx, paths)
	if err != nil {
		return evidence.Summary{}, err
	}
	var counters countersByTuning
	for tuning := range counters {
		tuned := s
		tuned.Tuning = phase.Tuning(tuning)
		if counters[tuning], err = run.NewCounter(tuned, l.all.N, nil); err != nil {
			return evidence.Summary{}, err
		}
	}
	file, err := l.lockOutput(ctx, output.Path, s.Warn)
	if err != nil {
		return evidence.Summary{}, err
	}
	defer file.Close()

	recount := describeRun(s, 1)
	recount.Tuning = tally.BothTunings
	j, disputed := newJournal(file, output.Every, l.all, recount), l.all.Disputed()
	meter := par.NewMeter(0, measure(counters[phase.Standard].Cost).sum(disputed)+measure(counters[phase.Alternative].Cost).sum(disputed))
	if disputed == nil { // nothing is counted, so the output does not list this run
		err = save(file, l.all.Encode())
	} else {
		_, err = j.keep(s, meter, func(tick func()) error { return countTwice(ctx, counters, disputed, meter, j, tick) })
	}
	if err != nil {
		return evidence.Summary{}, err
	}
	// The summary names the files behind each subtotal. For one that only the recount has found, that is the output.
	found, files := tally.New(l.all.N, tally.Whole()), l.filesByClaim(l.contested)
	for _, record := range disputed {
		for _, claim := range l.all.Claims[record] {
			if files[keyOf(record, claim.Subtotal)] == nil {
				found.Add(record, claim.Subtotal, recount.ID)
			}
		}
	}
	l.files = append(l.files, source{output.Path, found})
	return l.summary(workOf(l.all.N)), nil
}

// countTwice counts some records under each tuning, and gives the journal those on which the two agree. It
// finishes one strip under both before it starts the next, so that a recount that is stopped loses little.
func countTwice(ctx context.Context, counters countersByTuning, records []grid.Record, meter *par.Meter, j *journal, tick func()) error {
	for _, strip := range counters[phase.Standard].InStrips(records) {
		var first sync.Map
		err := counters[phase.Standard].Count(strip, meter.Add, func(record grid.Record, subtotal *big.Int) error {
			first.Store(record, subtotal)
			return nil
		}).Run(ctx, tick)
		if err != nil {
			return err
		}
		err = counters[phase.Alternative].Count(strip, meter.Add, func(record grid.Record, subtotal *big.Int) error {
			if standard, _ := first.Load(record); subtotal.Cmp(standard.(*big.Int)) != 0 {
				return fmt.Errorf("%w: record %s counts as %s under one tuning and %s under the other, so this machine or this program is at fault",
					run.ErrWrongCount, recordName(record), standard, subtotal)
			}
			return j.add(record, subtotal)
		}).Run(ctx, tick)
		if err != nil {
			return err
		}
	}
	return nil
}
