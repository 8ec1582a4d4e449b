package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/natefinch/atomic"
)

var descriptorPath = regexp.MustCompile(`^/(dev|proc/\w+)/fd/\d+$`)

// writeWhole gives the file at path all that write writes, or leaves it as it was. A device, a pipe
// or a file that the shell has opened for us is written in place, and never replaced.
func writeWhole(ctx context.Context, path string, write func(io.Writer) error) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return writeNew(path, write)
	case err != nil:
		return err
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return write(stoppable(ctx, stream))
		}
	}
	if !info.Mode().IsRegular() || descriptorPath.MatchString(filepath.Clean(path)) {
		file, err := await(ctx, func() (*os.File, error) { return os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0) })
		if err != nil {
			return err
		}
		if err := write(stoppable(ctx, file)); err != nil {
			return err // closing would wait for a write that was left behind
		}
		return file.Close()
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return replace(path, write)
}

// writeNew creates the file for a moment, so that the system says where any link leads and what mode
// the umask leaves.
func writeNew(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	info, statErr := file.Stat()
	target, linkErr := filepath.EvalSymlinks(path)
	if err := cmp.Or(statErr, linkErr, file.Close(), os.Remove(target)); err != nil {
		return err
	}
	if err := replace(target, write); err != nil {
		return err
	}
	return os.Chmod(target, info.Mode()) // it was made as a temporary file, which is private
}

func replace(path string, write func(io.Writer) error) error {
	reader, writer := io.Pipe()
	saved := make(chan error)
	go func() {
		err := atomic.WriteFile(path, reader)
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", path, err)
		}
		reader.CloseWithError(err)
		saved <- err
	}()
	// An empty write waits for the reader, so a bad path fails before any search.
	_, err := writer.Write(nil)
	if err == nil {
		err = write(writer)
	}
	writer.CloseWithError(err)
	return cmp.Or(err, <-saved)
}
