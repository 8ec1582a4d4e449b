package bitsolve_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/puzzle"
)

func ExampleCount() {
	all, err := bitsolve.Count(context.Background(), 16, bitsolve.CountOptions{})
	if err != nil {
		log.Fatal(err)
	}
	unique, err := bitsolve.Count(context.Background(), 8, bitsolve.CountOptions{Unique: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(all, unique)
	// Output: 14772512 12
}

func ExampleCountPuzzle() {
	p, err := puzzle.New(8)
	if err != nil {
		log.Fatal(err)
	}
	if err := p.Place(0, 0); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bitsolve.CountPuzzle(context.Background(), p, bitsolve.CountOptions{}))
	// Output: 4 <nil>
}

// Each shard could run on a machine of its own.
func ExampleMerge() {
	ctx := context.Background()
	folder, err := os.MkdirTemp("", "shards")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	var paths []string
	for i := range 3 {
		paths = append(paths, filepath.Join(folder, fmt.Sprint(i, ".ckpt")))
		err := bitsolve.CountShard(ctx, 14, bitsolve.Shard{Index: i, Of: 3}, bitsolve.CountOptions{Checkpoint: paths[i]})
		if err != nil {
			fmt.Println(err)
		}
		report, err := bitsolve.Merge(ctx, paths, bitsolve.MergeOptions{})
		fmt.Println(report.Count, report.Missing, err)
	}
	// Output:
	// <nil> [1/3 2/3] <nil>
	// <nil> [2/3] <nil>
	// 365596 [] <nil>
}
