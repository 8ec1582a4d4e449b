package puzzle

import (
	"cmp"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// withoutBlockComments is the Rewrite of a puzzle's text. It blanks out %* these *%, as in answer set programming,
// and /* these */, as in MiniZinc. Whether %* opens one shows only at its end, so the first takes all the rest.
func withoutBlockComments(first text.Line, after text.Peeker) (taken int, lines []text.Line) {
	if !strings.Contains(first.Text, "%*") && !strings.Contains(first.Text, "/*") {
		return 0, nil
	}
	for line, more := first, true; more; line, more = after(len(lines) - 1) {
		lines = append(lines, line)
	}
	comments := blockComments(lines)
	for i := range lines {
		var kept []byte
		for len(comments) > 0 && comments[0].from.line <= i {
			if kept == nil {
				kept = []byte(lines[i].Text)
			}
			from, to := comments[0].from.on(i, 0), comments[0].to.on(i, len(kept))
			if copy(kept[from:to], strings.Repeat(" ", to-from)); comments[0].to.line > i {
				break
			}
			comments = comments[1:]
		}
		if kept != nil {
			lines[i].Text = string(kept)
		}
	}
	return len(lines), lines
}

// A place is a byte of one of some lines.
type place struct{ line, at int }

// on returns the place's byte if it is on a line, and otherwise another.
func (p place) on(line, otherwise int) int {
	if p.line == line {
		return p.at
	}
	return otherwise
}

type comment struct{ from, to place }

// blockComments returns the outermost ones, in order. Those with % nest, as they do for clingo. So a banner
// of %***** closes nothing, and stays a comment of one line.
func blockComments(lines []text.Line) (found []comment) {
	var open []place
	var slash *place
	for i, line := range lines {
		inLineComment := false
		for at := 0; at < len(line.Text); at++ {
			here := place{i, at}
			switch sign := line.Text[at:min(at+2, len(line.Text))]; {
			case slash != nil && sign == "*/":
				found, slash, at = append(found, comment{*slash, place{i, at + 2}}), nil, at+1
			case slash != nil:
			case sign == "*%" && len(open) > 0:
				from := open[len(open)-1]
				inner, _ := slices.BinarySearchFunc(found, from, func(c comment, p place) int {
					return cmp.Or(c.from.line-p.line, c.from.at-p.at)
				})
				found, open, at = append(found[:inner], comment{from, place{i, at + 2}}), open[:len(open)-1], at+1
			case inLineComment && len(open) == 0:
			case sign == "%*":
				open, at = append(open, here), at+1
			case sign == "/*" && !inLineComment && (at == 0 || !inWord(line.Text[at-1]) || text.IsDigit(line.Text, at-1)):
				slash, at = &here, at+1
			case sign[0] == '%' || sign[0] == '$':
				inLineComment = true
			}
		}
	}
	return found
}
