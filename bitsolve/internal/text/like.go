package text

import (
	"math"
	"strings"
)

// A ByteSet tells quickly whether a line has only some bytes.
type ByteSet [256]bool

// Bytes returns the set of those in a string.
func Bytes(members string) *ByteSet {
	var set ByteSet
	for _, c := range []byte(members) {
		set[c] = true
	}
	return &set
}

// Has reports whether it has every byte of a line.
func (set *ByteSet) Has(line string) bool {
	for i := range len(line) {
		if !set[line[i]] {
			return false
		}
	}
	return true
}

// Template returns a line with a single 0 for each run of digits, for AppendLike. A line with -0 gets an empty one:
// its digits would give the right value there, but not for any other number in that place.
func Template(line string) string {
	if strings.Contains(line, "-0") {
		return ""
	}
	template := make([]byte, 0, len(line))
	for i, c := range []byte(line) {
		if !IsDigit(line, i) {
			template = append(template, c)
		} else if !IsDigit(line, i-1) {
			template = append(template, '0')
		}
	}
	return string(template)
}

// AppendLike appends the numbers of a line, if it has a certain Template.
func AppendLike(to []int, line, template string) (_ []int, alike bool) {
	i := 0
	for _, want := range []byte(template) {
		if i >= len(line) {
			return to, false
		}
		c := line[i]
		if i++; want != '0' && c == want {
			continue
		} else if want != '0' || c-'0' > 9 {
			return to, false
		}
		value := int(c - '0')
		if i < len(line) { // No branch could foretell a second digit, so arithmetic takes it.
			digit := int(line[i] - '0')
			isDigit := (digit - 10) >> 8 // all ones, or zero
			value, i = value+(9*value+digit)&isDigit, i-isDigit
		}
		for ; i < len(line) && line[i]-'0' <= 9; i++ {
			value = int(min(10*int64(value)+int64(line[i]-'0'), math.MaxInt32))
		}
		to = append(to, value)
	}
	return to, i == len(line)
}

// AppendMarked appends the place of the marked cell in each row of a line, whose rows have n cells. The line must have
// one such cell in each, and differ from a template only in its cells. signs has the byte for an empty cell, and then for a marked one.
func AppendMarked(to []int, line, template, signs string, n int) (_ []int, alike bool) {
	if len(line) != len(template) {
		return to, false
	}
	empty, marked, place, marks := signs[0], signs[1], 0, 0
	for i := range len(line) {
		switch c, isCell := line[i], template[i] == empty || template[i] == marked; {
		case isCell && c == marked:
			to, marks, place = append(to, place), marks+1, place+1
		case isCell && c == empty:
			place++
		case isCell || c != template[i]:
			return to, false
		}
		if place == n {
			if marks != 1 {
				return to, false
			}
			place, marks = 0, 0
		}
	}
	return to, place == 0
}
