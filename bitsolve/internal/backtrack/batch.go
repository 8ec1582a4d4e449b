package backtrack

// The bitmask recursion is applied to a batch of boards at a time.
//
// One board at a time, the processor cannot guess whether a row has another
// free square, and its wrong guesses cost more than the work. Here each step
// writes a child board whether or not it is a dead end, and only then moves the
// write position on by 0 or 1, and likewise the read position. Children follow
// their parents' order, so solutions still come in lexicographic order.

// maxN is the largest board.
const maxN = 32

// batchSize is how many boards of one depth are held at a time.
const batchSize = 128

// A node is a board with its top rows filled, seen from its next row.
type node struct {
	cols        uint64 // the columns without a queen
	left, right uint64 // squares attacked along each kind of diagonal
	free        uint64 // squares not yet tried
}

// A level is a batch of boards with the same number of queens. An array for
// each field makes indexing free, and a spare element lets expand read ahead.
type level struct {
	cols, left, right, free [batchSize + 1]uint64
	parent                  [batchSize]uint8 // where each board came from in the level above
}

func (v *level) node(i uint) node {
	return node{v.cols[i], v.left[i], v.right[i], v.free[i]}
}

func (v *level) set(i uint, n node) {
	v.cols[i], v.left[i], v.right[i], v.free[i] = n.cols, n.left, n.right, n.free
}

// expand fills children from the parents at read and after, until either runs out.
// The children's next row has the allowed squares only.
func expand(children, parents *level, read, count uint, allowed uint64) (nextRead, written uint) {
	_, count = children.cols[0], min(count, batchSize) // spares the loop its nil and bounds checks
	// Kept in a register: through memory, each step would wait for the last one's store.
	untried := parents.free[read]
	for read < count && written < batchSize {
		queen := untried & -untried
		untried ^= queen
		cols, left, right := parents.cols[read]^queen, (parents.left[read]|queen)<<1, (parents.right[read]|queen)>>1
		free := allowed & cols &^ (left | right)
		following := parents.free[read+1]
		children.set(written, node{cols, left, right, free})
		children.parent[written] = uint8(read)

		// Arithmetic, as the compiler would turn if statements into jumps.
		written += uint(-free >> 63)            // 1 if the child has a free square
		exhausted := (int64(untried) - 1) >> 63 // −1 if the parent has none left
		read -= uint(exhausted)
		untried |= following & uint64(exhausted)
	}
	parents.free[read] = untried
	return read, written
}
