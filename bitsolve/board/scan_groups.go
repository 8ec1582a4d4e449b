package board

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A group is a run of numbers, or of drawn squares, that ends at a bracket, at
// the end of a quoted string or, outside brackets, at the end of a line.
type group struct {
	line   int   // where it starts
	items  []int // numbers, or 1 for each queen and 0 for each other square
	drawn  bool  // the items are squares such as Q and .
	depth  int   // how many brackets it lies in
	closer byte  // the bracket that ended it, or 0
}

const (
	maxPiece    = 64 << 10 // bytes of a line that are read at a time
	maxBrackets = 8
	maxDigits   = 18 // of a number that is sure to fit
)

// A grouper cuts text into groups for an assembler.
type grouper struct {
	to      *assembler
	line    int
	started bool   // something other than a heading has been read
	closers []byte // what each open bracket waits for
	opened  int    // the line of the outermost
	quoted  int    // how many items the group had at an open quote, or -1

	group      group
	digits     []byte // its first number as written, which may be a board such as 2413
	overflow   bool   // one of its numbers has more than maxDigits
	filled     bool   // something stands between the last comma and here
	emptyField bool   // two of its commas have nothing between them, or it starts with one
}

func readGroups(r io.Reader, to *assembler) error {
	pieces := bufio.NewScanner(transform.NewReader(bufio.NewReaderSize(r, maxPiece), textunicode.BOMOverride(transform.Nop)))
	pieces.Buffer(nil, 2*maxPiece)
	pieces.Split(splitPieces)
	g := &grouper{to: to, line: 1, quoted: -1}
	for atStart := true; pieces.Scan(); {
		piece := pieces.Bytes()
		text := bytes.TrimRight(piece, "\r\n")
		atEnd := len(text) < len(piece)
		if atStart && len(g.closers) == 0 {
			text = withoutHeading(text, !g.started)
		}
		if err := g.read(text); err != nil {
			return err
		}
		if atStart = atEnd; atEnd {
			if err := g.endLine(); err != nil {
				return err
			}
		}
	}
	if err := pieces.Err(); errors.Is(err, bufio.ErrTooLong) {
		return lineErrorf(g.line, "a number is too long")
	} else if err != nil {
		return err
	}
	if len(g.closers) > 0 {
		return lineErrorf(g.opened, "a bracket opens here and is never closed")
	}
	if err := g.endLine(); err != nil {
		return err
	}
	return to.endGrid()
}

