package join

import (
	"example.com/nqueens/bitsolve/internal/split/kernel"
)

// A divider does the joins of one task.
type divider struct {
	*Workspace
	end   uint // the first bit of a word that is not a shared diagonal
	tests int64
}

// These are nanoseconds, as measured with AVX2.
const (
	blockTime, testTime = 280, 3 // to slice a block of lanes, and to test a streamed word against it
	// leafTime is the time of a meeting below which a further division does not repay its copying.
	leafTime = 3000
)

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
			users := with(x, left[len(left)-moved:])
			left = left[:len(left)-moved-kernel.Slack]
			spared := d.joiner.Spare(y.Words, left, diagonal)
			d.join(users, with(y, left[len(left)-spared:]), diagonal+1, left[:len(left)-spared])
		}
		x.Words = x.Words[:len(x.Words)-moved]
	}
}

// meet tests every pair, a block of lanes at a time.
func (d *divider) meet(lanes, stream kernel.Side, diagonal uint) {
	for block := lanes; len(block.Words) > 0; block.Words = block.Words[min(kernel.Lanes, len(block.Words)):] {
		d.joiner.Slice(head(block, kernel.Lanes), diagonal)
		for rest := stream; len(rest.Words) > 0; rest.Words = rest.Words[min(kernel.MaxMeeting, len(rest.Words)):] {
			d.joiner.Meet(head(rest, kernel.MaxMeeting))
		}
		d.tests += int64(len(stream.Words))
	}
}

// with returns a side that has other words.
func with(s kernel.Side, words []kernel.Word) kernel.Side {
	s.Words = words
	return s
}

func head(s kernel.Side, most int) kernel.Side { return with(s, s.Words[:min(most, len(s.Words))]) }
