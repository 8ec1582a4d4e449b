package puzzle

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/nqueens/bitsolve/internal/text"
)

// tokens cuts lines into words, numbers and punctuation marks, in small letters.
type tokens struct {
	in    *text.Lines
	token string    // the next one, empty at the end
	line  text.Line // that has it
	rest  string    // of that line
}

func (t *tokens) advance() {
	for line := t.line; ; {
		if t.rest = strings.TrimLeftFunc(t.rest, func(r rune) bool { return unicode.IsSpace(r) || r == '"' }); t.rest != "" {
			_, length := utf8.DecodeRuneInString(t.rest)
			for inWord(t.rest[0]) && length < len(t.rest) && inWord(t.rest[length]) {
				length++
			}
			t.token, t.rest, t.line = strings.ToLower(t.rest[:length]), t.rest[length:], line
			return
		}
		inComment := line.Cut && strings.ContainsAny(line.Text, "$%")
		next, more := t.in.Peek(0)
		if t.token = ""; !more {
			return
		}
		if line, t.rest = next, content(next); inComment {
			line.Text, t.rest = "$", ""
		}
		if t.rest == "" {
			t.in.Pass()
		} else {
			t.in.Skip(1)
		}
	}
}

func inWord(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' || c == '_' || c == '-' || c == '.'
}

func (t *tokens) accept(tokens ...string) bool {
	found := slices.Contains(tokens, t.token)
	if found {
		t.advance()
	}
	return found
}

func (t *tokens) expected(what string) error {
	if t.token == "" {
		return t.line.Errorf("expected %s, but the file ends", what)
	}
	return t.line.Errorf("expected %s, not %.20q", what, t.token)
}

func (t *tokens) readNumber() (int, error) {
	number, err := strconv.ParseInt(t.token, 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, t.line.Errorf("%.20s is out of range: n may be at most %d", t.token, MaxN)
	} else if err != nil {
		return 0, t.expected("a whole number")
	}
	t.advance()
	return int(number), nil
}

func (t *tokens) readPair() (first, second int, err error) {
	if first, err = t.readNumber(); err == nil {
		t.accept(",")
		second, err = t.readNumber()
		t.accept(",")
	}
	return first, second, err
}

func lineErrorf(line int, format string, args ...any) error {
	return text.Line{Number: line}.Errorf(format, args...)
}

func addAll(to *text.Numbers, numbers ...int) {
	for _, number := range numbers {
		to.Add(int32(number))
	}
}

// markSquare takes a square as the text numbers it, in a list with some name.
func markSquare(p *Puzzle, mark func(p *Puzzle, row, col int) error, name string, base, line, row, col int) error {
	if mark(p, row-base, col-base) != nil {
		return lineErrorf(line, "square [%d, %d] is off the board: in %s, rows and columns run from %d to %d", row, col, name, base, p.n-1+base)
	}
	return nil
}
