package ledger

import (
	"context"
	"fmt"
	"slices"

	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Skip names the files whose work a count leaves out: all that the files Held hold, and all that the files
// Confirmed confirm between them.
//
// What is left out is not copied, and leaves no mark. So a checkpoint holds only what its own runs counted, and
// can never seem to confirm the files that were skipped.
type Skip struct{ Held, Confirmed []string }

// skipped is the work in the files of a Skip.
type skipped struct{ held, confirmed *ledger }

func (s Skip) read(ctx context.Context, n int) (skipped, error) {
	held, err := gatherFor(ctx, n, s.Held)
	if err != nil {
		return skipped{}, err
	}
	confirmed, err := gatherFor(ctx, n, s.Confirmed)
	return skipped{held, confirmed}, err
}

// gatherFor is like gather for any number of files, which must be for n.
func gatherFor(ctx context.Context, n int, paths []string) (*ledger, error) {
	if len(paths) == 0 {
		return &ledger{all: tally.New(n, tally.Whole())}, nil
	}
	l, err := gather(ctx, paths)
	if err == nil && l.all.N != n {
		return nil, checkpointError(tally.OtherSizeError(paths[0], l.all.N, n))
	}
	return l, err
}

func (s skipped) leavesOut(record grid.Record) bool {
	return s.held.all.Has(record) || s.confirmed.all.Confirmed(record)
}

// agreeingWith returns a ledger of the skipped files and some more. If a dispute is open, it returns both that
// ledger and an error.
func (s skipped) agreeingWith(more ...source) (*ledger, error) {
	l := &ledger{all: tally.New(s.held.all.N, tally.Whole())}
	for _, file := range slices.Concat(s.held.files, s.confirmed.files, more) {
		if err := l.add(file.path, file.Tally); err != nil {
			return nil, err
		}
	}
	return l, conflictError(l.disputes())
}

// warnIfUnconfirmed is for a second count that is saved where the first was. A count never repeats a record of its own
// checkpoint, so it would otherwise seem to have confirmed those. The ledger has the skipped files and that checkpoint.
func (s skipped) warnIfUnconfirmed(settings run.Settings, l *ledger, own source) {
	if s.confirmed.files == nil {
		return
	}
	if once := slices.DeleteFunc(own.Counted(), l.countedTwice); len(once) > 0 {
		settings.Warn(checkpointError(fmt.Errorf("%s: %d of its records were counted only once; their second count needs another file", own.path, len(once))))
	}
}
