package tally

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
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
// fails only if another process holds the lock, if the lock file cannot be opened, or if the checkpoint could
// not be saved anyway.
func Lock(ctx context.Context, path string) (*File, error) { return lockBy(ctx, path, acquire) }

// lockBy is Lock with another way to acquire, by which tests stand in for network file systems.
func lockBy(ctx context.Context, path string, acquire func(context.Context, string, lockMode) (*flock.Flock, error)) (*File, error) {
	f := &File{path: followLinks(path)}
	try := func(mode lockMode) (err error) {
		f.lock, err = acquire(ctx, hiddenBeside(f.path, "lock"), mode)
		return err
	}
	err := try(writable)
	if cannotOpen(err) && errors.Is(err, fs.ErrPermission) {
		// The lock file may be another user's. A local file system locks it for a reader just as well. NFS
		// gives a reader only a shared lock, which at least shows whether the other user is counting.
		if err = try(readOnly); errors.Is(err, syscall.EBADF) && errors.Is(try(shared), errInUse) {
			err = errInUse
		}
	}
	if errors.Is(err, syscall.EACCES) && !cannotOpen(err) {
		// CIFS says this of a lock that is held. But so may a system that forbids all locks, and only a file
		// that nobody else knows can tell the two apart.
		fresh := f.temporaryName()
		if lock, freshErr := acquire(ctx, fresh, writable); freshErr == nil {
			_, err = lock.Close(), errInUse
		}
		_ = os.Remove(fresh)
	}
	switch {
	case err == nil:
		return f, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errInUse):
		return nil, fmt.Errorf("%s: %w", path, errInUse)
	case cannotOpen(err):
		// Locks may well work here, and another user may hold this one.
		return nil, fmt.Errorf("%s: cannot be written: %w", path, err)
	}
	if err := f.trySaving(); err != nil {
		_ = f.Close()
		return nil, fmt.Errorf("%s: cannot be written: %w", path, err)
	}
	f.Unlocked = fmt.Errorf("%s: going on without a lock, which this file system refuses (%w); let only one process write it", path, err)
	return f, nil
}

var errInUse = errors.New("in use by another process")

// cannotOpen reports whether acquire failed to open the lock file, and so never tried to lock it.
func cannotOpen(err error) bool {
	failed, ok := errors.AsType[*fs.PathError](err)
	return ok && failed.Op == "open"
}

// A lockMode says how a lock file is opened and locked.
type lockMode int

const (
	writable lockMode = iota // an exclusive lock on a file that is open for writing, as NFS demands
	readOnly                 // an exclusive lock on a file that is open for reading
	shared                   // a shared lock on a file that is open for reading
)

// acquire opens a lock file and locks it. If another process holds it, the error is errInUse.
func acquire(ctx context.Context, path string, mode lockMode) (*flock.Flock, error) {
	// A killed process holds its lock until its memory is freed, and whoever killed
	// it may already have started the next one. So wait a little.
	const patience, retry = 2 * time.Second, 20 * time.Millisecond
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	access, try := os.O_RDONLY, (*flock.Flock).TryLockContext
	switch mode {
	case writable:
		access = os.O_RDWR
	case shared:
		try = (*flock.Flock).TryRLockContext
	case readOnly:
	}
	lock := flock.New(path, flock.SetFlag(access|os.O_CREATE), flock.SetPermissions(0o666))
	_, err := try(lock, waiting, retry)
	if errors.Is(err, context.DeadlineExceeded) {
		err = errInUse
	}
	return lock, err
}

// Close releases the lock.
func (f *File) Close() error { return f.lock.Close() }
