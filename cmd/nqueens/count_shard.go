package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/nqueens/bitsolve"
)

// shardFlag is --shard I/M.
type shardFlag bitsolve.Shard

func (s *shardFlag) Type() string { return "I/M" }

func (s *shardFlag) String() string {
	if s.Of == 0 {
		return ""
	}
	return bitsolve.Shard(*s).String()
}

func (s *shardFlag) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexOK := parseWhole(before)
	of, ofOK := parseWhole(after)
	if !indexOK || !ofOK || index < 0 || index >= of {
		return errors.New("must be I/M with I from 0 to M-1, such as 0/4")
	}
	*s = shardFlag{index, of}
	return nil
}

func (c *countCommand) countShard(ctx context.Context, n int) error {
	shard := bitsolve.Shard(c.shard)
	bar := c.newBar(fmt.Sprintf("n = %d, shard %s", n, shard))
	err := bitsolve.CountShard(ctx, n, shard, c.optionsFor(bar))
	bar.Clear()
	if err != nil {
		return err
	}
	return c.Answer(struct {
		N          int     `json:"n"`
		Shard      string  `json:"shard"`
		Checkpoint string  `json:"checkpoint"`
		Seconds    float64 `json:"seconds"`
		setup
	}{n, shard.String(), c.checkpoint, bar.Elapsed().Seconds(), c.setup(bitsolve.EngineSplit)},
		fmt.Sprintf("shard %s of n = %d is finished in %s", shard, n, c.checkpoint))
}
