package phase

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A Kind is all that a cell's weight needs to know about its columns. So the cells of one kind can be
// added up first, and multiplied by their weight once.
type Kind int

// A Kind is the sum of those of the following that apply.
const (
	// mirrored columns also stand for their mirror image, which is left out.
	mirrored Kind = 1
	// tie is added once if the even columns have the same rank as the record's even rows, and once
	// if the odd columns do. The more images of a solution tie, the less weight each has.
	tie Kind = 2

	// Kinds is the number of kinds.
	Kinds = 2*tie + mirrored + 1
)

// Columns is the choices of dark columns that the records of a strip need: each of some sets of even
// columns with each of some sets of odd ones.
type Columns struct {
	// Strip names the strip: it is the bracelet of the even dark rows, which all its records share.
	Strip grid.Set
	// Single says that at most one choice is left, after a call of Only.
	Single bool

	phase     *Phase
	sets      [2][]grid.Set // by parity
	kinds     [2][]Kind     // what each of the sets adds to the kind
	rowSpread int           // the most that the major colour's rows spread in this strip
	mirrors   bool          // a mirror image has the same counts, so one of each two is left out
}

// Columns returns the choices of columns for the strip whose even dark rows have the bracelet a. It leaves
// out those that would give every solution the weight 0.
func (p *Phase) Columns(a grid.Set) Columns {
	c := Columns{Strip: a, phase: p, mirrors: !p.Absent && !p.SwapsColours()}
	for _, parity := range parities {
		for _, s := range p.DarkSets[parity] {
			if admitted, tied := p.Admits(a, parity, s.Rank); admitted && s.ForColumns {
				var kind Kind
				if tied {
					kind = tie
				}
				c.sets[parity], c.kinds[parity] = append(c.sets[parity], s.Set), append(c.kinds[parity], kind)
			}
		}
	}
	more := p.Colours[Major]
	rows := [2][]grid.Set{odd: outermost(p.Width(odd), more.Sizes[odd])}
	for _, set := range p.rowsByBracelet[even][a] {
		rows[even] = append(rows[even], more.Own(even, set))
	}
	c.rowSpread = greatestSpread(rows)
	return c
}

// Only narrows the choices down to one, or to none if that one is not among them.
func (c Columns) Only(darkColumns grid.Lines) Columns {
	c.Single = true
	for parity, set := range darkColumns {
		if i := slices.Index(c.sets[parity], set); i >= 0 {
			c.sets[parity], c.kinds[parity] = c.sets[parity][i:i+1], c.kinds[parity][i:i+1]
		} else {
			c.sets[parity], c.kinds[parity] = nil, nil
		}
	}
	return c
}

// Each visits the choices, except those that are too close together for the major colour.
func (c Columns) Each(ctx context.Context, visit func(darkColumns grid.Lines, kind Kind)) error {
	p, more := c.phase, c.phase.Colours[Major]
	oddMoments := make([]moments, len(c.sets[odd]))
	for j, set := range c.sets[odd] {
		oddMoments[j] = momentsOf(odd, more.Own(odd, set))
	}
	for i, evens := range c.sets[even] {
		if err := ctx.Err(); err != nil {
			return err
		}
		kind, image := c.kinds[even][i], evens.Reversed(p.Width(even))
		if c.mirrors && image != evens {
			if (image < evens) != p.Tuning.upends() {
				continue
			}
			kind += mirrored
		}
		evenMoments := momentsOf(even, more.Own(even, evens))
		for j, odds := range c.sets[odd] {
			if p.worthCounting(c.rowSpread, evenMoments.plus(oddMoments[j]).spread()) {
				visit(grid.Lines{evens, odds}, kind+c.kinds[odd][j])
			}
		}
	}
	return nil
}

// Weights returns the weight, in thirds, that a cell of each kind has in a record.
func (p *Phase) Weights(record grid.Record) (weights [Kinds]uint64) {
	rowTies := 0
	if _, tied := p.Admits(record.Even, odd, p.Rank(odd, record.Odd)); tied {
		rowTies = 1
	}
	for kind := range Kinds {
		weights[kind] = uint64(1+kind&mirrored) * uint64(p.Weight(record.Even, int(kind/tie)+rowTies))
	}
	return weights
}
