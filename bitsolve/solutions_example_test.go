package bitsolve_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/puzzle"
)

func ExampleSolutions() {
	for b, err := range bitsolve.Solutions(context.Background(), 6, bitsolve.ListOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// [1 3 5 0 2 4]
	// [2 5 1 4 0 3]
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleSolve() {
	fmt.Println(bitsolve.Solve(context.Background(), 8, bitsolve.SolveOptions{Method: bitsolve.MethodFirst}))
	fmt.Println(bitsolve.Solve(context.Background(), 3, bitsolve.SolveOptions{}))
	// Output:
	// [0 4 7 5 2 6 1 3] <nil>
	// [] no solution exists for n = 3
}

func ExampleConstruction() {
	columns, err := bitsolve.Construction(10)
	if err != nil {
		log.Fatal(err)
	}
	for col := range columns {
		fmt.Print(col, " ")
	}
	// Output: 1 3 5 7 9 0 2 4 6 8
}

func ExampleSolvePuzzle() {
	p, err := puzzle.Read(strings.NewReader(`
		. x . .
		. . . .
		. . . .
		. . . .`), puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bitsolve.SolvePuzzle(context.Background(), p, bitsolve.SolveOptions{}))
	// Output: [2 0 3 1] <nil>
}

// Nauck's puzzle of 1850 gives queens on b4 and d5.
func ExamplePuzzleSolutions() {
	p, err := puzzle.Read(strings.NewReader(`{"n": 8, "init": [[3, 1], [4, 3]]}`), puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for b, err := range bitsolve.PuzzleSolutions(context.Background(), p, bitsolve.ListOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b)
	}
	// Output:
	// [2 5 7 1 3 0 6 4]
	// [5 2 6 1 3 7 0 4]
}
