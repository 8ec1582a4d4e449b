package stream

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/signal"
	"sync"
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

// copies holds buffers for the text that is being written. A new one each time would keep the garbage collector busy.
var copies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (w *stoppableWriter) WriteString(text string) (int, error) { return w.Write([]byte(text)) }

func (w *stoppableWriter) Write(text []byte) (int, error) {
	if w.abandoned.Load() {
		return 0, w.ctx.Err()
	}
	var written atomic.Int64
	done := make(chan error, 1)
	// The goroutine gets a copy of the text, since it may still be blocked after this call has returned.
	copied := copies.Get().(*bytes.Buffer)
	copied.Reset()
	copied.Write(text)
	go func() {
		defer copies.Put(copied)
		var err error
		for rest := copied.Bytes(); len(rest) > 0 && err == nil && !w.abandoned.Load(); {
			var length int
			length, err = w.File.Write(rest[:w.piece(rest)])
			rest = rest[length:]
			written.Add(int64(length))
		}
		done <- err
	}()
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

// piece returns how many bytes of text to write at once. That is at most atomicWrite, ending at a blank line if
// there is one, or else at the end of a line. A longer line cannot stay whole anyway, so it goes in pieces as large as
// the pipe has room for. Larger ones would block, and hide that a slow reader is still taking text.
func (w *stoppableWriter) piece(text []byte) int {
	if len(text) <= atomicWrite {
		return len(text)
	}
	if bytes.IndexByte(text[1:atomicWrite], '\n') < 0 {
		fits := text[:min(len(text), max(atomicWrite, roomInPipe(w.File)))]
		if at := bytes.IndexByte(fits[atomicWrite:], '\n'); at >= 0 {
			return atomicWrite + at + 1
		}
		return len(fits)
	}
	if at := bytes.LastIndex(text[:atomicWrite], []byte("\n\n")); at > 0 {
		return at + 1
	}
	return bytes.LastIndexByte(text[:atomicWrite], '\n') + 1
}

// OutliveReader calls write, and keeps the process alive if that writes to a closed pipe. Go would
// otherwise end the process when the pipe is standard error, and a long count must survive losing its log.
func OutliveReader(write func()) {
	broken := make(chan os.Signal, 1)
	signal.Notify(broken, syscall.SIGPIPE)
	defer signal.Stop(broken)
	write()
}
