package matrices

import (
	"context"
	"errors"

	"example.com/nqueens/bitsolve/internal/flow"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// A linking says where each colour of a strip keeps its counts in a matrix, and which two of them must be
// multiplied for each cell. It is the same for all the strip's units.
type linking struct {
	// layouts go by role. They are ready once the step laidOut is done.
	layouts [2]layout
	// links go by the band of the major colour, and then by the kind of columns. Each joins an entry of that
	// band to an entry of the minor matrix. They are ready once the step linked is done.
	links []bandLinks

	laidOut, linked *flow.Step
}

// bandLinks has the links of one band, for each kind of columns.
type bandLinks [phase.Kinds][]pairs.Link

// spotPairs has, for each kind of columns and each choice of that kind, the spot of each role.
type spotPairs [phase.Kinds][][2]spot

// addLinking adds the work as two steps, so that lanes can be built as soon as the layouts are known.
func (j *job) addLinking(p *plan, size *stripSize, columns phase.Columns) *linking {
	l := new(linking)
	var surveys [2]*survey
	var cells spotPairs
	l.laidOut = j.steps.AddPreparing(&flow.Step{Bytes: size.cells * linkBytes, Do: func(ctx context.Context, _, _ int) (err error) {
		surveys = [2]*survey{newSurvey(p.colours[minor], size.cuts[minor]), newSurvey(p.colours[major], size.cuts[major])}
		cells, err = findSpots(ctx, columns, surveys)
		l.layouts = [2]layout{surveys[minor].layOut(), surveys[major].layOut()}
		if !l.layouts[major].within(size.columns[major]) {
			return errors.New("a strip has more columns than were planned for it")
		}
		return err
	}})
	l.linked = j.steps.AddPreparing(&flow.Step{Needs: []*flow.Step{l.laidOut}, Bytes: size.cells * linkBytes, Do: func(ctx context.Context, _, _ int) error {
		if err := l.link(ctx, surveys, cells); err != nil {
			return err
		}
		cells = spotPairs{}
		return l.sortLinks(ctx)
	}})
	j.steps.Release(l.laidOut) // its bytes are those of the spots, and then of the room to sort links in
	return l
}

// findSpots goes through the columns twice, so that no list takes more memory than was reserved for it.
func findSpots(ctx context.Context, columns phase.Columns, surveys [2]*survey) (cells spotPairs, err error) {
	var lengths [phase.Kinds]int
	if err := columns.Each(ctx, func(_ grid.Lines, kind phase.Kind) { lengths[kind]++ }); err != nil {
		return cells, err
	}
	for kind, length := range lengths {
		cells[kind] = make([][2]spot, 0, length)
	}
	err = columns.Each(ctx, func(darkColumns grid.Lines, kind phase.Kind) {
		cells[kind] = append(cells[kind], [2]spot{surveys[minor].need(darkColumns), surveys[major].need(darkColumns)})
	})
	return cells, err
}

func (l *linking) link(ctx context.Context, surveys [2]*survey, cells spotPairs) error {
	more, fewer := &l.layouts[major], &l.layouts[minor]
	l.links = make([]bandLinks, len(more.bands))
	for kind, spots := range cells {
		lengths := make([]int, len(more.bands))
		for _, cell := range spots {
			_, streamed := surveys[major].placesOf(cell[major])
			lengths[streamed.band]++
		}
		for band, length := range lengths {
			l.links[band][kind] = make([]pairs.Link, 0, length)
		}
		for i, cell := range spots {
			const betweenChecks = 1 << 16
			if i%betweenChecks == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			band, x := surveys[major].entry(more, cell[major])
			minorBand, y := surveys[minor].entry(fewer, cell[minor])
			l.links[band][kind] = append(l.links[band][kind], pairs.Link{X: uint32(x), Y: uint32(fewer.bands[minorBand].start + y)})
		}
	}
	return nil
}

// sortLinks puts each list in the order of the minor matrix. Those matrices are seldom in the cache, and the
// CPU fetches them ahead if they are read in order. It is a radix sort by the cache line of the entry.
func (l *linking) sortLinks(ctx context.Context) error {
	const cached, lineBits, digitBits = 1 << 14, 4, 8
	var room []pairs.Link
	for shift := lineBits; l.layouts[minor].entries > max(cached, 1<<shift); shift += digitBits {
		for band := range l.links {
			for _, links := range l.links[band] {
				var next [1<<digitBits + 1]int
				room = append(room[:0], links...)
				for _, link := range room {
					next[1+int(uint8(link.Y>>shift))]++
				}
				for digit := range 1 << digitBits {
					next[digit+1] += next[digit]
				}
				for _, link := range room {
					place := &next[uint8(link.Y>>shift)]
					links[*place] = link
					*place++
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return nil
}
