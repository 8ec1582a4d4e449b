package montecarlo_test

import (
	"context"
	"fmt"
	"log"

	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/puzzle"
)

func ExampleCount() {
	estimate, err := montecarlo.Count(context.Background(), 100, montecarlo.CountOptions{RelativeError: 0.05, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(estimate)
	// Output: 2.63e117 ± 5%
}

func ExampleCount_bySquare() {
	estimate, err := montecarlo.Count(context.Background(), 40, montecarlo.CountOptions{RelativeError: 0.05, BySquare: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a corner: %.0f%%; the middle of an edge: %.0f%%\n", 100*estimate.Shares[0][0], 100*estimate.Shares[0][20])
	// Output: a corner: 1%; the middle of an edge: 3%
}

func ExampleCountPuzzle() {
	p, _ := puzzle.New(50)
	_ = p.Place(0, 0)
	estimate, err := montecarlo.CountPuzzle(context.Background(), p, montecarlo.CountOptions{RelativeError: 0.05, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(estimate)
	// Output: 2.14e42 ± 5%
}

func ExampleSample() {
	for solution, err := range montecarlo.Sample(context.Background(), 20, 2, montecarlo.SampleOptions{Seed: 1}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output:
	// [13 6 12 15 5 3 17 9 16 1 10 0 7 4 18 14 19 11 8 2]
	// [14 1 8 13 11 17 19 2 4 12 18 0 6 10 16 5 3 15 9 7]
}
