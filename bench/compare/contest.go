package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
)

var errFault = errors.New("a program failed or gave a wrong count")

// A contest times programs over a range of sizes.
type contest struct {
	programs []program
	from, to int
	rounds   int
	limit    time.Duration
	log      io.Writer
}

// An outcome is how one program fared at one size.
type outcome struct {
	times   []time.Duration // sorted
	dropout string          // why the program is out, which voids its times
}

func (o outcome) median() time.Duration {
	return (o.times[len(o.times)/2] + o.times[(len(o.times)-1)/2]) / 2
}

// run reports each size as it finishes. A program that fails drops out, and the
// others go on, since the runs behind a table can take hours.
func (c contest) run(ctx context.Context, report *report) (fault error) {
	outcomes := make([]outcome, len(c.programs))
	running := func(o outcome) bool { return o.dropout == "" }
	for n := c.from; n <= c.to && slices.ContainsFunc(outcomes, running); n++ {
		for i, previous := range outcomes {
			if outcomes[i] = (outcome{}); !running(previous) {
				outcomes[i].dropout = "–"
			}
		}
		for turn := range c.rounds * len(c.programs) {
			// Each round starts one program later, so none always goes first.
			i := (turn + turn/len(c.programs)) % len(c.programs)
			p, o := c.programs[i], &outcomes[i]
			if !running(*o) {
				continue
			}
			switch elapsed, err := p.time(ctx, n, c.limit); {
			case ctx.Err() != nil:
				return context.Cause(ctx)
			case errors.Is(err, context.DeadlineExceeded):
				o.dropout = "over " + formatTime(c.limit)
			case err != nil:
				fmt.Fprintf(c.log, "%s, n = %d: %v\n", p.name, n, err)
				o.dropout, fault = "failed", errFault
			default:
				o.times = append(o.times, elapsed)
				slices.Sort(o.times)
			}
		}
		if err := report.add(n, outcomes); err != nil {
			return err
		}
	}
	return fault
}