// splitPieces splits text into lines with their endings, and cuts a long line
// wherever that splits no number or character.
func splitPieces(data []byte, atEOF bool) (advance int, piece []byte, err error) {
	end := bytes.IndexByte(data, '\n') + 1
	line := data
	if end > 0 {
		line = data[:end]
	}
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 && cr+1 < len(line) && line[cr+1] != '\n' {
		end = cr + 1
	}
	switch {
	case end > 0:
	case atEOF:
		end = len(data)
	case len(data) >= maxPiece:
		end = 1 + bytes.LastIndexFunc(data, func(r rune) bool {
			return ' ' <= r && r < utf8.RuneSelf && r != '-' && r != '.' && !isDigit(byte(r)) || r == '\t'
		})
	}
	if end == 0 {
		return 0, nil, nil
	}
	return end, data[:end], nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (g *grouper) read(text []byte) (err error) {
	for len(text) > 0 && err == nil {
		length := 1
		switch c := text[0]; {
		case c == ' ':
		case c == ',' || c == ';':
			g.emptyField = g.emptyField || !g.filled
			g.filled = false
		case isDigit(c) || c == '-' && len(text) > 1 && isDigit(text[1]):
			length, err = g.readNumber(text)
		case c == '.' || c == '_' || c == '-' || c == 'x' || c == 'X' || c == '#':
			err = g.addItem(0, true)
		case c == 'Q' || c == 'q':
			err = g.addItem(1, true)
		default:
			var r rune
			r, length = utf8.DecodeRune(text)
			err = g.readMark(r)
		}
		text = text[length:]
	}
	return err
}

func (g *grouper) readNumber(text []byte) (length int, err error) {
	sign, value := 1, 0
	if text[0] == '-' {
		sign, length = -1, 1
	}
	for ; length < len(text) && isDigit(text[length]); length++ {
		value = 10*value + int(text[length]-'0')
	}
	if len(g.group.items) == 0 && sign > 0 {
		g.digits = append(g.digits[:0], text[:length]...)
	}
	if length > maxDigits {
		g.overflow = true
	}
	// Whole numbers that were once floating-point: 1.0, and NumPy's [1. 0.].
	if length < len(text) && text[length] == '.' {
		rest := bytes.TrimLeft(text[length+1:], "0")
		end := len(text) - len(rest)
		if (end > length+1 || len(g.closers) > 0) && (len(rest) == 0 || !isDigit(rest[0])) {
			length = end
		}
	}
	return length, g.addItem(sign*value, false)
}

func (g *grouper) addItem(item int, drawn bool) error {
	switch {
	case g.emptyField: // without the missing number, the rest might solve a smaller board
		return lineErrorf(g.line, "a value is missing before a comma or semicolon")
	case len(g.group.items) == 0:
		g.group.line, g.group.drawn, g.started = g.line, drawn, true
	case g.group.drawn != drawn:
		return lineErrorf(g.line, "expected whole numbers, or squares such as Q and ., but found a mixture")
	case len(g.group.items) == MaxScanN:
		return errTooLarge(g.line)
	}
	g.group.items, g.filled = append(g.group.items, item), true
	return nil
}

func errTooLarge(line int) error {
	return lineErrorf(line, "a board may have at most %d queens", MaxScanN)
}

// readMark takes a bracket, a quote, or one of the rarer squares and separators.
func (g *grouper) readMark(r rune) error {
	if kind := strings.IndexRune("([{", r); kind >= 0 {
		if len(g.group.items) > 0 || len(g.closers) == maxBrackets {
			return lineErrorf(g.line, "unexpected %q", r)
		}
		if len(g.closers) == 0 {
			g.opened = g.line
		}
		g.closers, g.filled = append(g.closers, ")]}"[kind]), false
		return nil
	}
	switch {
	case len(g.closers) > 0 && r == rune(g.closers[len(g.closers)-1]):
		if err := g.endGroup(byte(r)); err != nil {
			return err
		}
		g.closers, g.filled = g.closers[:len(g.closers)-1], true
		return g.to.leave(len(g.closers))
	case r == '"' || r == '\'':
		start := g.quoted
		if start < 0 {
			g.quoted = len(g.group.items)
			return nil
		}
		if g.quoted = -1; len(g.group.items) > start+1 { // ".Q.." is a row, but "Q" a square
			return g.endGroup(0)
		}
		return nil
	case r == '♛' || r == '♕':
		return g.addItem(1, true)
	case r == '·':
		return g.addItem(0, true)
	case r == '|' || r == '\uFEFF' || unicode.IsSpace(r):
		return nil
	}
	return lineErrorf(g.line, "cannot read %q: expected numbers such as 1 3 0 2, or a grid of Q and .", r)
}

func (g *grouper) endLine() error {
	g.line++
	g.quoted = -1
	if len(g.closers) > 0 {
		return nil
	}
	g.filled = false
	if err := g.endGroup(0); err != nil {
		return err
	}
	return g.to.endPairs()
}

func (g *grouper) endGroup(closer byte) error {
	done := g.group
	g.emptyField = false
	if len(done.items) == 0 {
		return nil
	}
	if len(done.items) == 1 && len(g.digits) > 1 {
		done.items = done.items[:0]
		for _, digit := range g.digits {
			done.items = append(done.items, int(digit-'0'))
		}
	} else if g.overflow {
		return lineErrorf(done.line, "a number is too long")
	}
	done.depth, done.closer = len(g.closers), closer
	// The assembler keeps the items. The next group is likely to have as many.
	g.group = group{items: make([]int, 0, min(len(done.items), maxPiece))}
	g.digits, g.overflow = g.digits[:0], false
	return g.to.add(done)
}
