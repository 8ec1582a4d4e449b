package main

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

// A pipe, a terminal or a FIFO can block for ever, and nothing portable interrupts that. So such
// calls run on a goroutine of their own, which is left behind for the exit to end.

// await returns the result of a call, or else the error of ctx once that has ended.
func await[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}

const (
	// atomicWrite bytes reach a pipe whole or not at all, on Linux.
	atomicWrite = 4096
	// stalled is how long a reader may take nothing, once the command is to stop.
	stalled = time.Second
)

// A stoppableWriter gives up on a reader that has stalled, once its context has ended. It goes on for
// one that is merely slow. It writes whole boards at a time if it can, so either is left with whole boards.
type stoppableWriter struct {
	*os.File
	ctx       context.Context
	abandoned atomic.Bool
}

// stoppable returns out itself if that cannot block.
func stoppable(ctx context.Context, out io.Writer) io.Writer {
	if earlier, ok := out.(*stoppableWriter); ok {
		out = earlier.File
	}
	if file, ok := out.(*os.File); ok {
		if info, err := file.Stat(); err == nil && (info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 || term.IsTerminal(int(file.Fd()))) {
			return &stoppableWriter{File: file, ctx: ctx}
		}
	}
	return out
}

func (w *stoppableWriter) WriteString(text string) (int, error) { return w.Write([]byte(text)) }

func (w *stoppableWriter) Write(text []byte) (int, error) {
	if w.abandoned.Load() {
		return 0, w.ctx.Err()
	}
	var written atomic.Int64
	done := make(chan error, 1)
	// The copy may outlive this call.
	go func(rest []byte) {
		var err error
		for len(rest) > 0 && err == nil && !w.abandoned.Load() {
			var length int
			length, err = w.File.Write(rest[:wholeBoards(rest)])
			rest = rest[length:]
			written.Add(int64(length))
		}
		done <- err
	}(bytes.Clone(text))
	select {
	case err := <-done:
		return int(written.Load()), err
	case <-w.ctx.Done():
	}
	for before := int64(-1); written.Load() > before; {
		before = written.Load()
		select {
		case err := <-done:
			return int(written.Load()), err
		case <-time.After(stalled):
		}
	}
	w.abandoned.Store(true)
	return int(written.Load()), w.ctx.Err()
}

// wholeBoards returns how much of some text to write at once: up to a blank line, or else a line end.
func wholeBoards(text []byte) int {
	if len(text) <= atomicWrite {
		return len(text)
	}
	for _, end := range []string{"\n\n", "\n"} {
		if at := bytes.LastIndex(text[:atomicWrite], []byte(end)); at > 0 {
			return at + 1
		}
	}
	return atomicWrite
}
