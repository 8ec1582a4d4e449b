package puzzle_test

import (
	"fmt"
	"log"
	"strings"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
)

func ExampleNew() {
	p, err := puzzle.New(4)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Place(0, 1), p.BlockAntidiagonal(6))
	fmt.Println(p.Queens(), p.Blocked(3, 3))
	fmt.Println(p.Block(4, 0))
	fmt.Println(p.BlockDiagonal(-4))
	// Output:
	// <nil> <nil>
	// [(0,1)] true
	// square (4,0) is off the 4×4 board
	// no square of the 4×4 board has row − column = -4
}

func ExamplePuzzle_Verify() {
	p, err := puzzle.Read(strings.NewReader(`
		Q....
		.....
		.x...
		.....
		.....`), puzzle.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, b := range []board.Board{{0, 2, 4, 1, 3}, {0, 3, 1, 4, 2}, {1, 3, 0, 2, 4}, {0, 2, 4, 3, 1}, {1, 3, 0, 2}} {
		fmt.Println(p.Verify(b))
	}
	// Output:
	// <nil>
	// the queen at (2,1) is on a blocked square
	// the given queen at (0,0) is missing
	// the queens at (0,0) and (3,3) attack each other along a diagonal
	// the board is 4×4, but the puzzle is 5×5
}
