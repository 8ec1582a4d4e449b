package kernel

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// A linked is two minor matrices, of which the second may be nil, and some links to those.
type linked struct {
	y, z  []uint16
	links []Link
}

// newLinked makes links that creep through the minor matrices at some pace, to their very end, or that jump about.
func newLinked(t *testing.T, random *rand.Rand, length, majorEntries int) linked {
	t.Helper()
	entries, pace, scatter := 1+random.IntN(300), 6*random.Float64(), [...]int{1, 16, 60, 70, 300}[random.IntN(5)]
	minor := func() []uint16 {
		counts := guarded(t, make([]uint16, entries))
		for i := range counts {
			counts[i] = uint16(random.Uint32())
		}
		return counts
	}
	l := linked{y: minor(), links: guarded(t, make([]Link, length))}
	if random.IntN(2) == 0 {
		l.z = minor()
	}
	for i := range l.links {
		l.links[i] = Link{uint32(random.IntN(majorEntries)), uint32(min(int(pace*float64(i))&^15+random.IntN(scatter), entries-1))}
	}
	return l
}

func (l linked) sum(link Link) int64 {
	sum := int64(l.y[link.Y])
	if l.z != nil {
		sum += int64(l.z[link.Y])
	}
	return sum
}

func TestWeigh(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for trial := range 400 {
			x := guarded(t, make([]uint32, 1+trial%40))
			for i := range x {
				x[i] = random.Uint32()
			}
			l := newLinked(t, random, trial, len(x))
			if trial == 1 { // the greatest sum
				greatest := slices.Repeat([]uint16{math.MaxUint16}, 64)
				x[0], l = math.MaxUint32, linked{greatest, greatest, make([]Link, MaxCall)}
			}
			want := new(big.Int)
			for _, link := range l.links {
				want.Add(want, big.NewInt(int64(x[link.X])*l.sum(link)))
			}
			if got := k.Weigh(x, l.y, l.z, l.links); want.Cmp(new(big.Int).SetUint64(got)) != 0 {
				t.Fatalf("%d links: got %v, want %v", len(l.links), got, want)
			}
		}
	})
}

func TestSpread(t *testing.T) {
	eachKernel(t, func(t *testing.T, k Kernel, random *rand.Rand) {
		for trial := range 400 {
			x := guarded(t, make([]uint32, 1+trial%40))
			for i := range x {
				x[i] = random.Uint32N(1 << 20)
			}
			l, factor, want := newLinked(t, random, trial, len(x)), 1+random.Uint32N(48), slices.Clone(x)
			for _, link := range l.links {
				want[link.X] += factor * uint32(l.sum(link))
			}
			if k.Spread(x, l.y, l.z, l.links, factor); !slices.Equal(x, want) {
				t.Fatalf("%d links: got %v, want %v", trial, x, want)
			}
		}
	})
}
