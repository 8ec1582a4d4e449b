// Package ledger does everything that involves the checkpoint files of a long count.
//
// Count counts what a file lacks, and a journal saves the subtotals as they come in. Merge, ReadStatus,
// Recount and Audit each start by reading some files into a ledger, which knows both the sum of their
// work and which file says what. Package tally reads and writes the files themselves.
//
// A count on rented machines leaves thousands of runs and files. So nothing here may walk all the
// records once for each run, each file or each dispute.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Package bitsolve exports these errors under the same names, and documents them.
var (
	ErrCheckpoint = errors.New("checkpoint")
	ErrDisputed   = errors.New("subtotals disagree")
)

func checkpointError(err error) error { return fmt.Errorf("%w %w", ErrCheckpoint, err) }

// A ledger is the work in some files of one count: that of each file, and all of it united.
type ledger struct {
	all   *tally.Tally
	files []source
}

type source struct {
	path string
	*tally.Tally
}

// gather reads one or more files. It takes no lock, so their counts may still be running.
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

// A RefusedFile is one that gatherSome left out, and the reason.
type RefusedFile struct {
	Path string
	Err  error
}

// gatherSome is like gather, but goes on past the files that it refuses. It takes those for the n that most are for.
func gatherSome(ctx context.Context, paths []string) (l *ledger, refused []RefusedFile, err error) {
	parts, errs := make([]*tally.Tally, len(paths)), make([]error, len(paths))
	n, filesFor := 0, map[int]int{}
	for i, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		if parts[i], errs[i] = tally.Load(path); errs[i] == nil {
			if filesFor[parts[i].N]++; filesFor[parts[i].N] > filesFor[n] {
				n = parts[i].N
			}
		}
	}
	l = new(ledger)
	for i, path := range paths {
		switch {
		case errs[i] != nil:
			errs[i] = checkpointError(errs[i])
		case parts[i].N != n:
			errs[i] = checkpointError(tally.OtherSizeError(path, parts[i].N, n))
		default:
			errs[i] = l.add(path, parts[i])
		}
		if errs[i] != nil {
			refused = append(refused, RefusedFile{path, errs[i]})
		}
	}
	return l, refused, nil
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

// lockOutput locks the file that is to receive all the work. Whatever that file holds already joins the
// ledger, so that saving loses none of it.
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

// shards returns the records of each shard that some file is for. Many files may be for the same one.
func (l *ledger) shards() map[tally.Shard][]grid.Record {
	shards := map[tally.Shard][]grid.Record{}
	for _, file := range l.files {
		if _, known := shards[file.Shard]; !known {
			shards[file.Shard] = file.Shard.Records(file.N)
		}
	}
	return shards
}

// A claimKey names one subtotal of one record.
type claimKey struct {
	record   grid.Record
	subtotal string
}

func keyOf(record grid.Record, subtotal *big.Int) claimKey {
	return claimKey{record, subtotal.String()}
}

// filesByClaim returns, for each claim about the wanted records, the files that make it.
func (l *ledger) filesByClaim(wanted func(grid.Record) bool) map[claimKey][]string {
	type listing struct {
		claimKey
		path string
	}
	paths, listed := map[claimKey][]string{}, map[listing]bool{} // a file may have been named twice
	for _, file := range l.files {
		for record, claims := range file.Claims {
			if !wanted(record) {
				continue
			}
			for _, claim := range claims {
				if key := keyOf(record, claim.Subtotal); !listed[listing{key, file.path}] {
					paths[key], listed[listing{key, file.path}] = append(paths[key], file.path), true
				}
			}
		}
	}
	return paths
}

// contested reports whether the files give a record more than one subtotal, settled or not.
func (l *ledger) contested(record grid.Record) bool { return len(l.all.Claims[record]) > 1 }

func recordName(record grid.Record) string { return fmt.Sprint(record.Even, " ", record.Odd) }
