package localsearch_test

import (
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/localsearch"
)

func TestTraceShowsTheSearchOfSolve(t *testing.T) {
	const n = 8
	for _, method := range localsearch.Methods() {
		for seed := range uint64(5) {
			options := localsearch.Options{Method: method, Seed: seed}
			var last []int
			err := localsearch.Trace(t.Context(), n, options, func(m localsearch.Moment) bool {
				pairs := 0
				for row, col := range m.Columns {
					for above, other := range m.Columns[:row] {
						if other == col || other-col == row-above || col-other == row-above {
							pairs++
						}
					}
				}
				if last = slices.Clone(m.Columns); pairs != m.Pairs {
					t.Fatalf("%s: %v has %d attacking pairs, not %d", method, last, pairs, m.Pairs)
				}
				return true
			})
			if want, _ := localsearch.Solve(t.Context(), n, options); err != nil || !slices.Equal(last, want) {
				t.Errorf("%s, seed %d: ends at %v, %v; want %v", method, seed, last, err, want)
			}
		}
	}
}

func TestAMomentTellsWhatItsStepTried(t *testing.T) {
	for _, method := range localsearch.Methods() {
		for seed := range uint64(20) {
			var before localsearch.Moment
			err := localsearch.Trace(t.Context(), 8, localsearch.Options{Method: method, Seed: seed}, func(m localsearch.Moment) bool {
				if m.Steps == 0 || method == localsearch.Genetic {
					if m.Tried != (board.Square{}) || m.Temperature != 0 {
						t.Fatalf("%s: %+v has tried something", method, m)
					}
				} else {
					mayRefuse := method == localsearch.Anneal || method == localsearch.Swap
					refused := mayRefuse && slices.Equal(m.Columns, before.Columns) && m.Columns[m.Tried.Row] != m.Tried.Col
					if !refused && !slices.Equal(m.Columns, moved(method, before.Columns, m.Tried)) {
						t.Fatalf("%s: %+v does not follow from %+v", method, m, before)
					}
					if (m.Temperature > 0) != (method == localsearch.Anneal) || before.Steps > 0 && m.Temperature > before.Temperature {
						t.Fatalf("%s: the temperature goes from %v to %v", method, before.Temperature, m.Temperature)
					}
				}
				before, before.Columns = m, slices.Clone(m.Columns)
				return true
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

// moved returns a copy of the columns after the method's move to a square.
func moved(method localsearch.Method, columns board.Board, to board.Square) board.Board {
	after := make(board.Board, max(len(columns), to.Row+1))
	copy(after, columns)
	if method == localsearch.Swap {
		after[slices.Index(columns, to.Col)] = columns[to.Row]
	}
	after[to.Row] = to.Col
	return after
}
