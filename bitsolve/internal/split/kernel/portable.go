package kernel

import "math/bits"

// portable is the Kernel written in Go.
type portable struct {
	portableDivider
	tables  [maxTables]table
	used    int
	counter [counterPlanes]Vector // 0 between groups
}

func (*portable) Filter(dst, src Stream, tags Placement) (kept int) {
	to, start := dst.Placements[:len(src.Placements)+1], uint32(0)
	for group, end := range src.Ends {
		kept += keepUntagged(to[kept:], src.Placements[start:end], tags)
		dst.Ends[group], start = uint32(kept), end
	}
	return kept
}

func keepUntagged(to, from []Placement, tags Placement) (kept int) {
	for _, p := range from {
		to[kept] = p
		if p&tags == 0 { // compiled without a branch, which would be a coin toss
			kept++
		}
	}
	return kept
}

func (v *Vector) setAnd(x, y *Vector) {
	v[0], v[1], v[2], v[3] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3]
	v[4], v[5], v[6], v[7] = x[4]&y[4], x[5]&y[5], x[6]&y[6], x[7]&y[7]
}

func (k *portable) Load(planes []Vector, rows []Row) {
	k.used = len(rows) / 2
	var upper Vector
	var lower [maxColumns]Vector
	for t := range k.used {
		first, second := rows[2*t], rows[2*t+1]
		for squares := second.Used; squares != 0; squares &= squares - 1 {
			j := uint8(bits.TrailingZeros16(squares))
			lower[j].setAnd(&planes[second.Sum+j], &planes[second.Difference-j])
		}
		for squares := first.Used; squares != 0; squares &= squares - 1 {
			i := uint8(bits.TrailingZeros16(squares))
			upper.setAnd(&planes[first.Sum+i], &planes[first.Difference-i])
			for squares := second.Used; squares != 0; squares &= squares - 1 {
				j := uint8(bits.TrailingZeros16(squares))
				k.tables[t][i*second.Width+j].setAnd(&upper, &lower[j%maxColumns])
			}
		}
	}
}

// Count visits the bits of the counters, where the assembly transposes them.
func (k *portable) Count(stream Stream, rows *[Lanes]uint16, m *Matrix) {
	start := uint32(0)
	for group, end := range stream.Ends {
		if end > start {
			k.countGroup(stream.Placements[start:end])
			m.addPlanes(k.counter[:bits.Len32(end-start)], 1, rows, group)
		}
		start = end
	}
}

// countGroup adds four placements at a time, with carry-save adders.
func (k *portable) countGroup(placements []Placement) {
	for len(placements) > 0 {
		var quad [4]Vector
		taken := min(len(quad), len(placements))
		for i, p := range placements[:taken] {
			k.fit(&quad[i], p)
		}
		placements = placements[taken:]
		for w := range quad[0] {
			ones, carry1 := addBits(k.counter[0][w], quad[0][w], quad[1][w])
			ones, carry2 := addBits(ones, quad[2][w], quad[3][w])
			twos, carry := addBits(k.counter[1][w], carry1, carry2)
			k.counter[0][w], k.counter[1][w] = ones, twos
			for p := 2; carry != 0; p++ {
				word := &k.counter[p][w]
				*word, carry = *word^carry, *word&carry
			}
		}
	}
}

// fit sets lanes to those that share no diagonal with p.
func (k *portable) fit(lanes *Vector, p Placement) {
	p >>= entryShift
	e := &k.tables[0][uint8(p)]
	w0, w1, w2, w3, w4, w5, w6, w7 := e[0], e[1], e[2], e[3], e[4], e[5], e[6], e[7]
	for t := range k.tables[1:k.used] {
		p >>= 8
		e = &k.tables[1+t][uint8(p)]
		w0, w1, w2, w3, w4, w5, w6, w7 = w0&e[0], w1&e[1], w2&e[2], w3&e[3], w4&e[4], w5&e[5], w6&e[6], w7&e[7]
	}
	lanes[0], lanes[1], lanes[2], lanes[3], lanes[4], lanes[5], lanes[6], lanes[7] = w0, w1, w2, w3, w4, w5, w6, w7
}

func addBits(x, y, z uint64) (sum, carry uint64) {
	return x ^ y ^ z, x&y | (x^y)&z
}

func (*portable) Drain(dst []uint32, m *Matrix, firstRow int) {
	for row := range len(dst) / m.drainedWidth {
		narrow := m.narrow[(firstRow+row)*m.width:][:m.drainedWidth]
		counts := dst[row*m.drainedWidth:][:len(narrow)]
		for i, count := range narrow {
			counts[i] = uint32(count)
		}
		clear(narrow)
	}
	m.drainWide(dst, firstRow)
}

func (*portable) Narrow(lower []uint16, counts []uint32) (all uint32) {
	lower = lower[:len(counts)]
	for i, count := range counts {
		lower[i], all = uint16(count), all|count
	}
	return all
}

func (*portable) Weigh(x []uint32, y, z []uint16, links []Link) (sum uint64) {
	for _, link := range links {
		sum += uint64(x[link.X]) * uint64(link.minorSum(y, z))
	}
	return sum
}

func (*portable) Spread(x []uint32, y, z []uint16, links []Link, factor uint32) {
	for _, link := range links {
		x[link.X] += factor * link.minorSum(y, z)
	}
}

func (l Link) minorSum(y, z []uint16) uint32 {
	if z == nil {
		return uint32(y[l.Y])
	}
	return uint32(y[l.Y]) + uint32(z[l.Y])
}
