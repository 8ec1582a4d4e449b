package localsearch_test

import (
	"context"
	"fmt"
	"log"

	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/puzzle"
)

func ExampleSolve() {
	fmt.Println(localsearch.Solve(context.Background(), 8, localsearch.Options{Method: localsearch.Swap, Seed: 1}))
	// Output: [4 0 3 5 7 1 6 2] <nil>
}

func ExampleComplete() {
	p, err := puzzle.New(10_000)
	if err != nil {
		log.Fatal(err)
	}
	if err := p.Place(0, 1234); err != nil {
		log.Fatal(err)
	}
	solution, err := localsearch.Complete(context.Background(), p, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(solution), "queens; the first is in column", solution[0])
	// Output: 10000 queens; the first is in column 1234
}

// Sideways moves take hill climbing across plateaus.
func ExampleTrials() {
	for _, sideways := range []int{0, 100} {
		result, err := localsearch.Trials(context.Background(), 8, localsearch.TrialOptions{
			Method:   localsearch.HillClimb,
			Runs:     20_000,
			Sideways: sideways,
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d sideways moves: %.0f%% solved\n", sideways, 100*result.SuccessRate())
	}
	// Output:
	// 0 sideways moves: 14% solved
	// 100 sideways moves: 94% solved
}
