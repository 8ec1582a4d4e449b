package localsearch

import "math/rand/v2"

// freeLines lists the rows, or the columns, that have no given queen: first the
// empty ones, then those that the search has filled.
type freeLines struct {
	order []int32
	index []int32 // of each line in order
	empty int
}

// newFreeLines lists the vacant lines in random order.
func newFreeLines(occupants []occupant, random *rand.Rand) freeLines {
	f := freeLines{index: make([]int32, len(occupants))}
	for line, who := range occupants {
		if who == vacant {
			f.order = append(f.order, int32(line))
			f.index[line] = int32(f.empty)
			f.empty++
			f.moveTo(line, random.IntN(f.empty))
		}
	}
	return f
}

func (f *freeLines) fill(line int) {
	f.empty--
	f.moveTo(line, f.empty)
}

func (f *freeLines) vacate(line int) {
	f.moveTo(line, f.empty)
	f.empty++
}

func (f *freeLines) moveTo(line, to int) {
	from, displaced := f.index[line], f.order[to]
	f.order[from], f.index[displaced] = displaced, from
	f.order[to], f.index[line] = int32(line), int32(to)
}
