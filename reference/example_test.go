package reference_test

import (
	"context"
	"fmt"
	"log"

	"example.com/nqueens/reference"
)

func ExampleCount() {
	fmt.Println(reference.Count(context.Background(), 8))
	// Output: 92 <nil>
}

func ExampleSolutions() {
	for columns := range reference.Solutions(8) {
		fmt.Println(columns)
		break
	}
	// Output: [0 4 7 5 2 6 1 3]
}

// Watch the search for four queens run into a dead end and back out of it.
func ExampleSolver_Place() {
	solver, err := reference.New(reference.Options{
		N:         4,
		FirstOnly: true,
		OnPlacement: func(columns []int) error {
			_, err := fmt.Println(columns)
			return err
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Place(context.Background(), 4))
	// Output:
	// [0]
	// [0 2]
	// [0 3]
	// [0 3 1]
	// [1]
	// [1 3]
	// [1 3 0]
	// [1 3 0 2]
	// true <nil>
}
