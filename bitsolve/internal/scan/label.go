package scan

import (
	"cmp"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// startOfList returns a line's label, and where its list starts, or -1 if it has none. Prose has brackets too.
func startOfList(line string) (name string, from int) {
	head := line[:min(len(line), 1000)]
	if strings.HasPrefix(line, `{"`) && strings.Contains(head, `":`) {
		return "", 0
	} else if !strings.ContainsAny(head, "0123456789:=：→>[({") {
		return "", -1
	}
	if match := label().FindStringSubmatch(head[:min(len(head), 200)]); match != nil && text.MissingLength(strings.TrimSpace(head)) == 0 {
		if name = cmp.Or(match[1], match[0]); text.MayBeBoard(name) {
			name = ""
		}
	}
	if isComment(head, strings.TrimSpace(name)) {
		return name, -1
	} else if strings.ContainsAny(head, "=:") {
		if where := assignments().FindStringIndex(head); where != nil && !strings.ContainsAny(head[:where[0]], "[({") && !text.MayBeBoard(head[:where[0]]) {
			return head[:where[0]], where[0]
		}
	}
	body := head[len(name):]
	if !strings.ContainsAny(body, "[({") {
		return name, -1
	}
	where := listStart().FindStringIndex(text.WithoutNoise(body))
	if where == nil {
		return name, -1
	}
	from = len(name) + where[0]
	before, list := body[:where[0]], body[where[0]:]
	plausible := text.MayBeBoard(list) || solutionWords().MatchString(head[:from]) || where[1] == len(body) || strings.Contains(list, "{")
	if text.MayBeBoard(before) || isUnclosed(before) || indexedName().MatchString(body) || strings.TrimSpace(head[:from]) != "" && (!plausible || lonePair().MatchString(body)) {
		return name, -1 // such as "size (8, 8)"
	}
	return head[:from], from
}

// isComment tells one from a line with a label such as "#1:".
func isComment(line, label string) bool {
	return text.IsComment(line) && (!strings.HasPrefix(label, "#") || strings.Contains(label, " "))
}

func isUnclosed(s string) bool {
	return strings.Count(s, "(")+strings.Count(s, "[")+strings.Count(s, "{") > strings.Count(s, ")")+strings.Count(s, "]")+strings.Count(s, "}")
}
