package pairs

import "example.com/nqueens/bitsolve/internal/split/kernel"

// A rankSet has a bit for each of some diagonals, by its rank (see streamFormat) and not by its number.
type rankSet uint64

// While lanes are sorted into clusters each is two words, of which only the first moves:
//
//	       high half                           low half
//	key    the lower 32 ranks that are free    its number in its tree
//	rest   the upper 32 ranks that are free    its matrix row

// halfBits is the size of each half of a word.
const halfBits = 32

func keyOf(used rankSet, number int) kernel.Word {
	return kernel.Word(^used<<halfBits) | kernel.Word(number)
}

func restOf(used rankSet, row uint16) kernel.Word {
	return kernel.Word(^used>>halfBits<<halfBits) | kernel.Word(row)
}

// laneOf finds the rest of a key. It returns a bit for each rank that the lane leaves free, and its matrix row.
func laneOf(key kernel.Word, rests []kernel.Word) (free uint64, row uint16) {
	rest := rests[uint32(key)]
	return uint64(rest>>halfBits<<halfBits | key>>halfBits), uint16(rest)
}
