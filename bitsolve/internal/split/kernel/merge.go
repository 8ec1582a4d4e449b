package kernel

// MergeStep is what the length of the lower halves in a merge must be a multiple of.
const MergeStep = 4

// Halves are placements on half of some rows. Each has a bit for each of its diagonals, and a code.
type Halves struct{ Diagonals, Codes []uint64 }

// A Merge lists the pairs of an upper and a lower half that share no diagonal, each as the sum of their
// codes, and returns their number. Neither list may be empty, and found must have room for every pair.
type Merge func(found []uint64, uppers, lowers *Halves) int

func portableMerge(found []uint64, uppers, lowers *Halves) (length int) {
	codes := lowers.Codes[:len(lowers.Diagonals)]
	for i, upper := range uppers.Diagonals {
		code := uppers.Codes[i]
		for j, lower := range lowers.Diagonals {
			found[length] = code + codes[j]
			if upper&lower == 0 { // compiled without a branch
				length++
			}
		}
	}
	return length
}
