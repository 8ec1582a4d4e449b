package tally

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// A File is a checkpoint file that this process may write.
type File struct {
	path string
	lock *flock.Flock
	// Unlocked is nil if this process holds the lock. Otherwise it says why the lock could not be had, in
	// which case nothing keeps another process from writing the file too.
	Unlocked error
}

// Lock takes a checkpoint file, which need not exist. Saving replaces the file,
// so the lock is on a hidden one beside it. The lock ends with the process.
//
// Network file systems refuse locks with all manner of errors, and that must not stop a count. So Lock
// fails only if another process holds the lock, or if the file could not be saved anyway.
func Lock(ctx context.Context, path string) (*File, error) {
	target := followLinks(path)
	// NFS gives an exclusive lock only on a file that is open for writing.
	lock, err := acquire(ctx, hiddenBeside(target, "lock"), os.O_RDWR)
	if errors.Is(err, fs.ErrPermission) {
		// The lock file may be another user's. A local file system locks it for a reader just as well.
		lock, err = acquire(ctx, lock.Path(), os.O_RDONLY)
	}
	f := &File{path: target, lock: lock}
	switch {
	case err == nil:
		return f, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%s: in use by another process", path)
	}
	if err := f.trySaving(); err != nil {
		return nil, fmt.Errorf("%s: cannot be written: %w", path, err)
	}
	f.Unlocked = fmt.Errorf("%s: going on without a lock, which this file system refuses (%w); let only one process write it", path, err)
	return f, nil
}

// acquire opens a lock file and locks it. If another process holds it, the error is context.DeadlineExceeded.
func acquire(ctx context.Context, path string, access int) (*flock.Flock, error) {
	// A killed process holds its lock until its memory is freed, and whoever killed
	// it may already have started the next one. So wait a little.
	const patience, retry = 2 * time.Second, 20 * time.Millisecond
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock := flock.New(path, flock.SetFlag(access|os.O_CREATE), flock.SetPermissions(0o666))
	_, err := lock.TryLockContext(waiting, retry)
	return lock, err
}

// Close releases the lock.
func (f *File) Close() error { return f.lock.Close() }
