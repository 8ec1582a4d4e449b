package split

import (
	"context"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

// A columnKind is what the weight of a set of dark columns depends on.
type columnKind int

const (
	tie         columnKind = 2 // for each of its parities that ties with the even rows
	mirrored    columnKind = 1 // it also stands for its mirror image
	columnKinds            = 2*tie + mirrored + 1
)

// A columnChoice is the sets of dark columns that a strip covers: each of some even
// sets with each of some odd ones.
type columnChoice struct {
	sets      [2][]grid.Set
	kinds     [2][]columnKind
	rowSpread int  // no rows of the strip have more
	mirrors   bool // a mirror image has the same counts, so half are left out
}

// columnsOf returns the columns that have weight beside even rows of the bracelet a.
func (p *phase) columnsOf(a grid.Set) columnChoice {
	choice := columnChoice{mirrors: !p.Absent && !p.SwapsColours()}
	for _, lines := range parities {
		for _, s := range p.darkSets[lines] {
			if admitted, tied := p.Admits(a, lines, s.rank); admitted && s.forColumns {
				var kind columnKind
				if tied {
					kind = tie
				}
				choice.sets[lines], choice.kinds[lines] = append(choice.sets[lines], s.set), append(choice.kinds[lines], kind)
			}
		}
	}
	more := p.colours[major]
	rows := [2][]grid.Set{odd: outermost(p.Width(odd), more.sizes[odd])}
	for _, set := range p.members[even][a] {
		rows[even] = append(rows[even], more.own(even, set))
	}
	choice.rowSpread = greatestSpread(rows)
	return choice
}

// only leaves one set of columns, if that is among the chosen.
func (choice columnChoice) only(darkColumns Lines) columnChoice {
	for lines, set := range darkColumns {
		if i := slices.Index(choice.sets[lines], set); i >= 0 {
			choice.sets[lines], choice.kinds[lines] = choice.sets[lines][i:i+1], choice.kinds[lines][i:i+1]
		} else {
			choice.sets[lines], choice.kinds[lines] = nil, nil
		}
	}
	return choice
}

// weightsOf returns the weight, in thirds, of each kind of columns in a record.
func (p *phase) weightsOf(record grid.Record) (weights [columnKinds]uint32) {
	rowTies := 0
	if _, tied := p.Admits(record.Even, odd, p.Rank(odd, record.Odd)); tied {
		rowTies = 1
	}
	for kind := range columnKinds {
		weights[kind] = uint32(1+kind&mirrored) * uint32(p.Weight(record.Even, int(kind/tie)+rowTies))
	}
	return weights
}

// eachColumns visits the chosen columns that leave the major colour room.
func (p *phase) eachColumns(ctx context.Context, choice columnChoice, visit func(darkColumns Lines, kind columnKind)) error {
	more := p.colours[major]
	oddMoments := make([]moments, len(choice.sets[odd]))
	for j, set := range choice.sets[odd] {
		oddMoments[j] = momentsOf(odd, more.own(odd, set))
	}
	for i, evens := range choice.sets[even] {
		if err := ctx.Err(); err != nil {
			return err
		}
		kind, image := choice.kinds[even][i], evens.Reversed(p.Width(even))
		if choice.mirrors && image != evens {
			if (image < evens) != p.tuning.upends() {
				continue
			}
			kind += mirrored
		}
		evenMoments := momentsOf(even, more.own(even, evens))
		for j, odds := range choice.sets[odd] {
			if p.hasRoom(choice.rowSpread, evenMoments.plus(oddMoments[j]).spread()) {
				visit(Lines{evens, odds}, kind+choice.kinds[odd][j])
			}
		}
	}
	return nil
}
