package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A strip is what all records with the same Even share, apart from lanes: where each
// colour's counts lie in a matrix, and which of them multiply each other.
type strip struct {
	*phase
	size    *stripSize
	layouts [2]layout // by role
	// links has, for each band of the major colour and each kind of columns, a link for
	// each such cell: from its entry in that band to its entry in the minor matrix.
	links [][columnKinds][]pairs.Link

	shelves [2]*pairs.Shelf // by role; those of its phase

	laidOut, linked *flow.Step
}

// linkBytes is the size of a link, and of a pair of spots.
const linkBytes = 8

// addStrip adds two steps, so that lanes need not wait for the links.
func (pl *planner) addStrip(p *phase, size *stripSize, choose func() columnChoice) *strip {
	s := &strip{phase: p, size: size, shelves: pl.shelvesOf(p)}
	var surveys [2]*survey
	var cells [columnKinds][][2]spot
	s.laidOut = pl.add(&flow.Step{Bytes: size.cells * linkBytes, Do: func(ctx context.Context, _, _ int) error {
		choice := choose()
		var lengths [columnKinds]int
		if err := p.eachColumns(ctx, choice, func(_ Lines, kind columnKind) { lengths[kind]++ }); err != nil {
			return err
		}
		for kind, length := range lengths {
			cells[kind] = make([][2]spot, 0, length)
		}
		surveys = [2]*survey{newSurvey(p.colours[minor], size.cuts[minor]), newSurvey(p.colours[major], size.cuts[major])}
		err := p.eachColumns(ctx, choice, func(darkColumns Lines, kind columnKind) {
			cells[kind] = append(cells[kind], [2]spot{surveys[minor].need(darkColumns), surveys[major].need(darkColumns)})
		})
		for _, r := range roles {
			s.layouts[r] = surveys[r].layOut(widestBand(p.colours[r]))
		}
		return err
	}})
	s.linked = pl.add(&flow.Step{Needs: []*flow.Step{s.laidOut}, Bytes: size.cells * linkBytes, Do: func(ctx context.Context, _, _ int) error {
		return s.link(ctx, surveys, cells)
	}})
	pl.replace(s.laidOut) // its spots are garbage once they are linked
	return s
}

func (s *strip) link(ctx context.Context, surveys [2]*survey, cells [columnKinds][][2]spot) error {
	more, fewer := &s.layouts[major], &s.layouts[minor]
	s.links = make([][columnKinds][]pairs.Link, len(more.bands))
	for kind, spots := range cells {
		lengths := make([]int, len(more.bands))
		for _, cell := range spots {
			_, streamed := surveys[major].placesOf(cell[major])
			lengths[streamed.band]++
		}
		for band, length := range lengths {
			s.links[band][kind] = make([]pairs.Link, 0, length)
		}
		for i, cell := range spots {
			const betweenChecks = 1 << 16
			if i%betweenChecks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			band, x := surveys[major].entry(more, cell[major])
			minorBand, y := surveys[minor].entry(fewer, cell[minor])
			s.links[band][kind] = append(s.links[band][kind], pairs.Link{X: uint32(x), Y: uint32(fewer.bands[minorBand].start + y)})
		}
	}
	return nil
}
