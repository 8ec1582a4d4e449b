package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"example.com/nqueens/bitsolve"
)

// recordFlag is --record A,C. It also takes "A C", as checkpoints and messages name a record.
type recordFlag struct{ a, c int }

func (r *recordFlag) Type() string   { return "A,C" }
func (r *recordFlag) String() string { return "" }

func (r *recordFlag) Set(text string) error {
	if parts := strings.Fields(strings.Replace(text, ",", " ", 1)); len(parts) == 2 {
		a, aOK := parseWhole(parts[0])
		c, cOK := parseWhole(parts[1])
		if *r = (recordFlag{a, c}); aOK && cOK {
			return nil
		}
	}
	return errors.New("must be the two numbers that name a record, such as 3,5")
}

func (c *countCommand) countRecord(ctx context.Context, n int) error {
	name := fmt.Sprint(c.record.a, " ", c.record.c)
	bar := c.newBar(fmt.Sprintf("n = %d, record %s", n, name))
	subtotal, err := bitsolve.CountRecord(ctx, n, c.record.a, c.record.c, c.optionsFor(bar))
	bar.Clear()
	if err != nil {
		return err
	}
	return c.Answer(struct {
		N        int     `json:"n"`
		Record   string  `json:"record"`
		Subtotal string  `json:"subtotal"`
		Seconds  float64 `json:"seconds"`
		setup
	}{n, name, subtotal.String(), bar.Elapsed().Seconds(), c.setup(bitsolve.EngineSplit)}, subtotal.String())
}
