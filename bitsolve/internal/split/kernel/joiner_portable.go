package kernel

import "math/bits"

// portableJoiner is the Joiner written in Go.
type portableJoiner struct {
	portableDivider
	tally
	tables [keyTables][1 << keyBits]Vector
	lanes  Side
	first  uint
}

type portableDivider struct{}

func (portableDivider) Divide(list, room []Word, diagonal uint) (users int) {
	for i, w := range list {
		list[i-users], room[len(room)-1-users] = w, w
		users += int(w >> (diagonal & 63) & 1)
	}
	return users
}

func (*portableJoiner) Spare(list, room []Word, diagonal uint) (spared int) {
	for _, w := range list {
		room[len(room)-1-spared] = w
		spared += int(^w >> (diagonal & 63) & 1)
	}
	return spared
}

func (j *portableJoiner) Slice(lanes Side, first uint) {
	j.lanes, j.first = lanes, first
	var present Vector
	var free [keyTables * keyBits]Vector
	for word := 0; 64*word < len(lanes.Words); word++ {
		var keys [64]uint64
		for i, lane := range lanes.Words[64*word : min(64*word+64, len(lanes.Words))] {
			keys[i], present[word] = ^uint64(lane>>first), present[word]|1<<i
		}
		Transpose(&keys)
		for plane := range free {
			free[plane][word] = keys[plane]
		}
	}
	for t := range j.tables {
		table := &j.tables[t]
		table[0] = present
		for key := 1; key < len(table); key++ {
			table[key].setAnd(&table[key&(key-1)], &free[keyBits*t+bits.TrailingZeros(uint(key))])
		}
	}
}

func (j *portableJoiner) Meet(stream Side) {
	var sum uint64
	const keys = 1 << keyBits
	for _, streamed := range stream.Words {
		key, t := streamed>>j.first, &j.tables
		a, b, c := &t[0][key%keys], &t[1][key>>keyBits%keys], &t[2][key>>(2*keyBits)%keys]
		d, e, f := &t[3][key>>(3*keyBits)%keys], &t[4][key>>(4*keyBits)%keys], &t[5][key>>(5*keyBits)%keys]
		for word := range a {
			for passed := a[word] & b[word] & c[word] & d[word] & e[word] & f[word]; passed != 0; passed &= passed - 1 {
				if lane := j.lanes.Words[64*word+bits.TrailingZeros64(passed)]; lane>>j.first&key == 0 {
					sum += j.weights.at(j.lanes.part(lane) + stream.part(streamed))
					j.total.Fits++
				}
			}
		}
	}
	j.add(sum)
}
