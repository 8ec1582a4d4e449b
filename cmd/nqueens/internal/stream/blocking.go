package stream

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"
)

// Await returns the result of a call, or the error of ctx if that ends first.
//
// A pipe or a terminal can block a call for ever, and no portable way interrupts it. So the call runs on a
// goroutine of its own. If ctx ends, that goroutine is left blocked until the process exits.
func Await[T any](ctx context.Context, call func() (T, error)) (T, error) {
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
	// atomicWrite is the largest write that Linux puts into a pipe whole or not at all.
	atomicWrite = 4096
	// stalled is how long a command that has been told to stop waits for its reader to take more output.
	stalled = time.Second
)

// A stoppableWriter writes to a pipe or a terminal. After its context has ended, it goes on for as long as
// the reader keeps taking text, and gives up once the reader stalls. It writes in pieces that end where a
// board ends, so that giving up does not leave the reader with half a board.
type stoppableWriter struct {
	*os.File
	ctx       context.Context
	abandoned atomic.Bool
}

// Stoppable returns a writer to out that gives up on a stalled reader once ctx has ended. If out cannot
// block, as a regular file cannot, it returns out itself.
func Stoppable(ctx context.Context, out io.Writer) io.Writer {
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
	// The goroutine gets a copy of the text, since it may still be blocked after this call has returned.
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

// wholeBoards returns how many bytes of text to write in one piece: at most atomicWrite, ending at a blank
// line if there is one, or else at the end of a line.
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

// OutliveReader calls write, and keeps the process alive if that writes to a closed pipe. Go would
// otherwise end the process when the pipe is standard error, and a long count must survive losing its log.
func OutliveReader(write func()) {
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	defer signal.Stop(broken)
	write()
}
