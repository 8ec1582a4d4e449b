package scan

import (
	"cmp"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// A nest takes apart lists as programming languages print them, JSON, and facts such as queen(1,2). An innermost
// list becomes a line, with its key for a label, and so does each other entry. The readers of lines do the rest.
type nest struct {
	open    []opening // the first is the line itself
	at      text.Line // that is being taken apart
	tags    uint8
	pending strings.Builder // the text since the last bracket, from earlier lines
	from    int             // the line on which that starts
	sample  string          // the first line of the latest list
	inPairs bool            // a long line of pairs goes on
	out     []text.Line
}

type opening struct {
	line        int
	closer      byte
	label, name string // its key, and the word before its bracket
	// Semicolons or bars part it into rows of several values, or of one.
	isMatrix, isColumn bool
	parts              int // more than one if it holds pairs or rows, and so must mark its end
}

// The Tags of a line say where it came from.
const (
	listed = 1 << iota
	inJSON
	whole  // it was a list of its own
	paired // it was one or more pairs in brackets
	ending // it only ends a list of pairs or rows
	broken // its text says why a list cannot be read
	joined // it was wrapped
)

var unbracketed = strings.NewReplacer("(", " ", ")", " ")

// feed takes the next line of the text.
func (n *nest) feed(at text.Line) {
	rest := at.Text
	if n.at = at; n.open == nil {
		if n.inPairs || isPlainPairs(at) { // as list and solve write them, perhaps millions to a line
			at.Text, at.Tags, n.inPairs, n.sample = unbracketed.Replace(rest), listed|paired, at.Cut, rest
			n.out = append(n.out, at)
			return
		}
		label, from := startOfList(rest)
		if at.Label, at.BodyFrom = strings.TrimSpace(label), len(label); from < 0 {
			n.out = append(n.out, at)
			return
		}
		n.open, n.tags, n.sample, rest = []opening{{line: at.Number, label: at.Label}}, listed, rest, rest[from:]
	}
	if !listBytes.Has(rest) && strings.ContainsAny(rest, "/#%") {
		rest = commentInList().ReplaceAllString(rest, "")
	}
	for n.open != nil {
		if n.pending.Len() == 0 {
			n.from = at.Number
		}
		i := text.IndexOutsideQuotes(rest, "()[]{};|")
		if i < 0 {
			n.endLine(rest)
			return
		}
		n.bracket(n.take(rest[:i]), rest[i])
		rest = rest[i+1:]
	}
}

func isPlainPairs(at text.Line) bool {
	if !strings.HasPrefix(at.Text, "(") {
		return false
	}
	template := text.Template(at.Text)
	rest := strings.ReplaceAll(template, "(0,0) ", "")
	return rest == "(0,0)" || at.Cut && template != "" && len(rest) < len("(0,0)")
}

func (n *nest) endLine(rest string) {
	switch {
	case len(n.open) == 1 && !n.at.Cut:
		n.close(n.take(rest))
	case n.pending.Len() > text.MaxLine && isPlain(n.pending.String()): // a large board goes on in pieces
		n.emit(n.open[len(n.open)-1].label, n.take(rest), whole).Cut = true
	case n.pending.Len() > MaxN:
		n.emit("", "a bracket opens here and is never closed", broken)
		n.open = nil
	case n.pending.Len() > 0 || strings.TrimSpace(rest) != "":
		n.pending.WriteString(rest + " ")
	}
}

// take returns the text since the last bracket.
func (n *nest) take(last string) string {
	last = n.pending.String() + last
	n.pending.Reset()
	return last
}

func (n *nest) bracket(before string, c byte) {
	const maxDepth = 16
	top, kind := &n.open[len(n.open)-1], strings.IndexByte("([{", c)
	switch endsRow := c == ';' || c == '|'; {
	case c == top.closer:
		n.close(before)
	case endsRow && len(n.open) > 1 && !top.isColumn && strings.ContainsAny(strings.Trim(before, " ,\t"), " ,\t"): // as in MATLAB and MiniZinc
		n.emit(top.label, before, whole)
		top.parts, top.isMatrix = top.parts+2, true
	case endsRow && strings.TrimSpace(before) != "":
		n.pending.WriteString(before + ",")
		top.isColumn = true
	case endsRow:
	case kind < 0 || len(n.open) == maxDepth:
		n.emit("", "the bracket "+string(c)+" stands where none can", broken)
		n.open = nil
	default:
		top.parts++
		next := opening{line: n.at.Number, closer: ")]}"[kind], label: top.label}
		if strings.Trim(before, ", ") != "" {
			match := keyAndName().FindStringSubmatch(before)
			n.entries(top, before[:len(before)-len(match[0])])
			if next.label, next.name = cmp.Or(strings.Trim(match[1], `"'`), next.label), match[2]; strings.HasPrefix(match[1], `"`) {
				n.tags |= inJSON
			}
		}
		n.open = append(n.open, next)
	}
}

// close ends the innermost list that is open, or the line, with the text since the last bracket.
func (n *nest) close(content string) {
	top := &n.open[len(n.open)-1]
	innermost := top.parts == 0 && top.closer != 0
	if top.closer == '}' && strings.Contains(content, `":`) {
		n.tags |= inJSON
	}
	if innermost {
		content = n.asNumbers(content)
	}
	numbers, _ := text.AppendValues(nil, content[:min(len(content), 30)])
	isFact := top.name != "" && top.name != "array" && top.closer == ')'
	switch {
	case top.isMatrix && numbers != nil:
		n.emit(top.label, content, whole)
	case !innermost || !isPlain(content) && severalEntries().MatchString(content[:min(len(content), 200)]):
		n.entries(top, content)
	case len(numbers) == 2 && (top.closer != ']' || len(n.open) > 2):
		if !strings.Contains(content, ",") { // so that (3 1) has the form of (2,4) beside it
			content = strings.Join(strings.Fields(content), ",")
		}
		n.emit(cmp.Or(top.label, top.name), content, paired)
		if outer := &n.open[len(n.open)-2]; outer.closer == ']' || outer.closer == '}' && n.tags&inJSON == 0 {
			outer.parts++ // so that a list marks its end even if this is its only pair
		}
	case len(numbers) != 1 || !isFact: // row(1) says nothing of the queens beside it
		n.emit(top.label, cmp.Or(strings.TrimSpace(content), "[]"), whole)
	}
	if top.parts > 1 {
		n.emit("", "]", ending)
	}
	if n.open = n.open[:len(n.open)-1]; len(n.open) == 0 {
		n.open = nil
	}
}

// asNumbers returns the content of an innermost list in plain numbers, if it spells one queen in another way.
func (n *nest) asNumbers(content string) string {
	top, outer := &n.open[len(n.open)-1], &n.open[len(n.open)-2]
	if content == "1-1" && top.closer == ']' || outer.closer == ']' && strings.EqualFold(content, "true") { // the solution for n = 1
		return "1"
	}
	if len(content) >= 200 || !strings.ContainsAny(content, ":=") {
		return content
	}
	if row, column := rowKey().FindStringSubmatch(content), columnKey().FindStringSubmatch(content); row != nil && column != nil {
		return row[1] + "," + column[1]
	}
	mayBeBoard := top.closer == '}' && (outer.closer == 0 || solutionWords().MatchString(top.label))
	if queen := firstQueen().FindStringSubmatch(content); queen != nil && mayBeBoard {
		top.parts = 2 // it must mark its end, or the next dictionary would join it
		return queen[1] + "," + queen[2]
	}
	return content
}

// entries gives each of those between commas a line. A key without an index becomes its label.
func (n *nest) entries(in *opening, content string) {
	for content != "" {
		end := text.IndexOutsideQuotes(content, ",")
		if end < 0 {
			end = len(content)
		}
		entry := strings.TrimSpace(content[:end])
		content = content[min(end+1, len(content)):]
		switch key := text.IndexOutsideQuotes(entry, ":="); {
		case entry == "..." && len(n.open) > 1:
			n.emit("", "the program has left out some of this list", broken)
		case strings.Trim(entry, ".? ") == "":
		case len(entry) > 2 && entry[0] == '"' && strings.IndexByte(entry[1:], '"') == len(entry)-2:
			n.emit(in.label, entry[1:len(entry)-1], 0)
			in.parts += 2
		case key >= 0 && (!strings.ContainsAny(entry[:key], "0123456789") || noneForSize().MatchString(entry)):
			name := strings.Trim(entry[:key], `"' `)
			if in.parts == 0 && in.closer == '}' && in.label != "" { // the n in "time": {"n": 10} is not the board's
				name = in.label + "_" + name
			}
			n.emit(name, name+entry[key:], 0).BodyFrom = len(name) + 1
		default:
			n.emit(in.label, entry, 0)
			in.parts += 2
		}
	}
}

func (n *nest) emit(label, content string, tags uint8) *text.Line {
	n.out = append(n.out, text.Line{Text: content, Label: label, Number: n.from, Tags: n.tags | tags, Open: n.at.Open && len(n.open) < 2})
	return &n.out[len(n.out)-1]
}
