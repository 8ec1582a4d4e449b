package puzzle

import (
	"strings"

	"example.com/nqueens/bitsolve/internal/text"
)

// blockComments blanks out /* these */, as in MiniZinc, and in facts also %* these *%, which may nest.
type blockComments struct {
	inFacts    bool
	sawPercent bool   // there is a %* somewhere, which would open one in facts
	closer     string // of the comment that is open, if any
	depth      int
	from       int // the line on which it opens
}

// banner is a line comment that looks like the start of a block.
var banner = text.Pattern(`^\s*%\*{3,}\s*$`)

// rewrite is the Rewrite of a puzzle's text.
func (c *blockComments) rewrite(line text.Line, _ text.Peeker) (taken int, lines []text.Line) {
	if c.depth == 0 && (!strings.Contains(line.Text, "*") || banner().MatchString(line.Text)) {
		return 0, nil
	}
	c.sawPercent = c.sawPercent || strings.Contains(line.Text, "%*")
	var kept strings.Builder
	for rest := line.Text; rest != ""; {
		length, sign := 2, rest[:min(2, len(rest))]
		inPath := kept.Len() > 0 && line.Text[len(line.Text)-len(rest)-1]|' ' >= 'a' // as in data/*.param
		switch {
		case c.depth > 0 && sign == c.closer:
			c.depth--
			kept.WriteByte(' ')
		case sign == "%*" && c.inFacts && (c.depth == 0 || c.closer == "*%"), sign == "/*" && c.depth == 0 && !inPath:
			if c.depth++; c.depth == 1 {
				c.closer, c.from = "*"+sign[:1], line.Number
			}
		case c.depth > 0:
			length = 1
		case sign[0] == '%' || sign[0] == '$': // the rest is a comment of its own
			length = len(rest)
			kept.WriteString(rest)
		default:
			length = 1
			kept.WriteByte(rest[0])
		}
		rest = rest[length:]
	}
	line.Text = kept.String()
	return 1, []text.Line{line}
}

func (c *blockComments) err() error {
	if c.depth > 0 {
		return lineErrorf(c.from, "a comment opens here and is never closed")
	}
	return nil
}
