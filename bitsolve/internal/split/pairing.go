package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// chunkLength bounds, give or take a batch of keys, the streamed placements that
// are filtered at a time. That bounds the memory for filtering and the time
// between checks for cancellation, and still repays each block's tables.
const chunkLength = 1 << 19

// A blockVisit has a block's tables loaded, and is given the streamed placements
// that its lanes' shared diagonals leave, from firstKey on.
type blockVisit func(rows []uint32, survivors kernel.Stream, firstKey int)

// pairUp streams a panel's keys past all its blocks of lanes.
func (r *recordCount) pairUp(ctx context.Context, m method, lanes *laneBlocks, s *stream, p *panel, visit blockVisit) error {
	for from := p.from; from < p.to; {
		to := from + kernel.KeyBatch
		for to < p.to && s.starts[to]-s.starts[from] < r.chunkLength {
			to += kernel.KeyBatch
		}
		chunk := s.keys(from, to)
		if m.sieve {
			// The sieve reads keys from the placements: one group needs no padding.
			chunk.Sizes = []uint32{uint32(len(chunk.Placements))}
		}
		var path [2*kernel.MaxRows + 1]kernel.Stream // a lane has two diagonals a queen
		for _, node := range lanes.clusters {
			survivors := chunk
			if node.depth > 0 {
				survivors = r.filter(r.kernels, path[node.depth-1], node)
			}
			path[node.depth] = survivors
			if len(survivors.Placements) == 0 {
				continue
			}
			for _, b := range lanes.blocks[node.from:node.to] {
				if err := ctx.Err(); err != nil {
					return err
				}
				r.kernels.Load(r.tables, b.planes, s.rows)
				visit(b.rows, survivors, from)
			}
		}
		from = to
	}
	return nil
}

func (w *workspace) filter(kernels *kernel.Set, parent kernel.Stream, node cluster) kernel.Stream {
	if len(w.filtered) < node.depth {
		w.filtered = append(w.filtered, kernel.Stream{})
	}
	s := &w.filtered[node.depth-1]
	s.Placements = extended(s.Placements[:0], len(parent.Placements)+kernel.Quad)
	s.Diagonals = extended(s.Diagonals[:0], len(parent.Placements)+kernel.Quad)
	s.Sizes = extended(s.Sizes[:0], len(parent.Sizes))
	length := kernels.Filter(*s, parent, node.diagonal)
	return kernel.Stream{Placements: s.Placements[:length], Diagonals: s.Diagonals[:length], Sizes: s.Sizes}
}
