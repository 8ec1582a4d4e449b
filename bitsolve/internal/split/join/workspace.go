package join

import (
	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

const wordBytes = 8

// A Workspace is the kernel and the memory that one worker reuses from part to part.
type Workspace struct {
	joiner  kernel.Joiner
	longest int // the most words of a list that are joined at once

	lister   *subboard.Lister
	prepared listedRows // what the lister is prepared for

	listed []uint64      // a batch before it is dealt
	words  []kernel.Word // the lists of a task
}

type listedRows struct {
	colour *Colour
	board  *subboard.Board
	rows   grid.Set
}

// NewWorkspace returns one that runs the loops of an instruction set, on at most so many words of a list at once.
func NewWorkspace(set kernel.InstructionSet, longest int) *Workspace {
	return &Workspace{joiner: set.NewJoiner(), lister: subboard.NewLister(set), longest: longest}
}

// listerFor returns the lister, prepared for some rows of a list.
func (w *Workspace) listerFor(l *List, set grid.Set) *subboard.Lister {
	if wanted := (listedRows{l.colour, l.board, set}); w.prepared != wanted {
		rows := l.board.Rows(set)
		w.lister.Prepare(l.board, rows, l.board.DiagonalCodes(rows, func(diagonal uint) uint64 { return 1 << l.colour.rank[diagonal] }))
		w.prepared = wanted
	}
	return w.lister
}

// arenaWords is the room to join two lists with so many words together. A division copies a little over
// half of them. If they shrink more slowly than that, the join stops dividing early, and is only slower.
func arenaWords(words int) int { return 3*words + 8*kernel.Lanes }

// WorkspaceBytes bounds the memory of a Workspace whose batches have at most so many placements, and whose
// lister takes so many bytes.
func WorkspaceBytes(longest int, batch, lister float64) int64 {
	const fixed = 320 << 10 // the scratch space of the kernel
	return fixed + int64(buffer.Spare*(wordBytes*(batch+float64(arenaWords(2*longest)))+lister))
}
