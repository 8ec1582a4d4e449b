package pairs

import (
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A Workspace is the kernel and the memory that one worker reuses from part to part.
type Workspace struct {
	kernel      kernel.Kernel
	longestCall int // kernel.MaxCall, unless a test wants to reach its edge cases
	tests       int // in the last count

	lister   *subboard.Lister
	prepared listing      // what the lister is prepared for
	streamed streamedRows // of the last count

	// path has the stream that is left at each depth of a tree of clusters. A lane has
	// two diagonals a queen.
	path               [2*kernel.MaxRows + 2]kernel.Stream
	partEnds, keptEnds []uint32
	matrix             kernel.Matrix // all 0 between counts
	counts             []uint32

	batch []rankSet // of lanes
	// Each of these has a word for each lane of a tree, and kernel.Slack more.
	keys, room []kernel.Word
}

// A listing is some rows of one of a colour's two sub-boards.
type listing struct {
	colour *Colour
	board  *subboard.Board
	rows   grid.Set
}

// NewWorkspace returns a workspace that runs the kernel of an instruction set.
func NewWorkspace(set kernel.InstructionSet) *Workspace {
	return &Workspace{kernel: set.New(), lister: subboard.NewLister(set), longestCall: kernel.MaxCall}
}

// Tests returns how often the last Count compared a streamed placement with a block.
func (w *Workspace) Tests() int { return w.tests }
