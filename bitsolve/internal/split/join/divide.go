package join

import (
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/method"
)

// A divider does the joins of one task.
type divider struct {
	*Workspace
	weights kernel.Weights
	end     uint // the first bit of a word that is not a shared diagonal
	result  Result
}

// The times of a block of lanes and of a test, as measured with AVX2, in nanoseconds.
var blockTime, testTime, leafTime = Env("BLOCK", 280), Env("TEST", 3), Env("LEAF", 3000)

// meetingTime is the time to stream so many words past so many lanes.
func meetingTime(lanes, streamed int) int {
	return (lanes + kernel.Lanes - 1) / kernel.Lanes * (blockTime + testTime*streamed)
}

// join adds the fits of two lists that share no diagonal before this one. It spoils both lists, and room.
func (d *divider) join(x, y kernel.Side, diagonal uint, room []kernel.Word) {
	for ; len(x.Words) > 0 && len(y.Words) > 0; diagonal++ {
		if len(x.Words) < len(y.Words) {
			x, y = y, x
		}
		lanes, stream := x, y
		if meetingTime(len(y.Words), len(x.Words)) < meetingTime(len(x.Words), len(y.Words)) {
			lanes, stream = y, x
		}
		short := len(x.Words) <= kernel.Lanes || meetingTime(len(lanes.Words), len(stream.Words)) < leafTime
		if short || diagonal == d.end || len(room) < len(x.Words)+len(y.Words)+4*kernel.Slack {
			d.meet(lanes, stream, diagonal)
			return
		}
		// The lists of the first join go to the end of room. The second join is the next turn of this loop.
		left := room[:len(room)-kernel.Slack]
		moved := d.joiner.Divide(x.Words, left, diagonal)
		if moved > 0 {
			users := kernel.Side{Words: left[len(left)-moved:], Step: x.Step}
			left = left[:len(left)-moved-kernel.Slack]
			spared := d.joiner.Spare(y.Words, left, diagonal)
			d.join(users, kernel.Side{Words: left[len(left)-spared:], Step: y.Step}, diagonal+1, left[:len(left)-spared])
		}
		x.Words = x.Words[:len(x.Words)-moved]
	}
}

// meet tests every pair, a block of lanes at a time.
func (d *divider) meet(lanes, stream kernel.Side, diagonal uint) {
	for block := lanes; len(block.Words) > 0; block.Words = block.Words[min(kernel.Lanes, len(block.Words)):] {
		d.joiner.Slice(head(block, kernel.Lanes), diagonal)
		for rest := stream; len(rest.Words) > 0; rest.Words = rest.Words[min(kernel.MaxMeeting, len(rest.Words)):] {
			sum, fits := d.joiner.Meet(head(rest, kernel.MaxMeeting), &d.weights)
			d.result.Weight.Add(method.Sum{Low: sum})
			d.result.Fits += int64(fits)
		}
		d.result.Tests += int64(len(stream.Words))
	}
}

func head(s kernel.Side, most int) kernel.Side {
	return kernel.Side{Words: s.Words[:min(most, len(s.Words))], Step: s.Step}
}
