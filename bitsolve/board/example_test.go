package board_test

import (
	"fmt"
	"log"
	"os"
	"strings"

	"example.com/nqueens/bitsolve/board"
)

func ExampleVerify() {
	fmt.Println(board.Verify(board.Board{1, 3, 0, 2}))
	fmt.Println(board.Verify(board.Board{1, 3, 2, 0}))
	// Output:
	// <nil>
	// the queens at (1,3) and (2,2) attack each other along a diagonal
}

func ExampleWriter() {
	w, err := board.NewWriter(os.Stdout, 4, board.WriterOptions{Format: board.Grid})
	if err != nil {
		log.Fatal(err)
	}
	if err := w.Write(board.Board{1, 3, 0, 2}); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// .Q..
	// ...Q
	// Q...
	// ..Q.
}

func ExampleScan() {
	for record, err := range board.Scan(strings.NewReader("15863724\n[0, 2, 0]"), board.ScanOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Line, record.Board, record.Fault)
	}
	// Output:
	// 1 [0 4 7 5 2 6 1 3] <nil>
	// 2 [] the queens at (0,0) and (2,0) attack each other along a column
}
