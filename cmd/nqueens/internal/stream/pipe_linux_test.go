package stream

import (
	"bytes"
	"io"
	"os"
	"testing"
)

func openPipe(t *testing.T) (reader, writer *os.File) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = reader.Close(), writer.Close() })
	return reader, writer
}

// A piece that is larger than the room would block, and a slow reader would then be taken for a stalled one.
func TestALongLineGoesInPiecesThatThePipeHasRoomFor(t *testing.T) {
	_, pipe := openPipe(t)
	w, capacity := &stoppableWriter{File: pipe}, roomInPipe(pipe)
	line := bytes.Repeat([]byte("7 "), capacity)
	for room := capacity; room >= 0; room -= atomicWrite {
		if got := w.piece(line); got != max(room, atomicWrite) {
			t.Fatalf("a piece of %d bytes, with room for %d", got, room)
		}
		if _, err := pipe.Write(line[:min(room, atomicWrite)]); err != nil || capacity == 0 {
			t.Fatalf("a pipe of %d bytes: %v", capacity, err)
		}
	}
}

func TestOnlyALongInputWidensItsPipe(t *testing.T) {
	for length, wantWider := range map[int]bool{500_000: false, 2_000_000: true} {
		reader, writer := openPipe(t)
		before := roomInPipe(reader)
		if before >= 1<<20 {
			t.Skip("pipes are wide from the start")
		}
		go func() {
			defer writer.Close()
			_, _ = writer.Write(make([]byte, length)) // a failure shows in the length that is read
		}()
		text, err := ReadInput(t.Context(), &Env{In: reader}, "-", io.ReadAll)
		if after := roomInPipe(reader); err != nil || len(text) != length || after > before != wantWider {
			t.Errorf("%d bytes of %d, %v; the pipe went from %d to %d", len(text), length, err, before, after)
		}
	}
}
