package text

import (
	"iter"
	"math"
)

// A Span is some of the Numbers, at even distances. It is good until they are cleared.
type Span struct {
	numbers             *Numbers
	first, step, length int
}

// Span returns length numbers, from the one at first on, each step places after the last.
func (n *Numbers) Span(first, step, length int) Span { return Span{n, first, step, length} }

// Len is how many numbers it has.
func (s Span) Len() int { return s.length }

// Slice returns a copy of them.
func (s Span) Slice() []int {
	values := make([]int, s.length)
	s.copyTo(values, 0)
	return values
}

// Pieces yields them in order, some thousands at a time, with the place of the first in the span.
// The caller may change a piece, and must not keep it.
func (s Span) Pieces() iter.Seq2[int, []int] {
	return func(yield func(int, []int) bool) {
		const longest = 2048 // which fits the fastest cache
		room := make([]int, min(s.length, longest))
		for place := 0; place < s.length; place += longest {
			piece := room[:min(longest, s.length-place)]
			if s.copyTo(piece, place); !yield(place, piece) {
				return
			}
		}
	}
}

// partAt returns the part with the number at a place of the span, where in that part it is, and how many of the
// span's numbers the part has from there on.
func (s Span) partAt(place int) (pattern *progressions, values []int32, first, count int) {
	at := s.first + place*s.step
	pattern, values = s.numbers.part(at / numbersPerPart)
	first = at % numbersPerPart
	return pattern, values, first, min(s.length-place, (numbersPerPart-first+s.step-1)/s.step)
}

// copyTo fills a slice with its numbers from a place on.
func (s Span) copyTo(to []int, place int) {
	for len(to) > 0 {
		pattern, values, first, count := s.partAt(place)
		if count = min(count, len(to)); pattern != nil {
			pattern.copyTo(to[:count], first, s.step)
		} else {
			for i := range to[:count] {
				to[i] = int(values[first+i*s.step])
			}
		}
		to, place = to[count:], place+count
	}
}

// Range returns the least and the greatest of them.
func (s Span) Range() (least, greatest int) {
	least, greatest = math.MaxInt, math.MinInt
	for place := 0; place < s.length; {
		pattern, values, first, count := s.partAt(place)
		if place += count; pattern == nil {
			for i := range count {
				number := int(values[first+i*s.step])
				least, greatest = min(least, number), max(greatest, number)
			}
			continue
		}
		for i := range min(2, count) { // each progression has its extremes at its ends
			one, other := pattern.at(first+i*s.step), pattern.at(first+(count-1-i)*s.step)
			least, greatest = min(least, one, other), max(greatest, one, other)
		}
	}
	return least, greatest
}

// IndexFunc returns the first place whose number passes a test, or -1.
func (s Span) IndexFunc(test func(place, number int) bool) int {
	for first, piece := range s.Pieces() {
		for i, number := range piece {
			if test(first+i, number) {
				return first + i
			}
		}
	}
	return -1
}
