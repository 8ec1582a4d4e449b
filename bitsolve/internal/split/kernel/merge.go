package kernel

// MergeStep is what the number of lower halves in a Match must be a multiple of.
const MergeStep = 4

// Halves are placements on half of some rows. Each has a bit for each of its diagonals, and a code.
type Halves struct{ Diagonals, Codes []uint64 }

// A Match is some upper halves and some lower ones that follow each other in their lists, at least one of each.
type Match struct{ UpperFrom, UpperTo, LowerFrom, LowerTo uint32 }

// A Merge lists, for each match, the pairs of an upper and a lower half that share no diagonal. It gives each
// as the sum of their codes, and returns their number. There must be room for every pair.
type Merge func(found []uint64, uppers, lowers *Halves, matches []Match) int

func portableMerge(found []uint64, uppers, lowers *Halves, matches []Match) (length int) {
	for _, m := range matches {
		diagonals, codes := lowers.Diagonals[m.LowerFrom:m.LowerTo], lowers.Codes[m.LowerFrom:m.LowerTo]
		for i := m.UpperFrom; i < m.UpperTo; i++ {
			length += mergeOne(found[length:], uppers.Diagonals[i], uppers.Codes[i], diagonals, codes)
		}
	}
	return length
}

func mergeOne(found []uint64, upper, code uint64, diagonals, codes []uint64) (length int) {
	codes = codes[:len(diagonals)]
	for j, lower := range diagonals {
		found[length] = code + codes[j]
		if upper&lower == 0 { // compiled without a branch
			length++
		}
	}
	return length
}
