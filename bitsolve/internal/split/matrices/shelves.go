package matrices

import (
	"encoding/binary"
	"slices"
	"sync"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// shelves keep what the strips of one phase would otherwise make again and again. They go by role, and some are nil.
type shelves struct {
	streams [2]*subboard.Shelf // the placements on streamed rows
	lanes   [2]*laneShelf      // the pools of a colour that is turned
}

// shelfSizes has the bytes of each shelf, or 0 if there is none.
type shelfSizes struct{ streams, lanes [2]int64 }

func (s shelfSizes) total() int64 {
	return s.streams[minor] + s.streams[major] + s.lanes[minor] + s.lanes[major]
}

// shelfSizes returns the shelves that fit some room, those for streams first. Long lists go without, since
// making them is a small part of counting them. The alternative tuning has none, and makes everything anew.
func (p *plan) shelfSizes(room int64, workers int) (sizes shelfSizes) {
	const mostForStreams, mostForLanes = 1 << 30, 128 << 20
	take := func(kept, passing, most int64) int64 {
		if kept > most || kept+passing > room || p.Tuning != phase.Standard {
			return 0
		}
		room -= kept + passing
		return kept + passing
	}
	for r, c := range p.colours {
		board, lengths := c.boards[c.streamed], c.lengths[c.streamed]
		// Each worker keeps room for one set of rows on its way to the shelf.
		passing := int64(workers) * board.ShelvedBytes(buffer.Spare*probeError*lengths.Longest)
		sizes.streams[r] = take(int64(len(p.DarkSets[c.streamed]))*board.ShelvedBytes(probeError*lengths.Mean), passing, mostForStreams)
	}
	for r, c := range p.colours {
		if s, streamed := c.way.(*streaming); streamed && c.turned() {
			const variants = 2 // a set of rows is in pools with other sets, or with other columns, in some strips
			// Each pool is rounded up to a whole block, and may have only one set.
			sizes.lanes[r] = take(variants*int64(len(p.DarkSets[c.sliced]))*s.pairing.LanesBytes(c.lengths[c.sliced].Mean), 0, mostForLanes)
		}
	}
	return sizes
}

// shelvesOf returns those of a phase, and lets go of those of the phase before.
func (j *job) shelvesOf(p *plan) shelves {
	if j.shelved != p {
		j.shelved, j.shelves = p, shelves{}
		sizes := p.shelfSizes(j.shelfBytes, j.workers)
		for _, r := range roles {
			if sizes.streams[r] > 0 {
				j.shelves.streams[r] = subboard.NewShelf(sizes.streams[r])
			}
			if sizes.lanes[r] > 0 {
				j.shelves.lanes[r] = &laneShelf{room: sizes.lanes[r], kept: map[laneKey]*pairs.Lanes{}}
			}
		}
	}
	return j.shelves
}

// A laneShelf keeps finished lanes, while it has room. A colour that is turned has the same pools in every
// record with the same odd rows, and each strip has such a record. A nil shelf keeps nothing.
type laneShelf struct {
	mu   sync.Mutex
	room int64
	kept map[laneKey]*pairs.Lanes
}

// A laneKey is all that the lanes of one colour depend on: their sets of rows and of columns, in order.
type laneKey string

func laneKeyOf(rows, columns []grid.Set) laneKey {
	key := binary.AppendUvarint(nil, uint64(len(rows)))
	for _, set := range slices.Concat(rows, columns) {
		key = binary.LittleEndian.AppendUint16(key, uint16(set))
	}
	return laneKey(key)
}

// find returns nil if it has no such lanes.
func (s *laneShelf) find(rows, columns []grid.Set) *pairs.Lanes {
	if s == nil {
		return nil
	}
	key := laneKeyOf(rows, columns)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.kept[key]
}

func (s *laneShelf) keep(rows, columns []grid.Set, lanes *pairs.Lanes) {
	if s == nil {
		return
	}
	key := laneKeyOf(rows, columns)
	s.mu.Lock()
	defer s.mu.Unlock()
	if bytes := lanes.Bytes() + int64(len(key)); s.kept[key] == nil && bytes <= s.room {
		s.kept[key], s.room = lanes, s.room-bytes
	}
}
