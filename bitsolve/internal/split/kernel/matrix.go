package kernel

import (
	"math/bits"

	"example.com/nqueens/bitsolve/internal/buffer"
)

// PaddedWidth is the length of a row of a Matrix for so many groups.
func PaddedWidth(groups int) int { return (groups + GroupBatch - 1) / GroupBatch * GroupBatch }

// DrainedWidth is its length once it is drained.
func DrainedWidth(groups int) int { return (groups + drainStep - 1) / drainStep * drainStep }

const drainStep = 16

// maxNarrow is the most that the narrow part of an entry holds between calls.
const maxNarrow = 127

// A Matrix has a row of counts for each of some kinds of lanes. An entry is the sum of
// a narrow part, which stays in the cache, and a wide part, which is seldom touched.
type Matrix struct {
	width, drainedWidth int
	narrow              []uint8
	wide                []uint32
	widened             []bool // for each GroupBatch entries: whether a wide part may not be 0
}

// Reshape gives a matrix whose entries are all 0 another size. It reuses its memory.
func (m *Matrix) Reshape(rows, groups int) {
	m.width, m.drainedWidth = PaddedWidth(groups), DrainedWidth(groups)
	entries := rows * m.width
	if entries > cap(m.narrow) {
		room := PaddedWidth(entries + entries/4)
		m.narrow, m.wide, m.widened = buffer.New[uint8](room), buffer.New[uint32](room), make([]bool, room/GroupBatch)
	}
	m.narrow, m.wide, m.widened = m.narrow[:entries], m.wide[:entries], m.widened[:entries/GroupBatch]
}

func (m *Matrix) add(row uint16, group int, count uint32) {
	entry := uint(int(row)*m.width + group)
	sum := uint32(m.narrow[entry]) + count
	if sum > maxNarrow {
		m.wide[entry] += sum
		m.widened[entry/GroupBatch], sum = true, 0
	}
	m.narrow[entry] = uint8(sum)
}

// counterPlanes are enough to count to MaxCall.
const counterPlanes = 16

// addPlanes adds a group's bit-sliced counters, whose first plane is worth unit, and
// clears them.
func (m *Matrix) addPlanes(planes []Vector, unit uint32, rows *[Lanes]uint16, group int) {
	for p := range planes {
		if plane := &planes[p]; !plane.empty() {
			m.addLanes(plane, unit<<(p%counterPlanes), rows, group)
			*plane = Vector{}
		}
	}
}

// addLanes adds count to the group's entry for each of some lanes.
func (m *Matrix) addLanes(lanes *Vector, count uint32, rows *[Lanes]uint16, group int) {
	for w, word := range lanes {
		for ; word != 0; word &= word - 1 {
			m.add(rows[uint(64*w+bits.TrailingZeros64(word))%Lanes], group, count)
		}
	}
}

// drainWide adds the wide parts of some rows to dst, and clears them.
func (m *Matrix) drainWide(dst []uint32, firstRow int) {
	first := firstRow * m.width
	widened := m.widened[first/GroupBatch:][:len(dst)/m.drainedWidth*m.width/GroupBatch]
	for batch := range widened {
		if widened[batch] {
			row, group := batch*GroupBatch/m.width, batch*GroupBatch%m.width
			sums := dst[row*m.drainedWidth+group:][:min(GroupBatch, m.drainedWidth-group)]
			wide := m.wide[first+batch*GroupBatch:][:len(sums)]
			for i, count := range wide {
				sums[i] += count
			}
			clear(wide)
			widened[batch] = false
		}
	}
}
