package board

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"sync"
)

// A digitTable has the four digits of each number under 10,000, the leading one in the lowest byte. Two of its entries
// give the text of a number several times as fast as strconv does.
type digitTable [10_000]uint32

var theDigitTable = sync.OnceValue(func() *digitTable {
	var table digitTable
	for number := range uint32(len(table)) {
		table[number] = number/1000 | number/100%10<<8 | number/10%10<<16 | number%10<<24
	}
	return &table
})

// text returns the digits of a number under 10⁸ as characters in the low bytes of a word, and how many they are.
// It takes no branch on their count.
func (t *digitTable) text(number uint32) (word uint64, length int) {
	digits := uint64(t[number/10_000]) | uint64(t[number%10_000])<<32
	zeros := bits.TrailingZeros64(digits|1<<56) / 8 // in front; the last digit stays even if it is 0
	return (digits | 0x3030_3030_3030_3030) >> (8 * zeros & 63), 8 - zeros
}

// appendNumber appends a number that is not negative.
func (t *digitTable) appendNumber(text []byte, number int) []byte {
	if number >= 1e8 {
		return strconv.AppendInt(text, int64(number), 10)
	}
	word, length := t.text(uint32(number))
	return binary.LittleEndian.AppendUint64(text, word)[:len(text)+length]
}

// appendNumbers appends a separator and then number + add, for each of some numbers. No sum may be negative or reach 10⁸.
func (t *digitTable) appendNumbers(text []byte, separator byte, numbers []int, add int) []byte {
	end := len(text)
	text = slices.Grow(text, 9*len(numbers))
	for _, number := range numbers {
		word, length := t.text(uint32(number + add))
		room := text[end : end+9 : end+9]
		room[0] = separator
		binary.LittleEndian.PutUint64(room[1:], word)
		end += 1 + length
	}
	return text[:end]
}
