package pairs

import (
	"iter"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// calls cuts a long stream into parts that are short enough for one call of a kernel.
// Each has all the groups, empty if they lie outside it.
func (w *Workspace) calls(s kernel.Stream) iter.Seq[kernel.Stream] {
	return func(yield func(kernel.Stream) bool) {
		for from := 0; from < len(s.Placements); from += w.longestCall {
			if !yield(w.part(s, from, min(from+w.longestCall, len(s.Placements)))) {
				return
			}
		}
	}
}

func (w *Workspace) part(s kernel.Stream, from, to int) kernel.Stream {
	if to-from == len(s.Placements) {
		return s
	}
	w.partEnds = buffer.Resized(w.partEnds, len(s.Ends))
	for group, end := range s.Ends {
		w.partEnds[group] = uint32(min(max(int(end), from), to) - from)
	}
	return kernel.Stream{Placements: s.Placements[from:to], Ends: w.partEnds}
}

// filter sets dst to the placements of src that have none of the tags.
func (w *Workspace) filter(dst *kernel.Stream, src kernel.Stream, tags kernel.Placement) {
	dst.Placements, dst.Ends = withSlack(dst.Placements[:0], len(src.Placements)), buffer.Resized(dst.Ends, len(src.Ends))
	if len(src.Placements) <= w.longestCall {
		dst.Placements = dst.Placements[:w.kernel.Filter(*dst, src, tags)]
		return
	}
	clear(dst.Ends)
	kept := 0
	w.keptEnds = buffer.Resized(w.keptEnds, len(src.Ends))
	for part := range w.calls(src) {
		kept += w.kernel.Filter(kernel.Stream{Placements: dst.Placements[kept:], Ends: w.keptEnds}, part, tags)
		for group, end := range w.keptEnds {
			dst.Ends[group] += end
		}
	}
	dst.Placements = dst.Placements[:kept]
}
