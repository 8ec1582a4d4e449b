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
	"slices"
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
	Open   bool // the text ends here with no line ending, as that of a program that died may

	// These are for a Rewrite to fill in.
	Tags     uint8
	Label    string // such as "Solution 3:"
	BodyFrom int    // where the text goes on after its label
}

// A Peeker returns the lines after one, from 0.
type Peeker func(i int) (Line, bool)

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
	// Rewrite, unless nil, sees each line before any reader does. It may look at the lines after it, and
	// return others that take the place of so many of them. It leaves the line alone by taking none.
	Rewrite func(line Line, after Peeker) (taken int, lines []Line)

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
	ready    int // of ahead, that Rewrite has not yet seen
	after    Peeker
	trying   bool
	budget   int // the bytes that may still be skipped while trying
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
	l.after = func(i int) (Line, bool) { return l.at(l.ready + 1 + i) }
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
	if l.err != nil { // a Scanner that has failed would split its rest again
		return false
	} else if !l.chunks.Scan() {
		if l.err = l.chunks.Err(); errors.Is(l.err, bufio.ErrTooLong) {
			l.err = Line{Number: l.number}.Errorf("a number or word is too long")
		}
		return false
	}
	// Fold signs such as １，３ from a Japanese keyboard. They all start with one of two bytes, which is quicker to look for.
	if l.chunk = l.chunks.Text(); strings.IndexByte(l.chunk, 0xef) >= 0 || strings.IndexByte(l.chunk, 0xe3) >= 0 {
		l.chunk = width.Fold.String(l.chunk)
	}
	for _, same := range [...][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\uFEFF", ""}, {"\u00a0", " "}} {
		l.chunk = strings.ReplaceAll(l.chunk, same[0], same[1])
	}
	if strings.Contains(l.chunk, "\x1b") {
		l.chunk = colours().ReplaceAllString(l.chunk, "")
	}
	return true
}

// at returns a line of ahead, and reads up to it if need be.
func (l *Lines) at(i int) (line Line, found bool) {
	for i >= len(l.ahead) {
		if l.chunk == "" && !l.readChunk() {
			return Line{Number: l.number}, false
		}
		end := strings.IndexByte(l.chunk, '\n')
		ended := end >= 0
		if line.Number = l.number; ended {
			line.Text, l.chunk = l.chunk[:end], l.chunk[end+1:]
		} else {
			line.Text, l.chunk = l.chunk, ""
		}
		if line.Cut = !ended && len(line.Text) > MaxLine/2; !line.Cut {
			l.number++
		}
		line.Open = !ended && !line.Cut
		if !l.ignoring && (l.ignore == nil || !l.ignore.MatchString(line.Text)) {
			if l.ahead = append(l.ahead, line); i == len(l.ahead)-1 {
				return line, true
			}
		} else if l.ignoring = line.Cut; !line.Cut {
			l.PassedOver++
		}
	}
	return l.ahead[i], true
}

// Peek returns the line i places ahead, from 0. At the end of the text, see Err.
func (l *Lines) Peek(i int) (Line, bool) {
	if l.trying && l.budget < 0 {
		return Line{Number: l.number}, false
	}
	for l.first+i >= l.ready {
		line, found := l.at(l.ready)
		if !found {
			return line, false
		}
		count := 1
		if l.Rewrite != nil {
			if taken, lines := l.Rewrite(line, l.after); taken > 0 {
				l.ahead, count = slices.Replace(l.ahead, l.ready, l.ready+taken, lines...), len(lines)
			}
		}
		l.ready += count
	}
	return l.ahead[l.first+i], true
}

// PeekAsIs is like Peek, but has no more lines rewritten, so they may be skipped as they stand.
func (l *Lines) PeekAsIs(i int) (Line, bool) { return l.at(l.first + i) }

// HasRewritten reports whether Rewrite has seen a line that is still ahead.
func (l *Lines) HasRewritten() bool { return l.ready > l.first }

// Try calls read, and then goes back to where it was. To read, the text ends after about so many bytes.
func (l *Lines) Try(bytes int, read func()) {
	first := l.first
	l.trying, l.budget = true, bytes
	read()
	l.trying, l.first = false, first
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
	if l.first += lines; l.trying {
		for _, line := range l.ahead[l.first-lines : l.first] {
			l.budget -= len(line.Text) + 1
		}
	} else if 2*l.first >= len(l.ahead) {
		l.ahead, l.ready, l.first = l.ahead[:copy(l.ahead, l.ahead[l.first:])], max(l.ready-l.first, 0), 0
	} else {
		l.ready = max(l.ready, l.first)
	}
}

// Pass skips a line that was peeked, and that holds nothing of use.
func (l *Lines) Pass() {
	if line := l.ahead[l.first]; !line.Blank() && !line.Cut && line.Tags == 0 {
		l.PassedOver++
	}
	l.Skip(1)
}

// Err returns the reason, other than its end, why Peek has found no more of the text.
func (l *Lines) Err() error { return l.err }
