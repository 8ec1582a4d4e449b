// Package text has the parts that the reader of solutions and the reader of puzzles have in common. It splits
// input into lines, of which a reader may peek at the next few. It parses numbers in the forms that programs
// print. And it tells a line that might be a board from a title or comment, which a reader may skip.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
)

// MaxLine is about the most bytes of a line that are held at a time.
const MaxLine = 256 << 10

// A Line has no line ending.
type Line struct {
	Text   string
	Number int  // from 1
	Cut    bool // it was too long, and goes on in the next Line; no number or word is split
}

// Blank reports whether it has only spaces.
func (l Line) Blank() bool { return strings.TrimSpace(l.Text) == "" && !l.Cut }

// Errorf returns an error that names the line.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.Number, fmt.Errorf(format, args...))
}

// Lines reads UTF-8, or UTF-16 with a byte-order mark, with any line endings.
type Lines struct {
	// PassedOver counts the lines, other than blank ones, that were ignored or given to Pass.
	PassedOver int

	ignore   *regexp.Regexp
	ignoring bool // the rest of a line that was cut
	source   io.Reader
	broken   bool // source has failed
	chunks   *bufio.Scanner
	searched int    // bytes in which split has found no line ending
	chunk    string // whole lines, or a part of one
	number   int
	ahead    []Line
	first    int // of ahead, that is not yet skipped
	err      error
}

// NewLines leaves out the lines that match ignore, unless that is nil.
func NewLines(r io.Reader, ignore *regexp.Regexp) *Lines {
	l := &Lines{ignore: ignore, number: 1, source: transform.NewReader(bufio.NewReaderSize(r, 64<<10), unicode.BOMOverride(transform.Nop))}
	l.chunks = bufio.NewScanner(readerFunc(func(p []byte) (int, error) {
		n, err := l.source.Read(p)
		l.broken = err != nil && !errors.Is(err, io.EOF)
		return n, err
	}))
	l.chunks.Buffer(nil, 2*MaxLine)
	l.chunks.Split(l.split)
	return l
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// split takes all the whole lines that there are, so that they can share one string.
func (l *Lines) split(data []byte, atEOF bool) (end int, chunk []byte, _ error) {
	fresh := bytes.TrimSuffix(data[l.searched:], []byte("\r")) // which may be half of CRLF
	switch {
	case atEOF && !l.broken:
		end = len(data)
	case bytes.IndexByte(fresh, '\n') >= 0 || bytes.IndexByte(fresh, '\r') >= 0:
		end = l.searched + bytes.LastIndexAny(fresh, "\r\n") + 1
	case len(data) >= MaxLine:
		end = bytes.LastIndexAny(data[:len(data)-1], " \t,;)]") + 1
	}
	if end == 0 {
		l.searched += len(fresh)
		return 0, nil, nil
	}
	l.searched = 0
	return end, data[:end], nil
}

var colours = Pattern("\x1b\\[[0-9;]*m")

func (l *Lines) readChunk() bool {
	if !l.chunks.Scan() {
		if l.err = l.chunks.Err(); errors.Is(l.err, bufio.ErrTooLong) {
			l.err = Line{Number: l.number}.Errorf("a number or word is too long")
		}
		return false
	}
	l.chunk = width.Fold.String(l.chunks.Text()) // such as １，３ from a Japanese keyboard
	for _, same := range [...][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\uFEFF", ""}, {"\u00a0", " "}} {
		l.chunk = strings.ReplaceAll(l.chunk, same[0], same[1])
	}
	if strings.Contains(l.chunk, "\x1b") {
		l.chunk = colours().ReplaceAllString(l.chunk, "")
	}
	return true
}

// Peek returns the line i places ahead, from 0. At the end of the text, see Err.
func (l *Lines) Peek(i int) (line Line, found bool) {
	for l.first+i >= len(l.ahead) {
		if l.chunk == "" && !l.readChunk() {
			return Line{Number: l.number}, false
		}
		var ended bool
		line.Number = l.number
		line.Text, l.chunk, ended = strings.Cut(l.chunk, "\n")
		if line.Cut = !ended && len(line.Text) > MaxLine/2; !line.Cut {
			l.number++
		}
		if !l.ignoring && (l.ignore == nil || !l.ignore.MatchString(line.Text)) {
			l.ahead = append(l.ahead, line)
		} else if l.ignoring = line.Cut; !line.Cut {
			l.PassedOver++
		}
	}
	return l.ahead[l.first+i], true
}

// PeekFilled returns the first line that has more than spaces and empty cells, from i places ahead on,
// and its place. It gives up on a long gap.
func (l *Lines) PeekFilled(i int) (line Line, at int, found bool) {
	const longestGap = 1000
	for at = i; at < i+longestGap; at++ {
		if line, found = l.Peek(at); !found || line.Cut || strings.Trim(line.Text, " \t,;") != "" {
			return line, at, found
		}
	}
	return line, at, false
}

// Skip moves on by so many lines, which were peeked.
func (l *Lines) Skip(lines int) {
	if l.first += lines; 2*l.first >= len(l.ahead) {
		l.ahead, l.first = l.ahead[:copy(l.ahead, l.ahead[l.first:])], 0
	}
}

// Pass skips a line that was peeked, and that holds nothing of use.
func (l *Lines) Pass() {
	if !l.ahead[l.first].Blank() && !l.ahead[l.first].Cut {
		l.PassedOver++
	}
	l.Skip(1)
}

// Err returns the reason, other than its end, why Peek has found no more of the text.
func (l *Lines) Err() error { return l.err }
