package board

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/nqueens/bitsolve/internal/text"
)

var (
	// listStart matches a bracket and what shows that a list of boards, pairs, rows or columns follows.
	listStart = text.Pattern(`(?i)(?:\b[a-z][\w.]*)?[\[({](?:\s*(?:[a-z][\w.]*)?[\[({|]|\s*$|\s*-?\d[\d.e+]*\s*(?:[,;/:-]\s*|\s)(?:-?\d|$)|\s*\d+\.\.\d|` +
		`\s*["'][^\pL\d]*(?:[qxo01♛♕][^\pL\d]*)*["']|\s*["']\d+["']|\s*(?:true|false)\b|\s*[q._]\s*[,\s]\s*[q._]|\d+[\])]\.?(?:\s+\w+\(|$))`)
	lonePair = text.Pattern(`^\D*(\d+\D+)?[\[(]\d+, *\d+[\])]\D*$`)
	// aside is what may stand in a list and is no item: numpy's type, and MiniZinc's ranges.
	aside = text.Pattern(`^(?:dtype=[\w.'<]+|shape=\([\d, ]*\)|\d+\.\.\d+ *[,:]?)`)
	// wrapped is a number as numpy shows one of its own.
	wrapped = text.Pattern(`^(?:np|numpy)\.\w+\((-?\d+)\)`)
	remark  = text.Pattern(`^\([^()]*\pL\pL[^()]*\)\s*$`)
	unary   = text.Pattern(`^\w+\(\w+\)`)
	name    = text.Pattern(`^[\pL_][\pL\d_.]*`)
)

// readPlainPairs takes a solution as list writes pairs.
func (s *scanner) readPlainPairs(at start) (bool, error) {
	if !strings.HasPrefix(at.body, "(") || at.Cut {
		return false, nil
	}
	s.numbers.Clear()
	for rest := at.body; rest != ""; rest = strings.TrimPrefix(rest, " ") {
		for _, before := range [...]byte{'(', ','} {
			value, length, whole := text.Number(rest[min(len(rest), 1):])
			if !whole || rest[0] != before {
				return false, nil
			}
			s.numbers.Add(value)
			rest = rest[1+length:]
		}
		var closed bool
		if rest, closed = strings.CutPrefix(rest, ")"); !closed {
			return false, nil
		}
	}
	n := s.numbers.Len() / 2
	f := s.pairs(at, LayoutList, s.numbers.At, n, s.baseOf(n, s.numbers.At(0), n))
	if n < 4 || f.Fault != nil {
		return false, nil //nolint:nilerr // readList takes it.
	}
	s.in.Skip(1)
	s.base = f.Base
	return true, s.emit(f)
}

// readList takes lists as programming languages print them, and facts such as queen(1,2).
func (s *scanner) readList(at start) (bool, error) {
	const head = 1000
	found := listStart().FindStringIndex(text.WithoutNoise(at.body[:min(len(at.body), head)]))
	if found == nil {
		return false, nil
	}
	before := at.body[:found[0]]
	if text.MayBeBoard(before) || strings.ContainsAny(before, "[({") {
		return false, nil
	}
	if at.label += strings.TrimSpace(before); at.label != "" && !text.MayBeBoard(at.body[found[0]:]) && !solutionLabel().MatchString(at.label) && found[1] < len(at.body) ||
		at.label != "" && lonePair().MatchString(at.body) {
		return false, nil // such as "size (8, 8)"
	}
	at.body = at.body[found[0]:]
	return true, s.readBrackets(at, at.body)
}

// A lister cuts text into the items of a nest.
type lister struct {
	nest
	closers    []byte // what each open bracket waits for
	fact       string // the name of those on this line
	filled     bool   // something stands between the last comma and here
	emptyField bool
	semicolons bool // part numbers, as in [1;3;0;2], and not rows
}

// readBrackets reads to the end of a line on which all brackets are closed.
func (s *scanner) readBrackets(at start, body string) error {
	s.numbers.Clear()
	l := lister{nest: nest{scanner: s, at: at}}
	for {
		if err := l.readLine(body); err != nil {
			return err
		}
		s.in.Skip(1)
		line, more := s.in.Peek(0)
		if l.depth == 0 && (!l.at.Cut || !more) {
			return l.endParts()
		} else if !more {
			return at.Errorf("a bracket opens here and is never closed")
		}
		l.at.Line, body = line, line.Text
	}
}

