package tally

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// telltale matches a line that only a checkpoint has: its first line in any version, a record, a run, or
// its checksum.
var telltale = regexp.MustCompile(`^\W*(nqueens checkpoint|record( \d+){3}$|run [0-9a-f]{16} start |sha256 [0-9a-f]{64}$)`)

// Resembles reports whether a file of some size looks like a checkpoint, which Load may well refuse: it
// may be of a newer format, cut short, or overwritten in part. Only its two ends are read.
func Resembles(file io.ReaderAt, size int64) (bool, error) {
	const endSize = 64 << 10
	for _, start := range []int64{0, max(size-endSize, 0)} {
		text, err := io.ReadAll(io.NewSectionReader(file, start, endSize))
		if err != nil {
			return false, err
		}
		// The first reading is that of Decode. The second is for text that a crash has filled in with zeros,
		// and for UTF-16 that has no byte-order mark, which without its zero bytes reads as ASCII.
		plain, _ := normalLines(text)
		squeezed, _ := normalLines(bytes.ReplaceAll(text, []byte{0}, nil))
		if slices.ContainsFunc(append(plain, squeezed...), telltale.MatchString) {
			return true, nil
		}
	}
	return false, nil
}
