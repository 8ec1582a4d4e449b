package run

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A ledger is the work in some files of one count, apart and together.
type ledger struct {
	all   *tally.Tally
	files []source
}

type source struct {
	path string
	*tally.Tally
}

// gather reads at least one file, and takes no lock.
func gather(ctx context.Context, paths []string) (*ledger, error) {
	l := new(ledger)
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		part, err := tally.Load(path)
		if err != nil {
			return nil, checkpointError(err)
		}
		if err := l.add(path, part); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *ledger) add(path string, part *tally.Tally) error {
	if l.all == nil {
		l.all = tally.New(part.N, tally.Whole())
	}
	if part.N != l.all.N {
		return checkpointError(fmt.Errorf("%s: is for n = %d, but %s is for n = %d", path, part.N, l.files[0].path, l.all.N))
	}
	if err := l.all.Absorb(part); err != nil {
		return checkpointError(fmt.Errorf("%s: %w", path, err))
	}
	l.files = append(l.files, source{path, part})
	return nil
}

// lockOutput takes a file for all the work, and adds what is in it already.
func (l *ledger) lockOutput(ctx context.Context, path string, warn func(error)) (*tally.File, error) {
	file, earlier, err := lock(ctx, path, l.all.N, tally.Whole(), warn)
	if err != nil {
		return nil, err
	}
	if err := l.add(path, earlier); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// scales only weighs records, so it has no budget to keep.
func (l *ledger) scales() (*split.Counter, error) {
	return split.NewCounter(split.Config{N: l.all.N, Workers: 1, Memory: math.MaxInt64})
}

// filesWith returns those that give a record this subtotal.
func (l *ledger) filesWith(record grid.Record, subtotal *big.Int) (paths []string) {
	for _, file := range l.files {
		has := slices.ContainsFunc(file.Claims[record], func(c tally.Claim) bool { return c.Subtotal.Cmp(subtotal) == 0 })
		if has && !slices.Contains(paths, file.path) {
			paths = append(paths, file.path)
		}
	}
	return paths
}

func recordName(record grid.Record) string { return fmt.Sprint(record.Even, " ", record.Odd) }

func disputeError(path string, disputed []grid.Record) error {
	return checkpointError(fmt.Errorf("%s: %w on %d of its records, first on record %s", path, ErrDisputed, len(disputed), recordName(disputed[0])))
}

// shareOf is the share of some records' work that is in those for which in is true.
func shareOf(scales *split.Counter, records []grid.Record, in func(grid.Record) bool) (share evidence.Share) {
	var rest float64
	for _, record := range records {
		if in(record) {
			share.Records, share.Work = share.Records+1, share.Work+scales.Work(record)
		} else {
			rest += scales.Work(record)
		}
	}
	switch {
	case share.Records == len(records):
		share.Work = 1
	case share.Work > 0:
		share.Work /= share.Work + rest
	}
	return share
}

func hasClaim(t *tally.Tally) func(grid.Record) bool {
	return func(record grid.Record) bool { return t.Claims[record] != nil }
}
