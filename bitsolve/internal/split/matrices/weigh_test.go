package matrices

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/pairs"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A weighing is some made-up minor matrices and links, and the weight that they give each entry of a band.
// Its counts are far greater than on any board that a test could count.
type weighing struct {
	terms   []term
	links   bandLinks
	weights [phase.Kinds]uint64
	plain   []uint64
}

const weighedEntries = 32

func newWeighing(random *rand.Rand, w *pairs.Workspace) weighing {
	g := weighing{weights: [phase.Kinds]uint64{24, 48, 12, 24, 8, 16}, plain: make([]uint64, weighedEntries)}
	for range 1 + random.IntN(40) {
		kind := random.IntN(len(g.links))
		g.links[kind] = append(g.links[kind], pairs.Link{X: random.Uint32N(weighedEntries), Y: random.Uint32N(weighedEntries)})
	}
	var factors []factor
	minors := map[pass]*minorPass{}
	for i := range grid.Set(1 + random.IntN(4)) {
		counts, bits := make([]uint32, weighedEntries), [...]int{4, 12, 16, 17, 31}[random.IntN(5)]
		for entry := range counts {
			counts[entry] = random.Uint32N(1 << (bits * max(entry/16, int(i)%2))) // only some bands have great ones
		}
		matrices := []minorMatrix{{halves: [halves][]uint16{make([]uint16, weighedEntries)}}}
		matrices[0].set(w, 0, counts[:16])
		matrices[0].set(w, 16, counts[16:])
		f := factor{minor: pass{rows: i}, copies: 1 + random.Uint32N(2)}
		factors, minors[f.minor] = append(factors, f), &minorPass{matrices: func() []minorMatrix { return matrices }}
		for kind, links := range g.links {
			for _, link := range links {
				g.plain[link.X] += g.weights[kind] * uint64(f.copies) * uint64(counts[link.Y])
			}
		}
	}
	g.terms = termsOf(factors, minors)
	return g
}

func TestStreamingWeighsByMinorCountsOfAnySize(t *testing.T) {
	for _, set := range kernel.Available() {
		random, w := rand.New(rand.NewPCG(1, 2)), pairs.NewWorkspace(set)
		for range 200 {
			g, counts, want := newWeighing(random, w), make([]uint32, weighedEntries), new(big.Int)
			for entry := range counts {
				counts[entry] = random.Uint32()
				want.Add(want, new(big.Int).Mul(big.NewInt(int64(counts[entry])), big.NewInt(int64(g.plain[entry]))))
			}
			var got method.Sum
			for _, term := range g.terms {
				got.Add(term.weigh(w, counts, &g.links, &g.weights))
			}
			if got.Big().Cmp(want) != 0 {
				t.Fatalf("%s: got %v, want %v", set.Name, got.Big(), want)
			}
		}
	}
}

// Each name of this tile has the placement of no queens, so each cell has one fit.
func TestJoiningWeighsByMinorCountsOfAnySize(t *testing.T) {
	const rows, width = 2, weighedEntries / 2
	colour := join.NewColour([2]*subboard.Board{subboard.New(8, even, even, nil), subboard.New(8, odd, odd, nil)}, 1, false)
	for _, set := range kernel.Available() {
		random, j := rand.New(rand.NewPCG(1, 2)), &job{engine: &engine{longestJoin: 100}, workspaces: make([]workspace, 1)}
		for range 200 {
			d := &stripData{plan: &plan{instructions: set}, job: j, linking: new(linking)}
			g := newWeighing(random, d.streamer(0))
			d.links, d.layouts[major].bands = []bandLinks{g.links}, []band{{streamed: make([]grid.Set, width), entries: weighedEntries}}
			tile := &tile{stripData: d, colour: colour, slots: 1, stripes: []stripe{{terms: g.terms}}, record: method.Record{Weights: g.weights}}
			tile.Lists = [2]*join.List{j.store.NewList(colour, even, []join.Batch{{Columns: make([]grid.Set, rows)}}), tile.layOut()}
			tile.Weights = j.store.NewWeights(rows, width)
			tile.shortenWeights()
			err := errors.Join(tile.setWeights(t.Context(), 0, tile.Weights, 0),
				tile.Lists[even].Fill(t.Context(), d.joiner(0), 0, nil), tile.Lists[odd].Fill(t.Context(), d.joiner(0), 0, nil))
			result, joinErr := d.joiner(0).Join(t.Context(), tile.Tile, 0)
			var want uint64
			for _, weight := range g.plain {
				want += weight
			}
			if got := result.Weight.Times(tile.unit); errors.Join(err, joinErr) != nil || got != (method.Sum{Low: want}) {
				t.Fatalf("%s: got %v, want %d: %v", set.Name, got, want, errors.Join(err, joinErr))
			}
			tile.Weights.Free()
		}
	}
}
