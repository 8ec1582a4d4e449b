package join

import (
	"sync"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// Weights has a row for each name of the even list of a tile, and a column for each name of the odd one.
type Weights struct {
	store  *Store
	width  int
	narrow []uint16
	// Few weights are heavy, and often none is. So wide takes its memory only when the first of those is set.
	wide     []uint64
	widening sync.Once
}

// WeightsBytes bounds the memory of so many weights.
func WeightsBytes(cells int64) int64 { return int64(buffer.Spare * (2 + 8) * float64(1+cells)) }

// NewWeights returns weights that must all be set. There must be fewer than 2^31.
func (s *Store) NewWeights(rows, width int) *Weights {
	w := &Weights{store: s, width: width, narrow: s.narrow.Get(1 + rows*width)}
	w.narrow[0] = 0
	return w
}

// Free gives their memory back to the store.
func (w *Weights) Free() {
	w.store.narrow.Put(w.narrow)
	w.store.wide.Put(w.wide)
	w.narrow, w.wide = nil, nil
}

// Set sets some weights of a row, from a column on. Several workers may set different ones at once. For a
// weight that is kernel.Heavy or more it takes any value, and SetHeavy must follow.
func (w *Weights) Set(row, column int, weights []uint16) {
	copy(w.narrow[1+row*w.width+column:], weights)
}

// SetHeavy sets one such weight, which must be below 2^kernel.WeightBits.
func (w *Weights) SetHeavy(row, column int, weight uint64) {
	w.widening.Do(func() { w.wide = w.store.wide.Get(len(w.narrow)) })
	index := 1 + row*w.width + column
	w.narrow[index], w.wide[index] = kernel.Heavy, weight
}

// finished returns them as the kernel takes them. No more may be set.
func (w *Weights) finished() kernel.Weights { return kernel.Weights{Narrow: w.narrow, Wide: w.wide} }
