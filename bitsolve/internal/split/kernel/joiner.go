package kernel

import (
	"math"
	"math/bits"
)

const (
	// NameBits is the number of low bits of a Word that hold its name.
	NameBits = 16
	// MaxMeeting is the most streamed words in a call of Meet. What it writes for them stays in the
	// first-level cache.
	MaxMeeting = 128

	// A Joiner has keyTables tables, each for keyBits diagonals.
	keyTables, keyBits = 6, 5
)

// A Word is a placement in a join. Its low bits are its name, which says what rows and columns it is on.
// Each bit above those stands for a diagonal, and is set if the placement uses that.
type Word uint64

// A Side is one of the two lists of a join. The index of a pair in Weights is 1, plus the name of each of
// its words times the step of that word's side.
type Side struct {
	Words []Word // with room for Slack more
	Step  uint32
}

// Heavy stands for any weight that is too great for 16 bits.
const Heavy = math.MaxUint16

// WeightBits bounds a weight, so that those of all the pairs in a call of Meet can be added in 64 bits.
const WeightBits = 48

// Weights has a number for each pair of names. Each fit reads one at random, so they are kept short, to
// stay in the cache. The index 0 has the weight 0.
type Weights struct {
	Narrow []uint16
	Wide   []uint64 // read only where the narrow weight is Heavy
}

// A Joiner is the loops of a join for one instruction set, with their scratch space. It serves one
// goroutine. Diagonals are given by the positions of their bits.
//
// Divide and Spare may overwrite Slack words after the list. Their room must be Slack longer than the
// list, and they may overwrite any of it. Neither keeps the words in order.
type Joiner interface {
	// Divide moves the words that use a diagonal to the end of room, and returns their number. It leaves
	// the other words at the start of the list.
	Divide(list, room []Word, diagonal uint) (users int)

	// Spare copies the words that do not use a diagonal to the end of room, and returns their number.
	Spare(list, room []Word, diagonal uint) (spared int)

	// Slice bit-slices at most Lanes words, and fills the tables for the diagonals from first on. An entry
	// of a table has the lanes that use none of some of its diagonals.
	Slice(lanes Side, first uint)

	// Meet finds the pairs of a lane and a streamed word that share no diagonal from first on. It returns
	// the sum of their weights, and their number. The tables find most pairs that do share one, and the few
	// that pass them are compared on the other diagonals.
	Meet(stream Side, weights *Weights) (sum uint64, fits int)
}

// portableJoiner is the Joiner written in Go.
type portableJoiner struct {
	tables [keyTables][1 << keyBits]Vector
	lanes  Side
	first  uint
}

func (*portableJoiner) Divide(list, room []Word, diagonal uint) (users int) {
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

func (j *portableJoiner) Meet(stream Side, weights *Weights) (sum uint64, fits int) {
	const keys = 1 << keyBits
	for _, streamed := range stream.Words {
		key, t := streamed>>j.first, &j.tables
		a, b, c := &t[0][key%keys], &t[1][key>>keyBits%keys], &t[2][key>>(2*keyBits)%keys]
		d, e, f := &t[3][key>>(3*keyBits)%keys], &t[4][key>>(4*keyBits)%keys], &t[5][key>>(5*keyBits)%keys]
		for word := range a {
			for passed := a[word] & b[word] & c[word] & d[word] & e[word] & f[word]; passed != 0; passed &= passed - 1 {
				if lane := j.lanes.Words[64*word+bits.TrailingZeros64(passed)]; lane>>j.first&key == 0 {
					sum, fits = sum+weights.at(1+uint32(uint16(lane))*j.lanes.Step+uint32(uint16(streamed))*stream.Step), fits+1
				}
			}
		}
	}
	return sum, fits
}

func (w *Weights) at(index uint32) uint64 {
	if narrow := w.Narrow[index]; narrow != Heavy {
		return uint64(narrow)
	}
	return w.Wide[index]
}
