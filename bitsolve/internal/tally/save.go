package tally

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/natefinch/atomic"
)

func hiddenBeside(path, ending string) string {
	folder, name := filepath.Split(path)
	return folder + "." + name + "." + ending
}

// followLinks also follows a link to a file that is not there yet, which EvalSymlinks does not.
// It cleans no path, since ".." after a linked folder is not that folder's parent.
func followLinks(path string) string {
	const mostLinks = 40 // a loop fails when the file is read
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
	return path
}

// Save puts an encoded tally in the file's place, for good. If that fails, the file is as it
// was or as it should be.
func (f *File) Save(text []byte) error {
	if len(text) > maxFileSize {
		return fmt.Errorf("%s: not saved: it would be larger than %d MiB", f.path, maxFileSize>>20)
	}
	temporary := f.temporaryName()
	defer os.Remove(temporary)
	err := writeLike(f.path, temporary, text)
	if err == nil {
		err = outwait(sharingPatience(), func() error { return atomic.ReplaceFile(temporary, f.path) })
	}
	if err == nil {
		err = syncFolder(f.path)
	}
	if err != nil {
		return fmt.Errorf("%s: not saved: %w", f.path, err)
	}
	return nil
}

func (f *File) temporaryName() string { return hiddenBeside(f.path, rand.Text()[:8]) }

// trySaving checks that a file can be made beside the checkpoint, which is how Save begins.
func (f *File) trySaving() error {
	temporary := f.temporaryName()
	defer os.Remove(temporary)
	return writeLike(f.path, temporary, nil)
}

// writeLike makes a file with the permissions of a model, or else those that the umask leaves.
func writeLike(model, path string, text []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if info, err := os.Stat(model); err == nil {
		_ = file.Chmod(info.Mode()) // some file systems have no modes to keep
	}
	_, err = file.Write(text)
	return cmp.Or(err, file.Sync(), file.Close())
}

// syncFolder makes a rename last through a power cut, where the system allows that.
func syncFolder(path string) error {
	name, _ := filepath.Split(path)
	folder, err := os.Open(name + ".")
	if err == nil {
		err = cmp.Or(folder.Sync(), folder.Close())
	}
	if refusesSync(err) {
		return nil
	}
	return err
}

// refusesSync reports whether an error means that the file system does not sync folders, and not that a write failed.
func refusesSync(err error) bool {
	const notSupported = syscall.Errno(524) // ENOTSUPP is internal to Linux, but some file systems let it out
	refusals := []error{fs.ErrPermission, errors.ErrUnsupported, syscall.EINVAL, notSupported}
	return slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) })
}

// sharingPatience is for Windows, which neither replaces a file that is being read, nor opens one
// that is being replaced. Either takes a moment.
func sharingPatience() time.Duration {
	if runtime.GOOS == "windows" {
		return 5 * time.Second
	}
	return 0
}

func outwait(patience time.Duration, try func() error) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		if err := try(); err == nil || errors.Is(err, fs.ErrNotExist) || !time.Now().Before(deadline) {
			return err
		}
	}
}
