package board

import "regexp"

var (
	// remark matches the lines that may stand between boards: comments, rules,
	// code fences, and headings and totals such as "Solution 3" and "92 solutions found".
	remark = regexp.MustCompile(`(?i)^\s*(` +
		`//.*|#+\s.*[^\s#qx._,|-].*|#+\pL*[a-pr-wyz][\pL ]*|#|[-=+*]{3,}|\x60{3}\w*|` +
		`(solution|board) *((#|no\.?) *\d+|\d{1,3})( of \d+)?|n *= *\d+:?|` +
		`(found )?\d+ (unique )?solutions?( found)?\.?|(total|count|(total|number of) solutions|solutions found) *[:=] *\d+` +
		`)[\s,;]*$`)

	// label matches what may stand before a board: "Solution 3:", "q =" or "8:".
	label = regexp.MustCompile(`^\s*(\pL[\pL _#]*\d* *[:=]|#?\d+[:.)] +[^\s.])`)

	// A title has a word and, apart from sizes and dates, nothing like a board.
	word       = regexp.MustCompile(`(?i)^[^\d]*\pL\pL[a-pr-wyz]|^\s*\d+[ -](queens|solutions)`)
	sizeOrDate = regexp.MustCompile(`(?i)\bn *= *\d+|\d+[ -](queens|solutions)|\b\d{4}-\d\d-\d\d[T \d:Z]*|\b\d\d?[./]\d\d?[./]\d{4}`)
	boardLike  = regexp.MustCompile(`\d[\s,;|]+\d|\d{4}|(\d\D+){3}\d|[\[({]\s*\d+\s*[,\s]\s*\d|[._] ?Q ?[._]|Q ?[._] ?[._]|[._] ?[._] ?Q`)
)

// withoutHeading returns the part of a line that may hold boards. Any words may
// make a title before the first board; later, words are more likely damage.
func withoutHeading(line []byte, first bool) []byte {
	if !mayHaveHeading(line) {
		return line
	}
	if first && word.Match(line) && !boardLike.Match(sizeOrDate.ReplaceAll(line, []byte("~"))) || remark.Match(line) {
		return nil
	}
	end := len(label.Find(line))
	if end > 0 && line[end-1] != ':' && line[end-1] != '=' {
		end-- // a bare number is a label only if something follows it
	}
	return line[end:]
}

// mayHaveHeading spares nearly every line the cost of the patterns.
func mayHaveHeading(line []byte) bool {
	for i, c := range line {
		switch {
		case isDigit(c), c == ' ', c == ',', c == 'Q', c == '_', c == '[', c == ']', c == '"':
		case c == '(' && i == 0:
			return false
		case c != '.' || i > 0 && isDigit(line[i-1]):
			return true
		}
	}
	return false
}
