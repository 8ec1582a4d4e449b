package report

import (
	"fmt"
	"strings"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/cmd/nqueens/internal/words"
)

// Incomplete says how much of a count is done, and which shards are still to be counted.
func Incomplete(merged bitsolve.MergeReport) string {
	text := fmt.Sprintf("n = %d is %s done (%d of %d records)", merged.N, words.PercentUnfinished(merged.Done), merged.RecordsDone, merged.Records)
	if merged.Missing[0].Of > 1 {
		text += "; shards missing or unfinished: " + listShards(merged.Missing)
	}
	return text
}

// Unconfirmed says how many records two runs agree on, and which shards need a second count.
func Unconfirmed(merged bitsolve.MergeReport) string {
	text := fmt.Sprintf("n = %d has %d of %d records confirmed; shards to count again, or to finish counting again: %s",
		merged.N, merged.Evidence.Confirmed.Records, merged.Records, listShards(merged.Unconfirmed))
	switch {
	case merged.Missing == nil:
	case merged.Missing[0].Of > 1:
		text += "; not yet counted even once: " + listShards(merged.Missing)
	default: // the shard 0/1 would seem to say that nothing is counted
		text += fmt.Sprintf("; not yet counted even once: %d of the records", merged.Records-merged.RecordsDone)
	}
	return text
}

// listShards names shards, and shortens more than three in a row to "4/64 to 9/64".
func listShards(shards []bitsolve.Shard) string {
	var parts []string
	for len(shards) > 0 {
		run := 1
		for run < len(shards) && shards[run].Index == shards[0].Index+run {
			run++
		}
		if run > 3 {
			parts, shards = append(parts, fmt.Sprintf("%s to %s", shards[0], shards[run-1])), shards[run:]
		} else {
			parts, shards = append(parts, shards[0].String()), shards[1:]
		}
	}
	return strings.Join(parts, ", ")
}
