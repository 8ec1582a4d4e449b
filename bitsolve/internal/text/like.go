package text

// AppendLike appends the numbers of a line, if it differs from a model only in their digits.
func AppendLike(to []int, line, model string) (_ []int, alike bool) {
	j := 0
	for i := 0; i < len(line); {
		if j == len(model) {
			return to, false
		} else if line[i]-'0' > 9 || model[j]-'0' > 9 {
			if line[i] != model[j] {
				return to, false
			}
			i, j = i+1, j+1
			continue
		}
		value := 0
		for ; i < len(line) && line[i]-'0' <= 9 && value < 1e8; i++ {
			value = 10*value + int(line[i]-'0')
		}
		to, j = append(to, value), afterDigits(model, j+1)
	}
	return to, j == len(model)
}

// AppendMarked appends the place of the marked cell in each row of a line, whose rows have n cells. The line must have
// one such cell in each, and differ from a model only in its cells. signs has the byte for an empty cell, and then for a marked one.
func AppendMarked(to []int, line, model, signs string, n int) (_ []int, alike bool) {
	if len(line) != len(model) {
		return to, false
	}
	empty, marked, place, marks := signs[0], signs[1], 0, 0
	for i := range len(line) {
		switch c, isCell := line[i], model[i] == empty || model[i] == marked; {
		case isCell && c == marked:
			to, marks, place = append(to, place), marks+1, place+1
		case isCell && c == empty:
			place++
		case isCell || c != model[i]:
			return to, false
		}
		if place == n {
			if marks != 1 {
				return to, false
			}
			place, marks = 0, 0
		}
	}
	return to, place == 0
}
