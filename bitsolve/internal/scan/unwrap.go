package scan

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// translate applies the dialects to a line, takes its lists apart, and finds its label. It is the Rewrite of the input.
func (n *nest) translate(first text.Line, after text.Peeker) (taken int, lines []text.Line) {
	if n.out = n.out[:0]; n.open == nil && !n.inPairs && (isPlain(first.Text) || isLoneFloat(first.Text)) {
		return 0, nil
	}
	if first.Cut {
		_, first.Cut = after(0) // the last piece of the text does not go on
	}
	taken, lines = 1, []text.Line{replaced(first)}
	head := lines[0].Text[:min(len(lines[0].Text), 1000)]
	for _, d := range wrappings {
		if n.open == nil && strings.Contains(head, d.hint) && d.pattern().MatchString(head) {
			taken, lines = d.unwrap(d.pattern(), lines[0], func(i int) (text.Line, bool) { next, found := after(i); return replaced(next), found })
			break
		}
	}
	for _, line := range lines {
		n.feed(line)
	}
	return taken, n.out
}

var numberBytes, gridBytes, listBytes = text.Bytes("0123456789, "), text.Bytes("Q._-| "), text.Bytes(`0123456789, ()[]"Q.`)

// isPlain is true of a row of numbers, or of a simple grid. It needs none of the patterns, which take most of the time.
func isPlain(line string) bool {
	return numberBytes.Has(line) || gridBytes.Has(line)
}

var floatBytes = text.Bytes("0123456789.e+")

// isLoneFloat is true of a line such as 3.0 or 3.000e+00, which needs none of the patterns either.
func isLoneFloat(line string) bool { return floatBytes.Has(line) && strings.Count(line, ".") == 1 }

func replaced(line text.Line) text.Line {
	if listBytes.Has(line.Text) && !strings.Contains(line.Text[:min(len(line.Text), 8)], "1..") {
		return line
	}
	for _, d := range spellings {
		if strings.Contains(line.Text, d.hint) {
			line.Text = d.pattern().ReplaceAllString(line.Text, d.becomes)
		}
	}
	return line
}

// splitCrash parts the message from the half line before it, which then has no ending.
func splitCrash(pattern *regexp.Regexp, first text.Line, _ text.Peeker) (int, []text.Line) {
	from := pattern.FindStringIndex(first.Text)[0]
	if text.IsComment(first.Text) {
		return 1, []text.Line{first}
	}
	return 1, []text.Line{{Text: first.Text[:from], Number: first.Number, Open: true}, {Text: first.Text[from:], Number: first.Number}}
}

// unwrapItem makes a heading of [[1]], unless nothing of R's follows: then it is a board.
func unwrapItem(pattern *regexp.Regexp, first text.Line, after text.Peeker) (int, []text.Line) {
	inR := first.Text != "[[0]]" && first.Text != "[[1]]"
	for i := range 4 {
		next, _ := after(i)
		inR = inR || strings.Contains(next.Text, "1] ") || pattern.MatchString(next.Text) && next.Text != first.Text
	}
	if inR {
		first.Text = "item " + strings.NewReplacer("[", "", "]", "").Replace(first.Text)
	}
	return 1, []text.Line{first}
}

// unwrapVector joins the lines that start like the first, up to the 0 that ends a model. If they start with
// an index, it must be the right one.
func unwrapVector(pattern *regexp.Regexp, first text.Line, after text.Peeker) (int, []text.Line) {
	parts, last := []string{first.Text}, first
	for index := len(strings.Fields(first.Text)); index < MaxN; index += len(strings.Fields(parts[len(parts)-1])) {
		next, found := after(len(parts) - 1)
		if start := pattern.FindStringSubmatch(next.Text); start != nil && (start[1] == strconv.Itoa(index) || start[1] == "" && !strings.HasSuffix(last.Text, " 0")) {
			next.Text, first.Tags = next.Text[len(start[0]):], joined
		} else if !found || !last.Cut {
			break
		}
		parts, last = append(parts, next.Text), next
	}
	first.Text, first.Cut, first.Open = strings.Join(parts, " "), false, last.Open
	if model, isModel := strings.CutPrefix(first.Text, "v "); isModel {
		first.Text = "v: " + model
	}
	return len(parts), []text.Line{first}
}

