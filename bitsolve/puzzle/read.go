package puzzle

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFileSize is the most bytes of text that [Read] takes.
const MaxFileSize = 64 << 20

// ReadOptions configures [Read].
type ReadOptions struct {
	// Diagonals is how many excluded diagonals to take from the start of the
	// file's list: 0 takes all, and a negative number none. Unless it is 0, the
	// file must have such a list.
	Diagonals int
}

var errNoDiagonals = errors.New("a number of diagonals was asked for, but the puzzle has no list of excluded diagonals")

// Read reads a puzzle in any of these forms, which it tells apart by content.
// Pairs are [row, column]. An error in the text comes with its line number.
//
// A grid, with or without spaces: Q is a queen, . or _ free, and x or # blocked.
//
//	. Q . .
//	. . x .
//	. . . .
//	# . . .
//
// The parameter files of CSPLib problems 79 and 80, where $ starts a comment:
//
//	letting n = 8
//	letting init = [[3, 1], [4, 3]]    $ given queens, counting from 0
//	letting blocks = [[1, 1], [2, 8]]  $ blocked squares, counting from 1
//	letting diags = [[4, 1], [14, 0]]  $ [k, 1]: row + column = k
//	                                   $ [k, 0]: row − column + n − 1 = k
//
// JSON with the same keys, all counting from 0:
//
//	{"n": 8, "blocks": [[0, 0], [1, 7]]}
func Read(r io.Reader, opts ReadOptions) (*Puzzle, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("a puzzle file may have at most %d MiB", MaxFileSize>>20)
	}
	src := source{text: text, line: 1}
	src.skipHeading()
	first := src.peekLine()
	switch {
	case len(first) == 0:
		return nil, errors.New("no puzzle found: expected a grid, a parameter file or JSON")
	case keyed.Match(first):
		return readKeyed(&src, opts)
	case opts.Diagonals != 0:
		return nil, errNoDiagonals
	}
	return readGrid(&src)
}

var (
	// keyed matches the first line of a parameter file or of JSON.
	keyed = regexp.MustCompile(`(?i)^(\{|letting\b|\w+[\s\pZ]*=|"?(n|numdiags)"?:|[^#].*\[)`)
	// word matches what no row of a grid contains, even with a slip of the finger.
	word = regexp.MustCompile(`(?i)[a-pr-wyz]\pL\pL|\pL\pL[a-pr-wyz]|^#.*=`)
)

// commentMarks start a comment. The second passes over Markdown's code fences.
const commentMarks = "$`"

// A source is the text that is still to be read.
type source struct {
	text []byte
	line int // of the start of text
}

func (s *source) errorf(format string, args ...any) error {
	return lineError(s.line, fmt.Errorf(format, args...))
}

func lineError(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// lineLength returns the number of bytes before the next line break.
func (s *source) lineLength() int {
	if end := bytes.IndexAny(s.text, "\r\n"); end >= 0 {
		return end
	}
	return len(s.text)
}

// peekLine returns the rest of the line, without a comment or outer spaces.
func (s *source) peekLine() []byte {
	line := s.text[:s.lineLength()]
	if comment := bytes.IndexAny(line, commentMarks); comment >= 0 {
		line = line[:comment]
	}
	return bytes.TrimSpace(line)
}

func (s *source) nextLine() {
	s.text = s.text[s.lineLength():]
	if len(s.text) > 0 {
		s.text = bytes.TrimPrefix(bytes.TrimPrefix(s.text, []byte("\r")), []byte("\n"))
		s.line++
	}
}

// skipHeading passes blank lines, comments, titles and "language ESSENCE' 1.0".
// Were it to pass a damaged row, the grid would be refused as not square.
func (s *source) skipHeading() {
	for ; len(s.text) > 0; s.nextLine() {
		if line := s.peekLine(); len(line) > 0 && (keyed.Match(line) || !word.Match(line)) {
			return
		}
	}
}
