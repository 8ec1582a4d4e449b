package board

import (
	"strings"
	"unicode"

	"example.com/nqueens/bitsolve/internal/text"
)

var (
	// label matches "Solution 3:", "q =", "1.", "#1)" and R's "[1]" and "[1,]".
	label = text.Pattern(`^\s*(?:[^\[({]*?(?:\pL[^\[({]*?(?:[:=：]|->|=>|→))+|#?\d+(?:[:)]|\.\s|\s+-+>?\s)|\[\d+,?\]\s)`)
	// trailingComment follows numbers. In a grid, # is a square.
	trailingComment = text.Pattern(`(?:\s+[#%]|//).*`)
)

// splitLabel takes no label that may itself be a board.
func splitLabel(line text.Line) start {
	if mayHaveLabel(line.Text) {
		const longest = 200
		end := len(label().FindString(line.Text[:min(len(line.Text), longest)]))
		if rest := line.Text[end:]; end > 0 && strings.TrimSpace(rest) != "" && !text.MayBeBoard(line.Text[:end]) {
			return start{line, strings.TrimSpace(line.Text[:end]), strings.TrimSpace(rest)}
		}
	}
	return start{line, "", line.Text}
}

// mayHaveLabel spares nearly every line of list's output the cost of the pattern.
func mayHaveLabel(line string) bool {
	if line == "" || line[0] == '(' {
		return false
	}
	for i := range len(line) {
		switch c := line[i]; {
		case c-'0' <= 9, c == ' ', c == ',', c == 'Q', c == '[':
		case c == '.' && !text.IsDigit(line, i-1), c == ']' && i+1 == len(line):
		default:
			return true
		}
	}
	return false
}

// skeleton is what lines of one form share: all but their numbers and spaces.
func skeleton(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) || unicode.IsSpace(r) {
			return -1
		}
		return r
	}, line)
}

func withoutComment(body string) string {
	if !strings.ContainsAny(body, "#%/") {
		return body
	}
	return trailingComment().ReplaceAllString(body, "")
}
