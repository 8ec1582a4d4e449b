package text

import (
	"math"
	"strconv"
	"strings"
)

// IsDigit reports whether text has an ASCII digit at i.
func IsDigit(text string, i int) bool { return uint(i) < uint(len(text)) && text[i]-'0' <= 9 }

func afterDigits(text string, i int) int {
	for IsDigit(text, i) {
		i++
	}
	return i
}

// Number reads the number that starts text, such as 3, -3, 3., 3.0 or 3.000e+00. Its length is 0
// if there is none. It is whole only if it also fits 32 bits.
func Number(text string) (value int32, length int, whole bool) {
	sign, start := int64(1), 0
	if text != "" && text[0] == '-' {
		sign, start = -1, 1
	}
	var sum int64
	for length = start; IsDigit(text, length); length++ {
		sum = min(10*sum+int64(text[length]-'0'), math.MaxInt32+1)
	}
	switch {
	case length == start:
		return 0, 0, false
	case length == len(text) || text[length] != '.' && !isExponent(text[length:]) || strings.HasPrefix(text[length:], ".."): // 1..8 is a range
		return int32(sign * sum), length, sum <= math.MaxInt32
	case text[length] == '.':
		length = afterDigits(text, length+1)
	}
	if isExponent(text[length:]) {
		length = afterDigits(text, length+2)
	}
	exact, err := strconv.ParseFloat(text[:length], 64)
	return int32(exact), length, err == nil && exact == math.Trunc(exact) && math.Abs(exact) <= math.MaxInt32
}

func isExponent(text string) bool {
	return len(text) > 2 && text[0]|' ' == 'e' && (text[1] == '+' || text[1] == '-') && IsDigit(text, 2)
}
