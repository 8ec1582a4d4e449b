package text

// Numbers is a list that grows without being copied, since it may take most of the memory. It is kept in parts.
// With a Spool, reading it in order is fast, and jumping between parts is slow.
type Numbers struct {
	// Spool, unless nil, takes the parts that would need more than 4 MiB.
	Spool *Spool

	full []part
	held int // how many of those have their values in memory
	last []int32
}

const numbersPerPart, mostHeldParts = 1 << 16, 16

// A part follows a pattern, or has its values in memory, or else in the spool.
type part struct {
	pattern *progressions
	values  []int32
	offset  int64 // in the spool
}

// Add appends a number.
func (n *Numbers) Add(value int32) {
	if len(n.last) == numbersPerPart {
		n.packLast()
	}
	n.last = append(n.last, value)
}

// AddAll appends some numbers.
func (n *Numbers) AddAll(values []int32) {
	for len(values) > 0 {
		if len(n.last) == numbersPerPart {
			n.packLast()
		}
		fit := min(len(values), numbersPerPart-len(n.last))
		n.last, values = append(n.last, values[:fit]...), values[fit:]
	}
}

func (n *Numbers) packLast() {
	p := part{pattern: progressionsOf(n.last)}
	packed := p.pattern != nil
	if !packed && n.Spool != nil && n.held >= mostHeldParts {
		p.offset, packed = n.Spool.add(n.last)
	}
	if !packed {
		p.values, n.last = n.last, make([]int32, 0, numbersPerPart)
		n.held++
	}
	n.full, n.last = append(n.full, p), n.last[:0]
}

// part returns the pattern of one, or else its values, which are good until the next call.
func (n *Numbers) part(index int) (*progressions, []int32) {
	if index == len(n.full) {
		return nil, n.last
	} else if p := &n.full[index]; p.pattern != nil || p.values != nil {
		return p.pattern, p.values
	}
	return nil, n.Spool.part(n.full[index].offset)
}

// Len is how many there are.
func (n *Numbers) Len() int { return len(n.full)*numbersPerPart + len(n.last) }

// At returns one of them.
func (n *Numbers) At(i int) int {
	pattern, values := n.part(i / numbersPerPart)
	if pattern != nil {
		return pattern.at(i % numbersPerPart)
	}
	return int(values[i%numbersPerPart])
}

// Take returns them all, and leaves none.
func (n *Numbers) Take() []int {
	defer n.Clear()
	return n.Span(0, 1, n.Len()).Slice()
}

// Clear leaves none.
func (n *Numbers) Clear() {
	if n.full, n.last, n.held = nil, n.last[:0], 0; n.Spool != nil {
		n.Spool.rewind()
	}
}
