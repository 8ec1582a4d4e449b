package matrices

import (
	"context"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// shortenWeights divides the weights of the kinds by their greatest common divisor. It leaves out the kinds
// that the tile does not have.
func (t *tile) shortenWeights() {
	for _, s := range t.stripes {
		for kind, links := range t.links[s.band] {
			if len(links) > 0 {
				t.unit = greatestCommonDivisor(t.unit, t.record.Weights[kind])
			}
		}
	}
	for kind, weight := range t.record.Weights {
		t.kindWeights[kind] = uint32(weight / max(t.unit, 1))
	}
}

func greatestCommonDivisor(x, y uint64) uint64 {
	for y != 0 {
		x, y = y, x%y
	}
	return x
}

// bandWeights is a worker's memory for the weights of one band on one choice of rows.
type bandWeights struct {
	// sums has what each half of the minor counts gives. A cell stands for at most 18 × 18 others, and no
	// kind has a weight over 48, so each is below 2^30.
	sums  [halves][]uint32
	short []uint16
}

// bandWeightBytes is its memory for each entry.
const bandWeightBytes = 4 + 4 + 2

// setWeights sets those of one stripe.
func (t *tile) setWeights(ctx context.Context, worker int, weights *join.Weights, number int) error {
	w, s := &t.job.workspaces[worker].weights, t.stripes[number]
	b, firstName := t.layouts[major].bands[s.band], t.Lists[odd].FirstName(number)
	width := pairs.MatrixWidth(len(b.streamed))
	rows := b.entries / width
	for slot := 0; slot < t.slots && ctx.Err() == nil; slot++ {
		t.addUp(t.streamer(worker), w, s, slot, b.entries)
		w.short = buffer.Resized(w.short[:0], b.entries)
		light := t.streamer(worker).Narrow(w.short, w.sums[lower]) < kernel.Heavy && len(w.sums[upper]) == 0
		for row := range rows {
			first := row * width
			weights.Set(slot*rows+row, firstName, w.short[first:][:len(b.streamed)])
			for i := 0; i < len(b.streamed) && !light; i++ {
				if weight := w.whole(first + i); weight >= kernel.Heavy {
					weights.SetHeavy(slot*rows+row, firstName+i, weight)
				}
			}
		}
	}
	return ctx.Err()
}

// addUp fills the sums for one slot of a stripe. It leaves those of the upper halves empty if they are all 0.
func (t *tile) addUp(streamer *pairs.Workspace, w *bandWeights, s stripe, slot, entries int) {
	w.sums[lower], w.sums[upper] = buffer.Zeroed(w.sums[lower], entries), w.sums[upper][:0]
	for _, term := range s.terms {
		if term.slot != slot {
			continue
		}
		if wide, _ := term.matrices(upper); wide != nil && len(w.sums[upper]) == 0 {
			w.sums[upper] = buffer.Zeroed(w.sums[upper], entries)
		}
		for h := range halves {
			term.addWeights(streamer, w.sums[h], h, &t.links[s.band], &t.kindWeights)
		}
	}
}

func (w *bandWeights) whole(entry int) uint64 {
	if len(w.sums[upper]) == 0 {
		return uint64(w.sums[lower][entry])
	}
	return uint64(w.sums[lower][entry]) + uint64(w.sums[upper][entry])<<halfBits
}
