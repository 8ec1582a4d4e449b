package text

import (
	"strconv"
	"strings"
)

var (
	comment = Pattern("(?i)^\\s*(//|(\\| )?\\?- |%+(\\s|\\pL|$)|```[\\w-]*\\s*$|~~~|#+\\s.*[^\\s#qx._,;|*o+-]|#+\\pL*[a-pr-wyz][\\pL ]*$|#\\s*$)")
	// noise is numbers that are plainly no columns: dates, times, fractions, versions and sizes.
	noise = Pattern(`(?i)\b\d{4}[-/]\d\d?[-/]\d\d?(T\d\d)?|\b\d\d?[./-]\d\d?[./-]\d{4}\b|\b\d\d?:\d\d(:\d\d)?([.,]\d+)?\b|:\d\d:\d\d|` +
		`\d+\.\d+\.\d+\b(\s|$)|\d+\.\d*[1-9]\d*(e[-+]?\d+)?|\d+\.\d+ ?[a-zµ%]|(^|[\s:=])\d{1,3}(,\d{3})+(\s|\.|$)|\bn *= *\d+|\b\d+([x×]| [x×] )\d+\b|\d+[ -](queens|solutions)`)
	integer = Pattern(`\d+(\.0+(e\+\d+)?)?`)
	word    = Pattern(`\pL+`)
	token   = Pattern(`[\pL\d_]+`)
	// squares is a missing value among digits, an error in a spreadsheet, three numbers in a row, two pairs, three chess squares, or a queen among other squares.
	squares = Pattern(`^\s*(\d+` + missingWords + `\d*|` + missingWords + `\d{3,})\s*$|(\d+L, ?){3}|#(N/A|[A-Z/0]{3,}[!?])|\d([^\pL\d~]{1,8}\d+){2}|[(\[]\d+, ?\d+[)\]].*[(\[]\d+, ?\d+[)\]]|(\bQ?[a-zA-Z]\d\d?\b.*){3}|` +
		`([._|#*x-] *){2}[Qq♛♕](\PL|$)|(^|\PL)[Qq♛♕]( *[._|#*x-]){2}|[._|] *[Qq♛♕] *[._|]|\d[Qq]\d*/|^[^\pL]*[Qq♛♕][^\pL=:]*$`)
)

// IsComment reports whether the author has marked a line as no board. A query to Prolog is none either.
func IsComment(line string) bool { return comment().MatchString(line) }

// WithoutNoise puts as many tildes in place of dates, times and the like.
func WithoutNoise(line string) string {
	return noise().ReplaceAllStringFunc(line, func(found string) string { return strings.Repeat("~", len(found)) })
}

// MayBeBoard reports whether a line that no layout can read might yet be a board, or a row of
// one: damaged, or in a layout that we lack. Such a line must not be passed over.
func MayBeBoard(line string) bool {
	if !strings.ContainsAny(line, "0123456789Qq♛♕") {
		return isLetters(line) && Ruler(line) == 0
	}
	if strings.Count(Template(line), "0") == 1 && strings.Contains(strings.TrimSpace(line), " ") && !strings.ContainsAny(line, "Qq♛♕#") {
		return false // as for most headings, which need none of the patterns
	}
	if Ruler(line) > 0 && word().MatchString(line) && !integer().MatchString(token().FindString(line)[:1]) && len(word().FindAllString(line, 3)) == 3 {
		return false // such as row0,row1,row2,row3
	}
	line = WithoutNoise(line)
	small, digits := 0, 0
	for _, number := range integer().FindAllString(line, -1) {
		if digits += len(number); len(number) <= 2 {
			small++
		}
	}
	words, trimmed := word().FindAllString(line, -1), strings.TrimSpace(line)
	glued := !strings.ContainsAny(trimmed, " \t") && (IsDigit(trimmed, 0) || !strings.ContainsAny(trimmed, ":=")) && digits >= 5 && digits < len(trimmed) && len(trimmed) <= digits+5
	return squares().MatchString(line) || small >= 6 || small >= 3 && len(words) <= 1 || glued
}

// isLetters is true of columns named by letters, such as B D A C.
func isLetters(line string) bool {
	words := word().FindAllString(line, -1)
	return len(words) >= 4 && len(strings.Join(words, "")) == len(words)
}

// Ruler returns the number of columns that a line labels, as "a b c d", "0 1 2 3" and
// "q1,q2,q3,q4" do, or else 0.
func Ruler(line string) int {
	labels := token().FindAllString(line, -1)
	if len(labels) == 1 {
		labels = strings.Split(labels[0], "")
	}
	if len(labels) > 3 && !follows(labels[0], labels[1]) && !integer().MatchString(labels[0]) {
		labels = labels[1:] // the heading of the rows' labels
	}
	for i := 1; i < len(labels); i++ {
		if !follows(labels[i-1], labels[i]) {
			return 0
		}
	}
	if len(labels) < 3 {
		return 0
	}
	return len(labels)
}

func follows(first, second string) bool {
	stem := strings.TrimRight(first, "0123456789")
	if number, err := strconv.Atoi(first[len(stem):]); err == nil {
		return second == stem+strconv.Itoa(number+1)
	}
	return len(first) == 1 && len(second) == 1 && second[0] == first[0]+1
}
