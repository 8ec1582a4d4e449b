package ledger

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/par"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A Checkpoint is a file in which a count saves its work, and how often.
type Checkpoint struct {
	Path  string
	Every time.Duration
}

// read returns what the file holds, which is nothing if it does not exist yet or has no path.
func (c Checkpoint) read(n int, shard tally.Shard) (*tally.Tally, error) {
	if c.Path == "" {
		return tally.New(n, shard), nil
	}
	done, err := tally.Resume(c.Path, n, shard)
	if err != nil {
		return nil, checkpointError(err)
	}
	return done, nil
}

// save does nothing if the file is nil, as it is for a count that keeps no checkpoint.
func save(file *tally.File, text []byte) error {
	if file == nil {
		return nil
	}
	if err := file.Save(text); err != nil {
		return checkpointError(err)
	}
	return nil
}

// lock locks a file and only then reads it, since the last holder of the lock may have added to it.
func lock(ctx context.Context, path string, n int, shard tally.Shard, warn func(error)) (*tally.File, *tally.Tally, error) {
	file, err := tally.Lock(ctx, path)
	if err != nil {
		return nil, nil, cmp.Or(ctx.Err(), checkpointError(err))
	}
	done, err := tally.Resume(path, n, shard)
	if err != nil {
		return nil, nil, errors.Join(checkpointError(err), file.Close())
	}
	if file.Unlocked != nil {
		warn(checkpointError(file.Unlocked))
	}
	return file, done, nil
}

// A journal adds the subtotals of one run to a tally, and saves that in a file.
type journal struct {
	file      *tally.File
	every     time.Duration
	run       evidence.Run // the description of this run, which each save brings up to date
	cpuBefore time.Duration
	lastTry   time.Time

	mu    sync.Mutex
	tally *tally.Tally
}

func newJournal(file *tally.File, every time.Duration, done *tally.Tally, thisRun evidence.Run) *journal {
	return &journal{file: file, every: every, run: thisRun, cpuBefore: cpuTime(), tally: done}
}

// add takes a finished record. Several workers may call it at once.
func (j *journal) add(record grid.Record, subtotal *big.Int) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.tally.Add(record, subtotal, j.run.ID)
	return nil
}

// save writes the file even if no record is new, since the file also says how long the run has taken.
func (j *journal) save() error {
	j.lastTry = time.Now()
	j.run.WallTime, j.run.CPUTime = time.Since(j.run.Start), cpuTime()-j.cpuBefore
	j.mu.Lock()
	j.tally.Runs[j.run.ID] = j.run
	text := j.tally.Encode()
	j.mu.Unlock()
	return save(j.file, text)
}

// keep does some work, and saves the file before it, from time to time during it, and after it, however
// it ends. The work must call tick several times a second.
//
// If the first save fails, the work does not start. Later failures are warnings, as the next save may
// succeed. The exception is the last save of work that has succeeded: then keep returns that error, and
// unsaved is true.
func (j *journal) keep(s run.Settings, meter *par.Meter, work func(tick func()) error) (unsaved bool, err error) {
	if err := j.save(); err != nil {
		return false, err
	}
	stopped := work(func() {
		s.Progress(meter.Progress())
		if time.Since(j.lastTry) >= j.every {
			if err := j.save(); err != nil {
				s.Warn(err)
			}
		}
	})
	if err = j.save(); stopped == nil {
		return err != nil, err
	}
	if err != nil {
		s.Warn(err)
	}
	return false, stopped
}