func (l *lister) readLine(body string) (err error) {
	for body != "" && err == nil {
		length := 1
		switch c := body[0]; {
		case c == ' ' || c == '\t':
		case c == ',' || c == ';' && (l.semicolons || l.numbers.Len()+len(l.marks) < 2):
			l.semicolons = l.semicolons || c == ';' && !l.empty()
			l.emptyField, l.filled = l.depth > 0 && (l.emptyField || !l.filled), false
		case c == ';' || c == '|':
			l.filled, err = false, l.endList(l.depth)
		case c == '(' && l.depth == 0 && l.filled && len(body) < 100 && remark().MatchString(body) && !text.MayBeBoard(body):
			return nil
		case c == '(' || c == '[' || c == '{':
			l.closers, l.filled, err = append(l.closers, ")]}"[strings.IndexByte("([{", c)]), false, l.open()
		case l.depth > 0 && c == l.closers[l.depth-1]:
			l.closers, l.filled, l.emptyField, err = l.closers[:l.depth-1], true, false, l.close()
		case l.depth == 0:
			length, err = l.readOutside(body)
		case l.emptyField:
			return l.at.Errorf("%w", errEmptyField)
		default:
			length, err = l.readItem(body)
		}
		body = body[length:]
	}
	return err
}

// readOutside takes what stands between lists, and after the last.
func (l *lister) readOutside(body string) (length int, err error) {
	if fact := unary().FindString(body); fact != "" {
		return len(fact), nil
	}
	word := name().FindString(body)
	switch {
	case word != "" && strings.HasPrefix(body[len(word):], "("):
		if l.fact != "" && l.fact != word {
			return 0, doubt(l.at.Number, "there are facts of several names here, so it is not clear which are the queens")
		}
		l.fact = word
		return len(word), nil
	case body[0] == '.' || body[0] == '?':
		return 1, nil
	case withoutComment(" "+body) == "" || !text.MayBeBoard(body) && !strings.ContainsAny(body, ")]}") && numbersOf(body) == nil && !l.at.Cut:
		return len(body), nil
	}
	return 0, doubt(l.at.Number, "cannot read what follows the list, which may be a board")
}

func (l *lister) readItem(body string) (length int, err error) {
	value, length, whole := text.Number(body)
	if length > 0 && !strings.HasPrefix(body[length:], "..") {
		return l.readNumber(body, value, length, whole)
	}
	if body[0] == '"' || body[0] == '\'' {
		item, _, closed := strings.Cut(body[1:], body[:1])
		if took, err := l.addString(item); closed && (took || err != nil) {
			l.filled = true
			return len(item) + 2, err
		}
		return 0, doubt(l.at.Number, "cannot read a string in this list, which may be a board")
	}
	if number := wrapped().FindStringSubmatch(body); number != nil {
		value, _, _ = text.Number(number[1])
		l.filled = true
		return len(number[0]), l.addNumber(value)
	}
	r, size := utf8.DecodeRuneInString(body)
	word := name().FindString(body)
	switch skipped := aside().FindString(body); {
	case skipped != "":
		return len(skipped), nil
	case unicode.IsSpace(r):
		return size, nil
	case word != "" && strings.HasPrefix(body[len(word):], "("):
		return len(word), nil
	case len(word) > 3 && l.grids.Cell(word) != 0: // True or False
		size = len(word)
	case strings.IndexByte("Qqx._-#*", body[0]) < 0 && r < utf8.RuneSelf || l.grids.Cell(body[:size]) == 0:
		return 0, l.at.Errorf("cannot read %q in a list: expected numbers, pairs or squares", r)
	}
	l.filled = true
	return size, l.addMark(l.grids.Cell(body[:size]))
}

// readNumber also takes a pair written 1-2 or 1/2, as in Prolog, or 1: 2, as in a dictionary.
func (l *lister) readNumber(body string, value int32, length int, whole bool) (int, error) {
	if !whole {
		return 0, l.at.Errorf("%w", errNotNumbers)
	}
	l.filled = true
	if rest := body[length:]; rest != "" && (rest[0] == '-' || rest[0] == '/' || rest[0] == ':') {
		rest = strings.TrimLeft(rest[1:], " ")
		second, size, whole := text.Number(rest)
		if !whole || !l.empty() {
			return 0, l.at.Errorf("expected a pair such as 1-2")
		}
		return len(body) - len(rest) + size, l.addPair(value, second, l.depth)
	}
	return length, l.addNumber(value)
}
