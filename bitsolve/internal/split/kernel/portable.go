package kernel

import "math/bits"

// Portable returns the kernels written in Go.
func Portable() *Set {
	return &Set{
		Name:      "go",
		Filter:    filterGo,
		Dense:     denseGo,
		Sieve:     sieveGo,
		Fold:      foldGo,
		Or:        orGo,
		AddScaled: addScaledGo,
		Dot:       dotGo,
		fillTable: fillTableGo,
	}
}

func (v *Vector) setAnd(x, y *Vector) {
	v[0], v[1], v[2], v[3] = x[0]&y[0], x[1]&y[1], x[2]&y[2], x[3]&y[3]
	v[4], v[5], v[6], v[7] = x[4]&y[4], x[5]&y[5], x[6]&y[6], x[7]&y[7]
}

func fillTableGo(table *table, planes []Vector, first, second []Square) {
	var upper Vector
	var lower [maxColumns]Vector
	for j, square := range second {
		lower[j].setAnd(&planes[square.Sum], &planes[square.Difference])
	}
	for i, square := range first {
		upper.setAnd(&planes[square.Sum], &planes[square.Difference])
		for j := range second {
			table[i*len(second)+j].setAnd(&upper, &lower[j])
		}
	}
}

// fit sets lanes to those that share no diagonal with p.
func (t *Tables) fit(lanes *Vector, p Placement) {
	p >>= t.firstShift & 63
	e := &t.entries[0][uint8(p)]
	w0, w1, w2, w3, w4, w5, w6, w7 := e[0], e[1], e[2], e[3], e[4], e[5], e[6], e[7]
	for i := 1; i < t.used; i++ {
		p >>= t.entryBits & 63
		e = &t.entries[i][uint8(p)]
		w0, w1, w2, w3, w4, w5, w6, w7 = w0&e[0], w1&e[1], w2&e[2], w3&e[3], w4&e[4], w5&e[5], w6&e[6], w7&e[7]
	}
	lanes[0], lanes[1], lanes[2], lanes[3], lanes[4], lanes[5], lanes[6], lanes[7] = w0, w1, w2, w3, w4, w5, w6, w7
}

func filterGo(dst, src Stream, diagonal int) int {
	read, kept := 0, 0
	for group, size := range src.Sizes {
		start := kept
		for end := read + int(size); read < end; read++ {
			diagonals := src.Diagonals[read]
			dst.Diagonals[kept], dst.Placements[kept] = diagonals, src.Placements[read]
			kept += int(^diagonals >> (diagonal & 63) & 1) // a branch here would be a coin toss
		}
		for ; kept%Quad != 0; kept++ {
			dst.Diagonals[kept], dst.Placements[kept] = PaddingDiagonals, Padding
		}
		dst.Sizes[group] = uint32(kept - start)
	}
	return kept
}

// maxByteRun placements are the most that a byte counter of fours can take:
// each quad adds at most one to each of the byte's 8 lanes, and 31*8 < 256.
const maxByteRun = 31 * Quad

func denseGo(t *Tables, stream Stream, rows *[Lanes / LanesPerByte]uint32, matrix []uint32) {
	rest := stream.Placements
	for group, size := range stream.Sizes {
		for left := int(size); left > 0; left -= maxByteRun {
			run := min(left, maxByteRun)
			t.countRun(rest[:run], rows, matrix[group:])
			rest = rest[run:]
		}
	}
}

// countRun adds up fits with carry-save adders, so that only one word in four
// needs a population count.
func (t *Tables) countRun(run []Placement, rows *[Lanes / LanesPerByte]uint32, column []uint32) {
	var ones, twos, fourCounts Vector
	var quad [Quad]Vector
	for ; len(run) >= Quad; run = run[Quad:] {
		for i := range quad {
			t.fit(&quad[i], run[i])
		}
		for w := range ones {
			sum, carry1 := addBits(ones[w], quad[0][w], quad[1][w])
			sum, carry2 := addBits(sum, quad[2][w], quad[3][w])
			pairs, fours := addBits(twos[w], carry1, carry2)
			ones[w], twos[w] = sum, pairs
			fourCounts[w] += countPerByte(fours)
		}
	}
	for w := range ones {
		low, high := countPerByte(ones[w])+2*countPerByte(twos[w]), fourCounts[w]
		for _, row := range rows[8*w : 8*w+8] {
			column[row] += uint32(uint8(low)) + 4*uint32(uint8(high))
			low, high = low>>8, high>>8
		}
	}
}

func addBits(x, y, z uint64) (sum, carry uint64) {
	return x ^ y ^ z, x&y | (x^y)&z
}

func countPerByte(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

func sieveGo(t *Tables, placements []Placement, rows *[Lanes]uint32, weights []uint32, firstKey int) (sum uint64) {
	var lanes Vector
	for _, p := range placements {
		t.fit(&lanes, p)
		if lanes[0]|lanes[1]|lanes[2]|lanes[3]|lanes[4]|lanes[5]|lanes[6]|lanes[7] == 0 {
			continue
		}
		column := weights[int(p>>KeyShift)-firstKey:]
		for w := range lanes {
			for word := lanes[w]; word != 0; word &= word - 1 {
				sum += uint64(column[rows[64*w+bits.TrailingZeros64(word)]])
			}
		}
	}
	return sum
}

func foldGo(dst, src []uint32, edges []Edge, factor uint32) {
	for _, edge := range edges {
		dst[edge.To] += factor * src[edge.From]
	}
}

func orGo(entries []uint32) (union uint32) {
	for _, entry := range entries {
		union |= entry
	}
	return union
}

func addScaledGo(dst, src []uint32, factor uint32) {
	for i, value := range src[:len(dst)] {
		dst[i] += factor * value
	}
}

func dotGo(x, y []uint32) (high, low uint64) {
	for i, value := range y[:len(x)] {
		product := uint64(x[i]) * uint64(value)
		high += product >> 32
		low += uint64(uint32(product))
	}
	return high, low
}
