package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/tally"
)

// A survey says which records to time. It goes by grid.Work, which never changes, so a seed gives the same
// records in every version of the engine.
type survey struct {
	config  split.Config
	seed    uint64
	records int // of each phase
	seconds float64
	queens  int // 0 for every phase
	shard   int // negative for the whole board
}

// leastShare is the share of the work under which a phase is left out. The formula for work is rough, so
// this is well below the 3% of the time that a phase must have to matter.
const leastShare = 0.015

// print writes a Markdown table, with a row for each phase as soon as it is timed.
func (s survey) print(ctx context.Context, counter *split.Counter, out io.Writer) error {
	work, records := grid.Work(s.config.N), counter.Records()
	if s.shard >= 0 {
		records = tally.Shard{Index: s.shard, Of: tally.MaxShards}.Records(s.config.N)
	}
	phases := slices.DeleteFunc(counter.InPhases(records), func(phase []grid.Record) bool {
		if major, _ := counter.Queens(phase[0]); s.queens != 0 {
			return major != s.queens
		}
		return sum(work, phase) < leastShare*sum(work, records)
	})
	if len(phases) == 0 {
		return errors.New("there is no such phase or record to count")
	}
	slices.SortStableFunc(phases, func(x, y []grid.Record) int {
		first, _ := counter.Queens(x[0])
		second, _ := counter.Queens(y[0])
		return first - second
	})

	fmt.Fprint(out, "| queens, major/minor | ns a cell | fits a cell | tests a cell | preparing | core-hours |\n|--:|--:|--:|--:|--:|--:|\n")
	var whole float64
	for _, phase := range phases {
		t, err := s.timePhase(ctx, counter, phase, work)
		if err != nil {
			return err
		}
		major, minor := counter.Queens(phase[0])
		fmt.Fprintf(out, "| %d/%d | %s | %s |\n", major, minor, t.shares(), hours(t.seconds))
		whole += t.seconds
	}
	_, err := fmt.Fprintf(out, "| all these | | | | | %s |\n", hours(whole))
	return err
}

func hours(seconds float64) string {
	if seconds >= 1000*3600 {
		return fmt.Sprintf("%.0f", seconds/3600)
	}
	return fmt.Sprintf("%.3g", seconds/3600)
}

func sum(work map[grid.Record]float64, records []grid.Record) (total float64) {
	for _, record := range records {
		total += work[record]
	}
	return total
}

// totals are for all the records of a phase.
type totals struct{ cells, seconds, preparing, fits, tests float64 }

// shares returns four columns of the table. They are blank if the bound proves all the sampled records empty.
func (t totals) shares() string {
	if t.cells == 0 {
		return "| | |"
	}
	return fmt.Sprintf("%.0f | %.1f | %.1f | %.0f%%", 1e9*t.seconds/t.cells, t.fits/t.cells, t.tests/t.cells, 100*t.preparing/t.seconds)
}

// timePhase samples each of its records alone, as a shard of one record would count it. So each pays for
// all its lists.
func (s survey) timePhase(ctx context.Context, counter *split.Counter, phase []grid.Record, work map[grid.Record]float64) (t totals, err error) {
	sample := s.draw(phase, work)
	for _, record := range sample {
		alone := []grid.Record{record}
		job, took := counter.Sample(alone, s.seconds/counter.Costs(alone).Counting)
		if err := job.Run(ctx, nil); err != nil {
			return t, err
		}
		cells, err := counter.MajorCells(ctx, record)
		if err != nil {
			return t, err
		}
		m, scale := took(), sum(work, phase)/work[record]/float64(len(sample))
		t = totals{t.cells + scale*cells, t.seconds + scale*m.Total(), t.preparing + scale*m.Preparing, t.fits + scale*m.Fits, t.tests + scale*m.Tests}
	}
	return t, nil
}

// draw cuts a phase into parts of equal work, and picks a record from each in proportion to its work.
func (s survey) draw(phase []grid.Record, work map[grid.Record]float64) (sample []grid.Record) {
	upTo := make([]float64, len(phase)+1)
	for i, record := range phase {
		upTo[i+1] = upTo[i] + work[record]
	}
	random, parts := rand.New(rand.NewPCG(s.seed, uint64(phase[0].Even.Len()))), min(s.records, len(phase))
	for part := range parts {
		i, _ := slices.BinarySearch(upTo[1:], (float64(part)+random.Float64())/float64(parts)*upTo[len(phase)])
		sample = append(sample, phase[i])
	}
	return sample
}
