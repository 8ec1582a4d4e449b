//go:build unix

package tally

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"testing"
	"time"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func save(t *testing.T, path string) {
	t.Helper()
	file, err := Lock(t.Context(), path)
	check(t, err)
	check(t, file.Save(full(8, Whole()).Encode()), file.Close())
}

func TestLinksAreFollowedAndKept(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("deep/er", 0o777), os.Symlink("deep/er", "folder"), os.Symlink("../second", "folder/first"), os.Symlink("target", "deep/second"))
	for range 2 { // while the target is missing, and then while it is there
		save(t, "folder/first")
		_, loadErr := Load("deep/target")
		_, firstErr := os.Readlink("folder/first")
		_, secondErr := os.Readlink("deep/second")
		check(t, loadErr, firstErr, secondErr)
	}
}

func TestANewFileObeysTheUmaskAndAnOldOneKeepsItsMode(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o007))
	check(t, os.WriteFile("old", nil, 0o600))
	save(t, "new")
	save(t, "old")
	want := map[string]fs.FileMode{"new": 0o660, ".new.lock": 0o660, "old": 0o600, ".old.lock": 0o660}
	entries, err := os.ReadDir(".")
	check(t, err)
	for _, entry := range entries {
		if info, err := entry.Info(); err != nil || info.Mode() != want[entry.Name()] {
			t.Errorf("%v, %v", info, err)
		}
	}
}

func TestASharingViolationIsWaitedOut(t *testing.T) {
	busy := func(tries int, err error) func() error {
		return func() error {
			if tries--; tries >= 0 {
				return err
			}
			return nil
		}
	}
	if outwait(time.Hour, busy(3, fs.ErrPermission)) != nil || outwait(0, busy(1, fs.ErrPermission)) == nil || outwait(time.Hour, busy(1, fs.ErrNotExist)) == nil {
		t.Error("it waits too little or too much")
	}
}
