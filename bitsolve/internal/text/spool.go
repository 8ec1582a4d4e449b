package text

import (
	"fmt"
	"os"
	"unsafe"

	"example.com/nqueens/bitsolve/internal/buffer"
)

// A Spool is a temporary file for Numbers, made when it is first needed. It must be closed.
type Spool struct {
	file    *os.File
	size    int64
	refuses bool // the file could not be made, or is full
	readErr error

	loaded     []int32 // the part that was read last, or nil
	loadedFrom int64
}

// add writes values, and returns where. If it cannot, they must stay in memory: a board that fits
// there should be judged even on a system without room for temporary files.
func (s *Spool) add(values []int32) (offset int64, added bool) {
	var err error
	if s.file == nil && !s.refuses {
		if s.file, err = os.CreateTemp("", "nqueens-"); err == nil {
			_ = os.Remove(s.file.Name()) // so that it goes with the process, however that ends; Windows refuses
		}
	}
	if err == nil && !s.refuses {
		_, err = s.file.WriteAt(bytesOf(values), s.size)
	}
	if s.refuses = s.refuses || err != nil; s.refuses {
		return 0, false
	}
	offset = s.size
	s.size += int64(len(bytesOf(values)))
	return offset, true
}

// part returns the values at an offset, which are good until the next call. If they cannot be read they are zeros,
// which no right board has so many of, and Err says why.
func (s *Spool) part(offset int64) []int32 {
	if s.loaded != nil && s.loadedFrom == offset {
		return s.loaded
	}
	s.loaded, s.loadedFrom = buffer.Resized(s.loaded, numbersPerPart), offset
	if _, err := s.file.ReadAt(bytesOf(s.loaded), offset); err != nil {
		s.readErr = fmt.Errorf("cannot read a board back from its temporary file: %w", err)
		clear(s.loaded)
	}
	return s.loaded
}

// rewind lets new values take the place of all that it has.
func (s *Spool) rewind() { s.size, s.loaded = 0, nil }

// Err returns the error of any read that has failed. A nil Spool has none.
func (s *Spool) Err() error {
	if s == nil {
		return nil
	}
	return s.readErr
}

// Close removes the file.
func (s *Spool) Close() {
	if s.file != nil {
		_, _ = s.file.Close(), os.Remove(s.file.Name()) // nothing in it is of use any more
	}
}

func bytesOf(values []int32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 4*len(values))
}
