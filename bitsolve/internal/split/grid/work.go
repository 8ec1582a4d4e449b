package grid

import "math"

// Work returns the size of each record of the open board, in a unit that has no meaning of its own.
//
// Merges, audits and reports print shares of these sizes, and people compare those between releases.
// So the formula reads nothing outside this package, and neither it nor its table may change. It
// was once a model of time, but it is no longer kept up to date: forecasts come from package split.
func Work(n int) map[Record]float64 {
	s := Symmetry{Side: Side(n)}
	work := map[Record]float64{}
	var phase *phaseWork
	for _, record := range s.Records() {
		if k := record.Even.Len(); phase == nil || phase.k != k {
			phase = newPhaseWork(s, k)
		}
		work[record] = phase.of(record)
	}
	return work
}

// A phaseWork has what the sizes of all records with k even dark rows have in common.
type phaseWork struct {
	Symmetry
	k       int
	lengths listLengths
	empty   bool           // the phase is proven to have no solution
	members [2]map[Set]int // the number of sets of rows with each bracelet, by parity
	ranks   [2]map[Set]int // the number of sets of columns with each rank, by parity
	cells   map[Set]float64
	perCell float64
}

func newPhaseWork(s Symmetry, k int) *phaseWork {
	lengths, found := meanListLengths[[2]int{int(s.Side), k}]
	p := &phaseWork{Symmetry: s, k: k, lengths: lengths, empty: !found, cells: map[Set]float64{}}
	if p.empty {
		return p
	}
	dark := s.DarkSizes(k)
	var sets [2]float64
	for parity := range Odd + 1 {
		p.members[parity], p.ranks[parity] = map[Set]int{}, map[Set]int{}
		for _, set := range Subsets(s.Width(parity), dark[parity]) {
			p.members[parity][set.Bracelet(s.Width(parity))]++
			p.ranks[parity][s.Rank(parity, set)]++
			sets[parity]++
		}
	}
	// Dark queens in even rows stand in even columns, and light ones in odd columns.
	light := [2]int{s.Width(Even) - dark[Even], s.Width(Odd) - dark[Odd]}
	p.perCell = workOfColour(s.Side, dark, (lengths[0][Even]/sets[Even])*(lengths[0][Odd]/sets[Odd])) +
		workOfColour(s.Side, light, (lengths[1][Even]/sets[Odd])*(lengths[1][Odd]/sets[Even])) + 0.3
	return p
}

// workOfColour is the work for one colour in one cell. The colour has so many queens in even and in
// odd rows, and so many pairs of placements to test.
func workOfColour(n Side, sizes [2]int, pairs float64) float64 {
	queens := sizes[Even] + sizes[Odd]
	work := 3 + 0.04*math.Pow(pairs, 0.72)
	if 2*queens >= int(n)+4 || queens > 16 {
		// This is about the chance that two queens of one colour do not attack each other.
		safe := max(1-6.7*float64(queens)/float64(n*n), 0)
		work = 0.11*math.Pow(pairs, 0.55) + 6*pairs*math.Pow(safe, float64(sizes[Even]*sizes[Odd]))
	}
	// Symmetry leaves only this share of the sets of rows to count, and the same share of the columns.
	share := float64(queens) / float64(n)
	if n%2 == 1 {
		share = (1 - (1-share)*(1-share)) / 2
	}
	return work * share * share
}

func (p *phaseWork) of(record Record) float64 {
	if p.empty {
		return 0
	}
	const perOddPlacement, perEvenPlacement, perLink = 40e-9, 120e-9, 50e-9
	evens, odds, cells := float64(p.members[Even][record.Even]), float64(p.members[Odd][record.Odd]), p.cellsBeside(record.Even)
	oddLists := perOddPlacement * odds * (p.lengths[0][Odd] + p.lengths[1][Odd])
	evenLists := perEvenPlacement * evens * (p.lengths[0][Even] + p.lengths[1][Even]) / 2
	// Records that have a bracelet in common share the work of listing the placements on its rows.
	lists := oddLists/float64(len(p.members[Even])) + (evenLists+perLink*cells)/float64(len(p.members[Odd]))
	return evens*odds*cells*(p.perCell*1e-9) + lists
}

// cellsBeside returns how many sets of dark columns can have weight beside even rows of the bracelet a.
func (p *phaseWork) cellsBeside(a Set) float64 {
	if cells, known := p.cells[a]; known {
		return cells
	}
	var admitted [2]int
	for parity, ranks := range p.ranks {
		for rank, sets := range ranks {
			if ok, _ := p.Admits(a, Parity(parity), rank); ok {
				admitted[parity] += sets
			}
		}
	}
	p.cells[a] = float64(admitted[Even]) * float64(admitted[Odd])
	return p.cells[a]
}
