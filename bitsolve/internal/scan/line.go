package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/nqueens/bitsolve/internal/text"
)

// A line has been taken apart into its shape and its values.
type line struct {
	text.Line
	body    string // without the label, and without a comment after it
	family  string // the skeleton of the label
	numbers []int  // of a body that has nothing else
	gap     error  // unless nil, one of those has been left out
	squares []int  // a rank and a file, from 1, for each chess square of a body that has nothing else
	// A line with up to three values may be one queen. Its form has 0 for each value, and no spaces.
	values []int
	form   string

	headsIgnored bool // the caller has had the lines below it ignored
}

func parse(ahead text.Line) *line {
	at := &line{Line: ahead, body: withoutComment(ahead.Text[ahead.BodyFrom:]), family: text.Skeleton(ahead.Label)}
	if at.numbers, at.gap = text.AppendValues(make([]int, 0, len(at.body)/8), at.body); len(at.numbers) == 0 {
		at.numbers, at.squares = nil, chessSquares(at.body)
	}
	if len(at.numbers) <= 3 && len(at.Text) <= 200 && at.squares == nil && strings.ContainsAny(at.Text, "0123456789nN") {
		at.values, at.form = queenValues(withoutComment(at.Text))
	}
	return at
}

func (at *line) has(tags uint8) bool { return at.Tags&tags != 0 }

// isBare reports whether it has only numbers, with no label.
func (at *line) isBare() bool { return at.numbers != nil && at.Label == "" }

// isEmpty is true of a list without items, and of a missing value.
func (at *line) isEmpty() bool {
	return emptyList().MatchString(at.body) || slices.Equal(at.numbers, []int{text.Missing})
}

func (at *line) startsWithNumber() bool { return at.numbers != nil || strings.HasPrefix(at.form, "0") }

func (at *line) isLabelOnly() bool { return strings.TrimSpace(at.body) == "" }

// words is what a queen's line still shares with the others when it has lost a value. It is unlike any label.
func (at *line) words() string {
	letters := strings.FieldsFunc(strings.ToLower(at.form), func(r rune) bool { return !unicode.IsLetter(r) })
	return strings.Join(slices.Insert(letters, 0, ""), " ")
}

func withoutComment(body string) string {
	if numberBytes.Has(body) || !strings.ContainsAny(body, "#%/") {
		return body
	}
	return trailingComment().ReplaceAllString(body, "")
}

var truth = text.Pattern(`^(?i:(t)rue|false)\b`)

// queenValues returns those of a line such as "x[0] = 1", "Queen 1: (1, 2)" or "cell_0_1 true", and its form.
func queenValues(body string) (values []int, form string) {
	var signs []byte
	for i := 0; i < len(body); {
		value, length, whole := text.Value(body[i:])
		if len(values) == 2 && strings.IndexByte("tTfF", body[i]) >= 0 {
			if word := truth().FindStringSubmatch(body[i:]); word != nil {
				value, length, whole = int32(len(word[1])), len(word[0]), true
			}
		}
		inWord := i > 0 && (unicode.IsLetter(rune(body[i-1])) || text.IsDigit(body, i-1)) && !text.IsDigit(body, i)
		if length == 0 || inWord {
			if length = 1; body[i] != ' ' && body[i] != '\t' {
				signs = append(signs, body[i])
			}
		} else if values, signs = append(values, int(value)), append(signs, '0'); !whole || len(values) > 3 {
			return nil, ""
		}
		i += length
	}
	return values, strings.TrimSuffix(strings.TrimRight(string(signs), ",;"), ".")
}

var chessSquare = text.Pattern(`^(?:[QD♛♕]|q)?([a-zA-Z])([1-9]\d?)$`)

func chessSquares(body string) (numbers []int) {
	if !strings.ContainsAny(body[:min(len(body), 24)], "123456789") || strings.Contains(body, "-1") {
		return nil
	}
	for name := range strings.FieldsFuncSeq(body, func(r rune) bool { return strings.ContainsRune(" \t,;.-|[](){}\"'", r) }) {
		match := chessSquare().FindStringSubmatch(name)
		if match == nil {
			return nil
		}
		rank, _ := strconv.Atoi(match[2])
		numbers = append(numbers, rank, int(match[1][0]|' '-'a')+1)
	}
	return numbers
}
