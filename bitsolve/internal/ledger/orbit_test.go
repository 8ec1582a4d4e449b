package ledger

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

func TestOrbitsPassUnlessAWeightIsWrong(t *testing.T) {
	for n := 1; n <= 16; n++ {
		counter, err := split.NewCounter(split.Config{N: n, Workers: 2, Memory: 1 << 30, Tuning: phase.Tuning(n / 2 % 2)})
		if err != nil {
			t.Fatal(err)
		}
		a, random := auditor{counter: counter}, rand.New(rand.NewPCG(uint64(n), 0))
		for records := slices.DeleteFunc(slices.Clone(counter.Records()), counter.Empty); len(records) > 0 && len(a.orbits) < 60; {
			a.orbits = append(a.orbits, drawOrbit(n, counter, records[random.IntN(len(records))], random))
		}
		if err := a.weighOrbits().Run(t.Context(), nil); err != nil {
			t.Fatal(err)
		}
		withSolutions := 0
		for _, o := range a.orbits {
			if err := o.check(t.Context(), n); err != nil {
				t.Fatal(err)
			}
			if o.thirds.Sign() > 0 {
				withSolutions++
				if o.add(new(big.Int).Set(&o.thirds)); !errors.Is(o.check(t.Context(), n), run.ErrWrongCount) {
					t.Fatalf("n = %d: twice the weight passes", n)
				}
			}
		}
		if n > 10 && withSolutions < 20 {
			t.Errorf("n = %d: only %d orbits have a solution", n, withSolutions)
		}
	}
}
