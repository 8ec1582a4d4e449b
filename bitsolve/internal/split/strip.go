package split

import (
	"context"

	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A strip is what all records with the same Even share: the columns that have
// weight, and where each colour's counts for them lie in a matrix.
type strip struct {
	name         stripName
	major, minor layout
	// edges has, for each set of dark columns, an edge from its entry in the minor
	// matrix to its entry in the major one.
	edges [edgeKinds][]kernel.Edge
}

// A stripName tells the lanes of different strips apart in the cache.
type stripName struct {
	bracelet Set
	ofCell   bool // the strip has only these columns
	columns  Lines
}

// An edgeKind is what the weight of a set of columns depends on.
type edgeKind int

const (
	tie       edgeKind = 2 // for each of its parities that ties with the even rows
	mirrored  edgeKind = 1 // it also stands for its mirror image
	edgeKinds          = 2*tie + mirrored + 1
)

func (k edgeKind) ties() int      { return int(k / tie) }
func (k edgeKind) copies() uint32 { return 1 + uint32(k&mirrored) }

func (s *strip) bytes() int64 {
	total := 4 * (len(s.major.rowOf) + len(s.minor.rowOf))
	for _, edges := range s.edges {
		total += 8 * len(edges)
	}
	return int64(total)
}

// A columnDomain is the sets of dark columns that a strip covers.
type columnDomain struct {
	name      stripName
	sets      [2][]Set
	kinds     [2][]edgeKind
	rowSpread int  // no rows of the strip have more
	mirrors   bool // a mirror image has the same counts, so half are left out
}

// columnsOf returns the columns that have weight beside even rows of a bracelet.
func (p *phase) columnsOf(bracelet Set) columnDomain {
	d := columnDomain{name: stripName{bracelet: bracelet}, mirrors: !p.absent && !p.swapsColours()}
	for _, lines := range []parity{even, odd} {
		for _, set := range p.columnSets[lines] {
			if admitted, tied := p.admits(bracelet, lines, set); admitted {
				d.sets[lines] = append(d.sets[lines], set)
				d.kinds[lines] = append(d.kinds[lines], tie*edgeKind(count(tied)))
			}
		}
	}
	rows := [2][]Set{odd: outermost(p.width(odd), p.major.sizes[odd])}
	for _, set := range p.members[even][bracelet] {
		rows[even] = append(rows[even], p.major.own(even, set))
	}
	d.rowSpread = greatestSpread(rows)
	return d
}

// eachColumns visits the columns of the domain that leave the major colour room.
func (p *phase) eachColumns(ctx context.Context, d columnDomain, visit func(darkColumns Lines, kind edgeKind)) error {
	oddMoments := make([]moments, len(d.sets[odd]))
	for j, set := range d.sets[odd] {
		oddMoments[j] = momentsOf(odd, p.major.own(odd, set))
	}
	for i, evens := range d.sets[even] {
		if err := ctx.Err(); err != nil {
			return err
		}
		kind, image := d.kinds[even][i], evens.reversed(p.width(even))
		if d.mirrors && image < evens {
			continue
		}
		if d.mirrors && image > evens {
			kind += mirrored
		}
		evenMoments := momentsOf(even, p.major.own(even, evens))
		for j, odds := range d.sets[odd] {
			if p.hasRoom(d.rowSpread, evenMoments.plus(oddMoments[j]).spread()) {
				visit(Lines{evens, odds}, kind+d.kinds[odd][j])
			}
		}
	}
	return nil
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (p *phase) buildStrip(ctx context.Context, d columnDomain) (*strip, error) {
	var lengths [edgeKinds]int
	if err := p.eachColumns(ctx, d, func(_ Lines, kind edgeKind) { lengths[kind]++ }); err != nil {
		return nil, err
	}
	s := &strip{name: d.name}
	for kind, length := range lengths {
		s.edges[kind] = make([]kernel.Edge, 0, length)
	}
	// The ends of an edge are spots until the layouts are known.
	major, minor := newUsage(p.major), newUsage(p.minor)
	err := p.eachColumns(ctx, d, func(darkColumns Lines, kind edgeKind) {
		s.edges[kind] = append(s.edges[kind], kernel.Edge{From: minor.spot(darkColumns), To: major.spot(darkColumns)})
	})
	if err != nil {
		return nil, err
	}
	s.major, s.minor = major.layOut(), minor.layOut()
	for _, edges := range s.edges {
		for i, edge := range edges {
			if i%stepsBetweenChecks == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			edges[i] = kernel.Edge{From: minor.offset(edge.From), To: major.offset(edge.To)}
		}
	}
	return s, nil
}
