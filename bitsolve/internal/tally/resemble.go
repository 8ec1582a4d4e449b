package tally

import (
	"bytes"
	"io"
	"regexp"
)

// telltale matches a line that only a checkpoint has: its first line in any version, a record, a run, or
// its checksum.
var telltale = regexp.MustCompile(`(?m)^[^\w\n]*(nqueens\s+checkpoint|record(\s+\d+){3}\s*$|run\s+[0-9a-f]{16}\s+start\s|sha256\s+[0-9a-f]{64}\s*$)`)

// Resembles reports whether a file of some size looks like a checkpoint, which Load may well refuse: it
// may be of a newer format, cut short, or overwritten in part. Only its two ends are read.
func Resembles(file io.ReaderAt, size int64) (bool, error) {
	const endSize = 64 << 10
	for _, start := range []int64{0, max(size-endSize, 0)} {
		text, err := io.ReadAll(io.NewSectionReader(file, start, endSize))
		if err != nil {
			return false, err
		}
		// Without its zero bytes, UTF-16 reads as ASCII. The pattern passes over a byte-order mark.
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte{0}, nil), []byte{'\r'}, []byte{'\n'})
		if telltale.Match(bytes.ToLower(text)) {
			return true, nil
		}
	}
	return false, nil
}
