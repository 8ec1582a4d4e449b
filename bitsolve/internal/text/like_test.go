package text

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"testing"
)

func TestAppendLikeAgreesWithARegularExpression(t *testing.T) {
	random, digits := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\d+`)
	someLine := func() (line string) {
		for range random.IntN(6) {
			line += []string{"0", "7", "19", "999", " ", "/", ":", "é"}[random.IntN(8)]
		}
		return line
	}
	for range 20_000 {
		line := someLine()
		var want []int
		for _, run := range digits.FindAllString(line, -1) {
			value, _ := strconv.ParseInt(run, 10, 64)
			want = append(want, int(min(value, math.MaxInt32)))
		}
		for _, model := range []string{line, someLine()} {
			wantAlike := digits.ReplaceAllString(line, "0") == digits.ReplaceAllString(model, "0")
			if got, alike := AppendLike(nil, line, Template(model)); alike != wantAlike || alike && !slices.Equal(got, want) {
				t.Fatalf("%q like %q: got %v, %t", line, model, got, alike)
			}
		}
	}
}
