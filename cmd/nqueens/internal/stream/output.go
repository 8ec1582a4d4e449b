package stream

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"

	"github.com/natefinch/atomic"
)

// An Output is where a flag says that a report, a picture or a list is to go.
type Output struct {
	Flag string // its name without the dashes, for messages
	Path string // "-" for standard output
}

// Write calls write with a writer to the output. A regular file gets all that write writes, or is left as
// it was if anything fails. A device, a pipe or a file that the shell has opened is written in place.
//
// A path that is protected or cannot be written fails before write is called, so write may do the long work.
func (e *Env) Write(ctx context.Context, out Output, write func(io.Writer) error) error {
	if out.Path == "-" {
		return write(e.Out)
	}
	if err := e.Check(out); err != nil {
		return err
	}
	info, err := os.Stat(out.Path)
	var target string
	switch {
	case errors.Is(err, fs.ErrNotExist):
		target, err = whereNewFileGoes(out.Path)
	case err != nil:
		return err
	case standardStream(info) != nil:
		return write(Stoppable(ctx, standardStream(info)))
	case !info.Mode().IsRegular() || namesDescriptor(out.Path):
		return appendTo(ctx, out.Path, write)
	default:
		target, err = filepath.EvalSymlinks(out.Path)
	}
	if err != nil {
		return cannotWrite(out.Path, err)
	}
	return replace(target, info, func(file io.Writer) error {
		if err := write(file); err != nil {
			return err
		}
		return e.Check(out) // again, since a count may have saved a checkpoint there in the meantime
	})
}

var descriptorPath = regexp.MustCompile(`^/(dev|proc/\w+)/fd/\d+$`)

// namesDescriptor reports whether path stands for a file that the shell has opened, as /dev/fd/3 does.
func namesDescriptor(path string) bool { return descriptorPath.MatchString(filepath.Clean(path)) }

// isWindows is a variable so that tests can take the path of Windows on any system.
var isWindows = runtime.GOOS == "windows"

// standardStream returns standard output or standard error if it writes to the given file, and otherwise nil.
func standardStream(info fs.FileInfo) *os.File {
	if isWindows && !info.Mode().IsRegular() {
		return nil // Windows gives devices and pipes no identity, so NUL and the console would seem to be one file
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

func appendTo(ctx context.Context, path string, write func(io.Writer) error) error {
	file, err := Await(ctx, func() (*os.File, error) { return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) })
	if err != nil {
		return err
	}
	if err := write(Stoppable(ctx, file)); err != nil {
		return err // the file stays open, since closing it would wait for a write that may be blocked
	}
	return file.Close()
}

// whereNewFileGoes returns the real path of a file that does not exist yet. It creates the file for a
// moment, so that the system follows any link to it, and refuses a bad name now.
func whereNewFileGoes(path string) (string, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return "", err
	}
	target, linkErr := filepath.EvalSymlinks(path)
	return target, cmp.Or(linkErr, file.Close(), os.Remove(target))
}

// replace writes a hidden file beside path, and renames it to path once it is complete. The file gets the
// permissions of the old one or, if old is nil, those that the umask leaves.
func replace(path string, old fs.FileInfo, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode()
	}
	hidden := filepath.Join(filepath.Dir(path), ".nqueens-"+rand.Text()[:8])
	file, err := os.OpenFile(hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.Remove(hidden)
	defer file.Close()
	if old != nil {
		// This restores what the umask took away. Some file systems, such as vfat and CIFS, refuse every
		// chmod, and that is no reason to lose the answer.
		_ = file.Chmod(mode)
	}
	if err := write(draft{file, path}); err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return cannotWrite(path, err)
	}
	return cannotWrite(path, atomic.ReplaceFile(hidden, path))
}

// A draft is the hidden file that is to become path. Its errors name path, which the user knows.
type draft struct {
	file *os.File
	path string
}

func (d draft) Write(text []byte) (int, error) {
	written, err := d.file.Write(text)
	return written, cannotWrite(d.path, err)
}

func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if detailed, ok := errors.AsType[*fs.PathError](err); ok {
		err = detailed.Err // without the name of the hidden file
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
