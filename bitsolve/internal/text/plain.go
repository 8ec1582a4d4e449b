package text

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// AppendPlain is a fast AppendValues for the text of a huge board. That may have only digits, spaces, a comma straight
// after a number and, if inPairs is set, round brackets, which count as spaces. isPlain is false for any other text,
// and if a number does not fit 32 bits.
func AppendPlain(to []int32, text string, inPairs bool) (_ []int32, isPlain bool) {
	kinds := &plainKinds[0]
	if inPairs {
		kinds = &plainKinds[1]
	}
	to = slices.Grow(to, len(text)/2+1)
	count, rest := readPlain(to[len(to):cap(to)], text, kinds)
	if to = to[:len(to)+count]; len(rest) >= lookAhead {
		return to, false
	}
	count, rest = readPlain(to[len(to):cap(to)], rest+padding, kinds)
	return to[:len(to)+count], len(rest) < lookAhead
}

// lookAhead is how many bytes readPlain needs at the start of each number.
const lookAhead = 12

var padding = strings.Repeat(" ", lookAhead)

type byteKind uint8

const (
	otherByte byteKind = iota
	commaByte
	spaceByte
)

// plainKinds has the kind of each byte outside pairs, and then among them.
var plainKinds = [2][256]byteKind{
	{',': commaByte, ' ': spaceByte},
	{',': commaByte, ' ': spaceByte, '(': spaceByte, ')': spaceByte},
}

// readPlain stops at anything that is not plain, or when fewer than lookAhead bytes are left.
func readPlain(to []int32, text string, kinds *[256]byteKind) (count int, rest string) {
	i := 0
	for i+lookAhead <= len(text) {
		ahead := text[i : i+lookAhead]
		// Each digit becomes its value, and the first byte that is none gets its top bit set in others.
		word := binary.LittleEndian.Uint64([]byte(ahead[:8])) ^ 0x3030_3030_3030_3030
		others := (word | (word + 0x7676_7676_7676_7676)) & 0x8080_8080_8080_8080
		value, digits := uint64(0), 8
		if others == 0 {
			for value = valueOfDigits(word); digits < lookAhead-1 && ahead[digits]-'0' <= 9; digits++ {
				value = 10*value + uint64(ahead[digits]-'0')
			}
		} else if kinds[ahead[0]] == spaceByte {
			i++
			continue
		} else if digits = bits.TrailingZeros64(others) / 8; digits > 0 {
			value = valueOfDigits(word << ((64 - 8*digits) & 63))
		}
		if digits == 0 || kinds[ahead[digits]] == otherByte || value > math.MaxInt32 {
			break
		}
		to[count] = int32(value)
		count, i = count+1, i+digits+1
	}
	return count, text[i:]
}

// valueOfDigits takes eight digits, the leading one in the lowest byte. Each product joins neighbouring groups of them.
func valueOfDigits(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff_00ff_00ff_00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000_ffff_0000_ffff
	return word * (10_000<<32 + 1) >> 32
}
