package tally

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func TestALockThatIsHeldIsToldFromOneThatIsRefused(t *testing.T) {
	unopened := &fs.PathError{Op: "open", Err: syscall.EACCES}
	for name, c := range map[string]struct {
		answers [3]error // to each lockMode, for the checkpoint's own lock
		others  error    // for any other file
		inUse   bool
	}{
		"held on CIFS":                {answers: [3]error{syscall.EACCES}, inUse: true},
		"all locks are forbidden":     {answers: [3]error{syscall.EACCES}, others: syscall.EACCES},
		"another user's, held on NFS": {answers: [3]error{unopened, syscall.EBADF, errInUse}, inUse: true},
		"another user's, free on NFS": {answers: [3]error{unopened, syscall.EBADF, nil}},
		"another user's, held":        {answers: [3]error{unopened, errInUse}, inUse: true},
	} {
		folder := t.TempDir()
		file, err := lockBy(t.Context(), filepath.Join(folder, "count"), func(_ context.Context, path string, mode lockMode) (*flock.Flock, error) {
			if strings.HasSuffix(path, ".lock") {
				return flock.New(path), c.answers[mode]
			}
			return flock.New(path), errors.Join(os.WriteFile(path, nil, 0o600), c.others)
		})
		if errors.Is(err, errInUse) != c.inUse || !c.inUse && (err != nil || file.Unlocked == nil) {
			t.Errorf("%s: got %+v, %v", name, file, err)
		}
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%s: %s is left behind", name, left[0].Name())
		}
	}
}

// Nothing is known of such a lock, so another process may hold it.
func TestALockFileThatCannotBeOpenedIsRefused(t *testing.T) {
	for _, errno := range []syscall.Errno{syscall.EACCES, syscall.EISDIR, syscall.EMFILE} {
		_, err := lockBy(t.Context(), filepath.Join(t.TempDir(), "count"), func(_ context.Context, path string, _ lockMode) (*flock.Flock, error) {
			return flock.New(path), &fs.PathError{Op: "open", Path: path, Err: errno}
		})
		if !errors.Is(err, errno) {
			t.Errorf("%v: got %v", errno, err)
		}
	}
}

func TestAFolderThatCannotBeSyncedIsNoFailure(t *testing.T) {
	for errno, want := range map[syscall.Errno]bool{syscall.EACCES: true, syscall.ENOTSUP: true, syscall.EINVAL: true, 524: true, syscall.EIO: false, syscall.ENOSPC: false} {
		if got := refusesSync(&fs.PathError{Op: "sync", Err: errno}); got != want {
			t.Errorf("%v: got %t", errno, got)
		}
	}
}
