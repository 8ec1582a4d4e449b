package tally

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// maxFileSize is over twice the largest checkpoint, that of n = 31.
const maxFileSize = 64 << 20

// Load reads a checkpoint file. It needs no lock: a file is only ever replaced whole.
func Load(path string) (*Tally, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: not a checkpoint: not a regular file", path)
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("%s: not a checkpoint: larger than %d MiB", path, maxFileSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return t, nil
}

// Resume is Load for a file that must be of this n and shard, or not exist yet.
func Resume(path string, n int, shard Shard) (*Tally, error) {
	switch t, err := Load(path); {
	case errors.Is(err, fs.ErrNotExist):
		return New(n, shard), nil
	case err != nil:
		return nil, err
	case t.N != n:
		return nil, fmt.Errorf("%s: a checkpoint for n = %d, not %d", path, t.N, n)
	case t.Shard != shard:
		return nil, fmt.Errorf("%s: a checkpoint for shard %s, not %s", path, t.Shard, shard)
	default:
		return t, nil
	}
}

// A File is a checkpoint file that this process alone may write.
type File struct {
	path string
	lock *flock.Flock
}

// Claim locks a checkpoint file, which need not exist. Saving replaces the file,
// so the lock is on a hidden one beside it. The lock ends with the process.
func Claim(ctx context.Context, path string) (*File, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder, name := filepath.Split(path)
	f := &File{path, flock.New(filepath.Join(folder, "."+name+".lock"))}
	// A killed process holds its lock until its memory is freed, and whoever killed
	// it may already have started the next one.
	const patience, retry = 2 * time.Second, 20 * time.Millisecond
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	switch locked, err := f.lock.TryLockContext(waiting, retry); {
	case locked:
		return f, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case waiting.Err() != nil:
		return nil, fmt.Errorf("%s: in use by another process", path)
	default:
		return nil, fmt.Errorf("%s: cannot be written: %w", path, err)
	}
}

// Save syncs a tally to disk and then puts it in the file's place. If that
// fails, the file is as it was.
func (f *File) Save(t *Tally) error {
	if err := atomic.WriteFile(f.path, bytes.NewReader(t.Encode())); err != nil {
		return fmt.Errorf("%s: not saved: %w", f.path, err)
	}
	return nil
}

// Close releases the lock.
func (f *File) Close() error { return f.lock.Close() }
