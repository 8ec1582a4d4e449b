package pairs

import "example.com/nqueens/bitsolve/internal/split/kernel"

// While lanes are sorted into clusters each is two words, of which only the first moves:
//
//	       high half                                low half
//	key    the ranks below mostTags that are free   its number in its tree
//	rest   the other ranks that are free            its matrix row

const halfBits = 64 - mostTags

// keyOf and restOf take a bit for each rank that the lane uses.
func keyOf(diagonals uint64, number int) kernel.Word {
	return kernel.Word(^diagonals<<halfBits | uint64(number))
}

func restOf(diagonals uint64, row uint16) kernel.Word {
	return kernel.Word(^diagonals>>mostTags<<halfBits | uint64(row))
}

// laneOf finds the rest of a key. It returns a bit for each rank that the lane leaves free, and its matrix row.
func laneOf(key kernel.Word, rests []kernel.Word) (free uint64, row uint16) {
	rest := rests[uint32(key)]
	return uint64(rest>>halfBits<<mostTags | key>>halfBits), uint16(rest)
}
