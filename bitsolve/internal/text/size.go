package text

import "strconv"

// sizeWords come before a board's size. Other things have sizes too, so that word must stand alone or name the board.
const sizeWords = `(?:\bn|(?:^\W*|\b(?:(?:chess ?)?board|grid|problem|matrix|of|the|for|with|enter)[ _-]?)size(?: of (?:the )?(?:chess ?)?board)?|` +
	`(?:number|no\.?) of queens|dimension|größe|taille|tamaño|размер|大小为?)`

var (
	mention = Pattern(`(?i)` + sizeWords + `["']? *(?:[=:]|is|of)? *(\d{1,9})(?:$|[^\d.]|\.\D|\.$)` +
		`|\b(\d{1,9})[ -]?(?:queens|damen|reines|reinas|皇后)|(?:queens|damen) *[:=?] *(\d{1,3}) *$|\b(\d{1,2}) ?[x×] ?(\d{1,2})\b`)
	// counted is an n that counts something else.
	counted = Pattern(`(?i)\bn *= *\d+ (iterations|steps|runs|trials|samples)`)
	// statement is a line or label that says nothing but a size.
	statement = Pattern(`(?i)^[\s#=*"'-]*(?:(?:letting|for|solutions? for|enter(?: the)?) )?` +
		`(?:` + sizeWords + `["']? *[=:]? *\d+(?: ?[x×] ?\d+)?|\d+[ -]queens|(?:board )?\d+ ?[x×] ?\d+(?: board)?)[\s:;,.=*>-]*(?:\pL+ *[:=])?$`)
)

// StatedSize returns the n that a line mentions, as "Solving 8 queens" does, or 0. It is plain if the line
// says nothing else, as in "n = 8", "Size 8:" or "8x8".
func StatedSize(line string) (n int, plain bool) {
	match := mention().FindStringSubmatch(line)
	if match == nil || match[4] != match[5] || counted().MatchString(line) {
		return 0, false
	}
	n, _ = strconv.Atoi(match[1] + match[2] + match[3] + match[4])
	return n, statement().MatchString(line)
}
