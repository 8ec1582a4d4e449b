package board

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

var (
	objectStart = text.Pattern(`^[\s\[]*\{\s*"[^"]*"\s*:`)
	factString  = text.Pattern(`^q\w*\((\d+), ?(\d+)\)$`) // as clingo writes a queen
	indexedKey  = text.Pattern(`^\D*(\d{1,8})\]?$`)
)

// readJSON takes a JSON value that has objects in it. Arrays alone are lists.
func (s *scanner) readJSON(at start) (bool, error) {
	head := at.Text
	for ahead := 1; ahead < 4 && strings.Trim(head, " \t[{") == ""; ahead++ {
		line, _ := s.in.Peek(ahead)
		head += line.Text
	}
	if !objectStart().MatchString(head) {
		return false, nil
	}
	s.numbers.Clear()
	w := &jsonWalker{nest: nest{scanner: s, at: start{Line: at.Line, body: "{"}, json: true}}
	w.decoder = json.NewDecoder(w)
	w.decoder.UseNumber()
	if _, err := w.walk(false); err != nil {
		return true, err
	}
	rest, _ := io.ReadAll(w.decoder.Buffered())
	if strings.Trim(string(rest)+w.unread, " \t\n,;") != "" {
		return true, doubt(w.at.Number, "cannot read what follows the JSON, which may be a board")
	}
	return true, w.endParts()
}

// A jsonWalker feeds the arrays of a value to a nest, with their keys for labels.
type jsonWalker struct {
	nest
	decoder *json.Decoder
	unread  string // of the last line
}

// Read gives the decoder a line at a time, so that it takes none after the value.
func (w *jsonWalker) Read(p []byte) (int, error) {
	if w.unread == "" {
		line, more := w.in.Peek(0)
		if !more {
			return 0, io.EOF
		}
		w.in.Skip(1)
		if w.at.Line, w.unread = line, line.Text; !line.Cut {
			w.unread += "\n"
		}
	}
	n := copy(p, w.unread)
	w.unread = w.unread[n:]
	return n, nil
}

func (w *jsonWalker) token() (json.Token, error) {
	token, err := w.decoder.Token()
	if err != nil {
		return nil, w.at.Errorf("in JSON: %w", err)
	}
	return token, nil
}

// walk takes one value. Outside an array, it returns a whole number for the object to judge.
func (w *jsonWalker) walk(inArray bool) (number *int32, err error) {
	token, err := w.token()
	switch token := token.(type) {
	case json.Delim:
		if token == '{' {
			return nil, w.walkObject()
		}
		return nil, w.walkArray()
	case json.Number:
		value, length, whole := text.Number(token.String())
		if whole = whole && length == len(token); whole && inArray {
			return nil, w.addNumber(value)
		} else if whole {
			return &value, nil
		} else if inArray {
			return nil, doubt(w.at.Number, "this array has a number that is not whole, and may be a damaged board")
		}
	case bool:
		if inArray {
			return nil, w.addMark(map[bool]byte{false: '0', true: '1'}[token])
		}
	case string:
		if pair := factString().FindStringSubmatch(token); inArray && pair != nil {
			row, _, _ := text.Number(pair[1])
			column, _, _ := text.Number(pair[2])
			return nil, w.addPair(row, column, w.depth)
		}
		if inArray {
			if took, err := w.addString(token); took || err != nil {
				return nil, err
			}
		}
		if text.MayBeBoard(token) || isNearlyPermutation(digitsOf(token)) {
			return nil, doubt(w.at.Number, "cannot read a string in this JSON, which may be a board")
		}
	case nil:
		if inArray && err == nil {
			return nil, w.at.Errorf("a value is missing from an array")
		}
	}
	return nil, err
}

func (w *jsonWalker) walkArray() error {
	for err := w.open(); err != nil || w.decoder.More(); _, err = w.walk(true) {
		if err != nil {
			return err
		}
	}
	if _, err := w.token(); err != nil {
		return err
	}
	return w.close()
}

// walkObject finds a queen in {"row": 0, "col": 1}, and a board in {"q0": 1, "q1": 3, …}.
func (w *jsonWalker) walkObject() error {
	if err := w.open(); err != nil {
		return err
	}
	var row, column *int32
	var indexed []int32
	for outer := w.at.label; w.decoder.More(); w.at.label = outer {
		token, err := w.token()
		if err != nil {
			return err
		}
		key, _ := token.(string)
		w.at.label = key
		number, err := w.walk(false)
		switch index := indexedKey().FindStringSubmatch(key); {
		case err != nil:
			return err
		case number == nil:
		case index != nil:
			value, _, _ := text.Number(index[1])
			indexed = append(indexed, value, *number)
		case slices.Contains([]string{"row", "r", "y", "i", "rank"}, strings.ToLower(key)):
			row = number
		case slices.Contains([]string{"col", "column", "c", "x", "j", "file"}, strings.ToLower(key)):
			column = number
		}
	}
	_, err := w.token()
	for i := 0; len(indexed) >= 8 && i < len(indexed) && err == nil; i += 2 {
		err = w.addPair(indexed[i], indexed[i+1], w.depth)
	}
	if err = cmp.Or(err, w.close()); err != nil || row == nil || column == nil {
		return err
	}
	return w.addPair(*row, *column, w.depth)
}
