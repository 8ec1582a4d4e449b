package text

// progressions are two arithmetic ones that take turns: one has the even places, and one the odd. That covers the
// columns, and the rows and columns in turn, of a board that was made by a formula, as the largest are.
type progressions struct{ start, step [2]int64 }

// progressionsOf returns nil unless some values, of which there is an even number, are such.
func progressionsOf(values []int32) *progressions {
	even, odd := int64(values[0]), int64(values[1])
	p := progressions{[2]int64{even, odd}, [2]int64{int64(values[2]) - even, int64(values[3]) - odd}}
	for i := 0; i+1 < len(values); i += 2 {
		if int64(values[i]) != even || int64(values[i+1]) != odd {
			return nil
		}
		even, odd = even+p.step[0], odd+p.step[1]
	}
	return new(p)
}

func (p *progressions) at(place int) int {
	return int(p.start[place%2] + int64(place/2)*p.step[place%2])
}

// copyTo fills a slice with the values that are a step apart, from a place on. Those are two progressions again.
func (p *progressions) copyTo(to []int, first, step int) {
	even, odd := p.at(first), p.at(first+step)
	evenStep, oddStep := p.at(first+2*step)-even, p.at(first+3*step)-odd
	for i := 0; i+1 < len(to); i += 2 {
		to[i], to[i+1] = even, odd
		even, odd = even+evenStep, odd+oddStep
	}
	if len(to)%2 == 1 {
		to[len(to)-1] = even
	}
}
