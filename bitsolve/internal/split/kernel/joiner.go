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

// A Side is one of the two lists of a join. The index of a pair in Weights is the sum of a part for each
// of its words: the Start of its side, plus its name times the Step.
type Side struct {
	Words       []Word // with room for Slack more
	Start, Step uint32
}

func (s *Side) part(w Word) uint32 { return s.Start + uint32(uint16(w))*s.Step }

// Heavy stands for any weight that is too great for 16 bits.
const Heavy = math.MaxUint16

// WeightBits bounds a weight, so that those of all the pairs in a call of Meet can be added in 64 bits.
const WeightBits = 48

// Weights has a number for each pair of names. Each fit reads one at random, so they are kept short, to
// stay in the cache. No pair has the index 0, and that has the weight 0. Every index is below 2^31.
type Weights struct {
	Narrow []uint16
	Wide   []uint64 // read only where the narrow weight is Heavy
}

func (w *Weights) at(index uint32) uint64 {
	if narrow := w.Narrow[index]; narrow != Heavy {
		return uint64(narrow)
	}
	return w.Wide[index]
}

// A Divider divides lists of words. Diagonals are given by the positions of their bits.
type Divider interface {
	// Divide moves the words that use a diagonal to the end of room, and returns their number. It leaves
	// the other words at the start of the list, and keeps neither part in order. It may overwrite Slack words
	// after the list. The room must be Slack longer than the list, and it may overwrite any of that.
	Divide(list, room []Word, diagonal uint) (users int)
}

// A Joiner is the loops of a join for one instruction set, with their scratch space. It serves one goroutine.
type Joiner interface {
	Divider

	// Spare copies the words that do not use a diagonal to the end of room, and returns their number. It needs
	// the same slack as Divide.
	Spare(list, room []Word, diagonal uint) (spared int)

	// Slice bit-slices at most Lanes words, and fills the tables for the diagonals from first on. An entry
	// of a table has the lanes that use none of some of its diagonals. The words must stay as they are until
	// the last Meet with them.
	Slice(lanes Side, first uint)

	// Meet finds the pairs of a lane and a streamed word that share no diagonal from first on. The tables find
	// most pairs that do share one, and the few that pass them are compared on the other diagonals.
	Meet(stream Side)

	// Begin takes the weights for the meetings that follow, and End returns what those have found.
	Begin(weights Weights)
	End() Total
}

// A Total is the number of some fits, and the sum of their weights in 128 bits.
type Total struct {
	Fits      int64
	High, Low uint64
}

// A tally has the Begin and End of a Joiner.
type tally struct {
	weights Weights
	total   Total
}

func (t *tally) Begin(weights Weights) { *t = tally{weights: weights} }

// End lets go of the weights, so that their memory can be freed.
func (t *tally) End() Total {
	t.weights = Weights{}
	return t.total
}

func (t *tally) add(sum uint64) {
	var carry uint64
	t.total.Low, carry = bits.Add64(t.total.Low, sum, 0)
	t.total.High += carry
}
