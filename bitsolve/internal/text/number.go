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

// Numbers is a list that grows without being copied, since it may take most of the memory.
type Numbers struct {
	full [][]int32
	last []int32
}

const numbersPerPart = 1 << 16

// Add appends a number.
func (n *Numbers) Add(value int32) {
	if len(n.last) == numbersPerPart {
		n.full, n.last = append(n.full, n.last), make([]int32, 0, numbersPerPart)
	}
	n.last = append(n.last, value)
}

// Len is how many there are.
func (n *Numbers) Len() int { return len(n.full)*numbersPerPart + len(n.last) }

// At returns one of them.
func (n *Numbers) At(i int) int {
	if part := i / numbersPerPart; part < len(n.full) {
		return int(n.full[part][i%numbersPerPart])
	}
	return int(n.last[i%numbersPerPart])
}

// Take returns them all, and leaves none.
func (n *Numbers) Take() []int {
	all := make([]int, n.Len())
	for i := range len(all) - len(n.last) {
		all[i] = n.At(i)
	}
	for i, last := 0, all[len(all)-len(n.last):]; i < len(last); i++ {
		last[i] = int(n.last[i])
	}
	n.Clear()
	return all
}

// Clear leaves none.
func (n *Numbers) Clear() { n.full, n.last = nil, n.last[:0] }
