package pairs

import (
	"example.com/nqueens/bitsolve/internal/split/pairs/kernel"
)

// A Workspace is the kernel and the memory that one worker reuses from part to part.
type Workspace struct {
	kernel kernel.Kernel
	limits limits
	tests  int // in the last count

	lister   lister
	streamed streamedRows // of the last count

	// path has the stream that is left at each depth of a tree of clusters. A lane has
	// two diagonals a queen.
	path               [2*kernel.MaxRows + 2]kernel.Stream
	piled              piledStream
	partEnds, keptEnds []uint32
	matrix             kernel.Matrix // all 0 between counts
	counts             []uint32

	diagonals []uint64
	lanes     []lane
}

// limits are constants, unless a test wants to reach their edge cases.
type limits struct {
	call   int    // placements, entries or links in a call of a kernel
	sieved uint64 // fits after which a matrix is handed over
}

// NewWorkspace returns a workspace that runs the kernel of an instruction set.
func NewWorkspace(set kernel.InstructionSet) *Workspace {
	return &Workspace{kernel: set.New(), limits: limits{call: kernel.MaxCall, sieved: 1 << 31}}
}

// Tests returns how often the last Count compared a streamed placement with a block.
func (w *Workspace) Tests() int { return w.tests }

// resized gives s another length, with little more capacity than that needs. New
// elements have any value.
func resized[T any](s []T, length int) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := make([]T, length, length+length/4)
	copy(longer, s)
	return longer
}

// zeroed returns zeros, in the memory of s if that has room.
func zeroed[T any](s []T, length int) []T {
	s = resized(s[:0], length)
	clear(s)
	return s
}
