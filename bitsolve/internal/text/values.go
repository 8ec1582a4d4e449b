package text

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Missing stands among numbers for a value that a program could not give. No text is read as this number.
const Missing = -1 << 31

const missingWords = `(?i:-?nan|<?na>?|none|null|nil|nothing|undefined|missing|-?inf(?:inity)?|#?n/a)`

var missing = Pattern(`^` + missingWords + `(?:>|\b)`)

// MissingLength returns the length of the NaN, None or the like that starts text, or 0.
func MissingLength(text string) int {
	if text == "" || strings.IndexByte("nNuUmMiI<#-", text[0]) < 0 {
		return 0
	}
	return len(missing().FindString(text))
}

// Value reads the number or the missing value that starts text. Its results are those of Number.
func Value(text string) (value int32, length int, whole bool) {
	if value, length, whole = Number(text); length > 0 {
		return value, length, whole
	}
	length = MissingLength(text)
	return Missing, length, length > 0
}

// ErrEmptyField reports a gap among values. Without the one that is missing, the rest might solve a smaller board.
var ErrEmptyField = errors.New("a value is missing before a comma or semicolon")

// AppendValues appends those between the spaces, bars, quotes, commas or semicolons of a text. It returns nil
// if there is anything else, and gap is ErrEmptyField or nil.
func AppendValues(to []int, text string) (_ []int, gap error) {
	for emptyField, filled, length := false, false, 1; text != ""; text, length = text[length:], 1 {
		switch text[0] {
		case ' ', '\t', '|', '"', '\'':
		case ',', ';':
			emptyField, filled = emptyField || !filled, false
		default:
			if value, end := digitsValue(text); end > 0 && end < len(text) && (text[end] == ' ' || text[end] == ',') && !emptyField { // as nearly all are
				to, length, filled = append(to, value), end, true
				break
			}
			value, size, whole := Value(text)
			if r, width := utf8.DecodeRuneInString(text); size == 0 && unicode.IsSpace(r) {
				length = width
				break
			} else if !whole || size < len(text) && text[size] == '-' {
				return nil, nil
			} else if emptyField {
				gap = ErrEmptyField
			}
			to, length, filled = append(to, int(value)), size, true
		}
	}
	return to, gap
}

// digitsValue reads up to nine digits.
func digitsValue(text string) (value, end int) {
	for ; end < min(len(text), 9) && text[end]-'0' <= 9; end++ {
		value = 10*value + int(text[end]-'0')
	}
	return value, end
}

// Digits returns those of a text that has nothing else but padding, or nil.
func Digits(text string) (digits []int) {
	for _, c := range []byte(strings.Trim(text, " \t\"',;")) {
		if c-'0' > 9 {
			return nil
		}
		digits = append(digits, int(c-'0'))
	}
	return digits
}

// Skeleton is what lines of one form share: it has 0 for each number, small letters and no spaces.
func Skeleton(line string) string {
	inNumber := false
	return strings.Map(func(r rune) rune {
		goesOn := inNumber
		switch inNumber = unicode.IsDigit(r) || r == '.' && goesOn; {
		case inNumber && goesOn, unicode.IsSpace(r):
			return -1
		case inNumber:
			return '0'
		}
		return unicode.ToLower(r)
	}, line)
}

// IndexOutsideQuotes returns the index of the first of some ASCII signs that no quotes enclose, or -1.
func IndexOutsideQuotes(text, signs string) int {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c == '"' || c == '\'' {
			i += strings.IndexByte(text[i+1:], c) + 1
		} else if c-'0' > 9 && c != '.' && strings.IndexByte(signs, c) >= 0 {
			return i
		}
	}
	return -1
}
