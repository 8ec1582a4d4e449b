package tally

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

// The script filesystems.txtar of the command tests file systems that refuse the lock.

func TestTheLockIsOpenForWritingAsNFSDemands(t *testing.T) {
	file, err := Lock(t.Context(), filepath.Join(t.TempDir(), "count"))
	check(t, err)
	defer file.Close()
	descriptors, err := os.ReadDir("/proc/self/fd")
	check(t, err)
	for _, entry := range descriptors {
		if target, _ := os.Readlink("/proc/self/fd/" + entry.Name()); filepath.Base(target) == ".count.lock" {
			descriptor, _ := strconv.Atoi(entry.Name())
			if flags, err := unix.FcntlInt(uintptr(descriptor), unix.F_GETFL, 0); err != nil || flags&unix.O_ACCMODE == unix.O_RDONLY {
				t.Errorf("the lock is open with the flags %#o: %v", flags, err)
			}
			return
		}
	}
	t.Error("no lock is open")
}

func TestALockFileThatWeMayOnlyReadStillLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Chmod(".", 0o777), os.WriteFile(".count.lock", nil, 0o444), os.Chmod(".count.lock", 0o444))
	// Root may write anything, so this thread acts as another user. The thread ends with the test.
	runtime.LockOSThread()
	_ = unix.Setfsuid(65534)
	file, err := Lock(t.Context(), "count")
	_ = unix.Setfsuid(os.Getuid())
	check(t, err)
	check(t, file.Unlocked, file.Close())
}
