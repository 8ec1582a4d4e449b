package board

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// appendNumber appends a number that is not negative. It makes up to eight digits side by side in one word, which is
// several times as fast as strconv, and has no branch on how many there are.
func appendNumber(text []byte, number int) []byte {
	if number >= 1e8 {
		return strconv.AppendInt(text, int64(number), 10)
	}
	// Each step halves the groups of digits, with the leading half in the lower bytes. The products divide by 100 and 10.
	fours := uint64(uint32(number)/1e4) | uint64(uint32(number)%1e4)<<32
	leading := fours * 10486 >> 20 & 0x7f_0000_007f
	twos := leading | (fours-100*leading)<<16
	leading = twos * 103 >> 10 & 0x000f_000f_000f_000f
	digits := leading | (twos-10*leading)<<8
	zeros := bits.TrailingZeros64(digits|1<<56) / 8 // in front; the last digit stays even if it is 0
	return binary.LittleEndian.AppendUint64(text, (digits|0x3030_3030_3030_3030)>>(8*zeros))[:len(text)+8-zeros]
}