var matrixRow = text.Pattern(`^(\s*\[\d+,\]|\d+)?((?:\s+(?:[-\d.e+]+|"[^"]*"|\S|TRUE|FALSE|NaN|NA))+)\s*$`)

// unwrapColumns puts each group of columns beside the ones before it, and drops the headings.
func unwrapColumns(pattern *regexp.Regexp, first text.Line, after text.Peeker) (taken int, rows []text.Line) {
	for i, row, wraps := 0, 0, false; ; i++ {
		next, found := after(i)
		heading, cells := pattern.FindStringSubmatch(next.Text), matrixRow().FindStringSubmatch(next.Text)
		switch {
		case found && next.Blank() && i < taken+3:
			continue
		case heading != nil && heading[1] != "1":
			wraps, row = true, 0
		case !wraps && (cells == nil || len(rows) == 1<<20):
			first.Text = "// " + first.Text
			return 1, []text.Line{first}
		case !wraps:
			if text.IsDigit(next.Text, 0) {
				next.Text = cells[1] + ":" + cells[2]
			}
			rows = append(rows, next)
		case cells == nil || row == len(rows):
			return taken, rows
		default:
			rows[row].Text, rows[row].Tags, row = rows[row].Text+cells[2], joined, row+1
		}
		taken = i + 2
	}
}

var (
	innerObject  = text.Pattern(`["']?\w+["']?: *\{([^{}]*)\}`)
	indexedValue = text.Pattern(`^ *"?(\d+)"?: *([-\w.]+)$`)
	onlyCommas   = text.Pattern(`^\{(, *)+\}\s*$`)
)

// unwrapFrame gives the values of each inner object a line, if their keys count up. The readers of tables then
// find out whether the boards run across or down.
func unwrapFrame(_ *regexp.Regexp, first text.Line, _ text.Peeker) (_ int, rows []text.Line) {
	if rest := innerObject().ReplaceAllString(first.Text, ""); !onlyCommas().MatchString(rest) {
		return 1, []text.Line{first}
	}
	for _, object := range innerObject().FindAllStringSubmatch(first.Text, -1) {
		var keys []int
		var values []string
		for entry := range strings.SplitSeq(object[1], ",") {
			match := indexedValue().FindStringSubmatch(entry)
			if match == nil {
				return 1, []text.Line{first}
			}
			keys, values = append(keys, numberIn(match[1])), append(values, match[2])
		}
		if !countsUp(keys) || keys[0] > 1 {
			return 1, []text.Line{first}
		}
		rows = append(rows, text.Line{Text: strings.Join(values, " "), Number: first.Number, Tags: inJSON})
	}
	return 1, rows
}

// unwrapMessage gives a solution's output a heading, so that one without a board is noticed. Every other
// message becomes a comment.
func unwrapMessage(_ *regexp.Regexp, first text.Line, _ text.Peeker) (_ int, lines []text.Line) {
	var message struct {
		Type   string
		Output map[string]json.RawMessage
	}
	if json.Unmarshal([]byte(first.Text), &message) != nil {
		return 1, []text.Line{first}
	} else if message.Type != "solution" {
		return 1, []text.Line{{Text: "// " + message.Type, Number: first.Number}}
	}
	var output string
	for _, section := range []string{"raw", "default", "dzn", "json"} { // the last is the most exact
		if value := message.Output[section]; value != nil && json.Unmarshal(value, &output) != nil {
			output = string(value)
		}
	}
	for part := range strings.SplitSeq("Solution:\n"+output, "\n") {
		lines = append(lines, replaced(text.Line{Text: part, Number: first.Number}))
	}
	return 1, lines
}
