// Package phase says what must be counted for a record, and leaves open how.
//
// A phase is all the records with the same number of dark queens. In a phase one colour has at least
// half of the queens and is called the major colour; the other is the minor one.
//
// A cell is one choice of the rows and the columns that hold a dark queen. Its number of solutions is
// the ways to place the major colour's queens, times the ways to place the minor colour's. A record's
// subtotal is a weighted sum over cells, which this package gives in two lists:
//
//   - The units (units.go) are the choices of rows.
//   - The columns (columns.go) are the choices of columns, each with a kind that decides its weight.
//
// Every unit with every choice of columns is a cell. The lists leave out what is proven to have no
// solution (bound.go, forced.go). They also merge choices that must give the same number, because one is
// a shifted or reflected copy of the other (shape.go).
package phase

import (
	"maps"
	"slices"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

const even, odd = grid.Even, grid.Odd

var parities = [2]grid.Parity{even, odd}

// A Phase is what all records with the same number of dark queens have in common. It does not change
// once it is made, so any number of goroutines may read it.
type Phase struct {
	grid.Symmetry
	Tuning  Tuning
	Colours [2]*Colour // by Role

	// DarkSets has, for each parity, every set of as many lines as hold a dark queen. It is nil if
	// the phase is Empty.
	DarkSets [2][]DarkSet

	byBracelet [2][]grid.Set
	// rowsByBracelet has, for each parity, those sets that forbidden squares leave possible as rows.
	rowsByBracelet [2]map[grid.Set][]grid.Set
	// greatestSpread is the most that the major colour's rows, or its columns, can spread.
	greatestSpread int
}

// A DarkSet is a set of lines of one parity that could be the ones with a dark queen.
type DarkSet struct {
	Set, Rank  grid.Set
	ForColumns bool // forbidden squares leave it possible as a set of columns
}

// New returns the phase in which k even rows have a dark queen. Allowed has a mask of the usable
// columns for each row, or is nil for the open board.
func New(s grid.Symmetry, k int, allowed []uint64, tuning Tuning) *Phase {
	p := &Phase{Symmetry: s, Tuning: tuning}
	darkSizes, forced := s.DarkSizes(k), forcedBy(allowed)
	more, fewer := newColour(s.Side, light, darkSizes, forced, tuning), newColour(s.Side, dark, darkSizes, forced, tuning)
	if more.Queens() < fewer.Queens() {
		more, fewer = fewer, more
	}
	p.Colours = [2]*Colour{Minor: fewer, Major: more}
	p.greatestSpread = greatestSpread([2][]grid.Set{outermost(s.Width(even), more.Sizes[even]), outermost(s.Width(odd), more.Sizes[odd])})
	if p.Empty() {
		return p
	}
	for _, parity := range parities {
		p.rowsByBracelet[parity] = map[grid.Set][]grid.Set{}
		members := map[grid.Set][]grid.Set{}
		for _, set := range grid.Subsets(s.Width(parity), darkSizes[parity]) {
			p.DarkSets[parity] = append(p.DarkSets[parity], DarkSet{set, s.Rank(parity, set), forced.columns.permit(parity, set)})
			bracelet := set.Bracelet(s.Width(parity))
			if members[bracelet] = append(members[bracelet], set); forced.rows.permit(parity, set) {
				p.rowsByBracelet[parity][bracelet] = append(p.rowsByBracelet[parity][bracelet], set)
			}
		}
		for _, bracelet := range slices.Sorted(maps.Keys(members)) {
			p.byBracelet[parity] = append(p.byBracelet[parity], members[bracelet]...)
		}
	}
	return p
}

// ByBracelet returns the sets of DarkSets for a parity, in the order of their bracelets.
func (p *Phase) ByBracelet(parity grid.Parity) []grid.Set { return p.byBracelet[parity] }

// Strips lists the strips of the phase that have rows to count, in no order. A strip is the records whose
// even dark rows have one bracelet, and is named by that bracelet. Its records all have the same columns.
func (p *Phase) Strips() (bracelets []grid.Set) {
	for a := range p.rowsByBracelet[even] {
		if p.Rank(even, a) == a {
			bracelets = append(bracelets, a)
		}
	}
	return bracelets
}

// DarkRows returns the sets of even rows, and the sets of odd rows, that hold the dark queens in a
// record. Any set of the first list goes with any of the second.
func (p *Phase) DarkRows(record grid.Record) [2][]grid.Set {
	return [2][]grid.Set{p.rowsByBracelet[even][record.Even], p.rowsByBracelet[odd][record.Odd]}
}

// Empty reports whether the phase is proven to have no solution, because the major colour has more
// queens than any rows and columns have room for.
func (p *Phase) Empty() bool { return 2*p.greatestSpread < spreadNeeded(p.Colours[Major].Queens()) }

// worthCounting reports whether to count rows and columns of the major colour that spread this far.
// If they are too close together they have no solution, and only the alternative tuning counts them.
func (p *Phase) worthCounting(rowSpread, columnSpread int) bool {
	return rowSpread+columnSpread >= spreadNeeded(p.Colours[Major].Queens()) || !p.Tuning.Skips() && !p.Empty()
}
