package text

import "strconv"

const sizeWords = `(?:\bn|\bsize|(?:number|no\.?) of queens|dimension|größe|taille|tamaño|размер|大小为?)`

var (
	mention = Pattern(`(?i)` + sizeWords + `["']? *(?:[=:]|is|of)? *(\d{1,9})(?:$|[^\d.]|\.\D|\.$)|\b(\d{1,9})[ -]?(?:queens|damen|reines|reinas|皇后)|\b(\d{1,9}) ?[x×] ?(\d{1,9})\b`)
	// statement is a line or label that says nothing but a size.
	statement = Pattern(`(?i)^[\s#=*"'-]*(?:(?:letting|board|for|solutions? for|enter(?: the)?) )?(?:` + sizeWords + `["']? *[=:]? *\d+(?: ?[x×] ?\d+)?|\d+[ -]queens|\d+ ?[x×] ?\d+(?: board)?)[\s:;,.=*>-]*(?:\pL+ *[:=])?$`)
)

// StatedSize returns the n that a line mentions, as "Solving 8 queens" does, or 0. It is plain if the line
// says nothing else, as in "n = 8", "Size 8:" or "8x8".
func StatedSize(line string) (n int, plain bool) {
	match := mention().FindStringSubmatch(line)
	if match == nil || match[3] != match[4] {
		return 0, false
	}
	n, _ = strconv.Atoi(match[1] + match[2] + match[3])
	return n, statement().MatchString(line)
}
