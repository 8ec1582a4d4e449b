package film

import (
	"fmt"

	"github.com/dustin/go-humanize"
)

const reelFrames = 512

// A camera counts the steps of a search, and keeps the frames of one reel. At each step the search calls skip, and
// makes a frame for keep only if that returns false.
type camera struct {
	reel     Reel
	step     int // the one that comes next
	lastStep int
	earliest int  // the first step at which a landmark may start the reel
	full     bool // tells the search to stop
}

func newCamera(r Request, lastStep int) *camera {
	c := &camera{reel: Reel{From: r.From}, lastStep: lastStep, earliest: r.From, full: r.From > lastStep}
	if r.ToLandmark {
		c.reel.From = lastStep // until a landmark comes
	}
	return c
}

// landmark says that the next step is one that a viewer can jump to.
func (c *camera) landmark() {
	if c.step >= c.earliest {
		c.reel.From = min(c.reel.From, c.step)
	}
}

// skip passes over the next step if it comes before the reel.
func (c *camera) skip() bool {
	if c.step >= c.reel.From {
		return false
	}
	c.step++
	return true
}

func (c *camera) keep(f Frame) {
	if c.full {
		return
	}
	if c.step == c.lastStep && !f.Last {
		f.Says += fmt.Sprintf(" The search goes on, but only its first %s steps can be shown.", humanize.Comma(int64(c.step)))
		f.Last, f.Stuck = true, nil
	}
	c.reel.Frames = append(c.reel.Frames, f)
	c.step++
	c.full = f.Last || len(c.reel.Frames) == reelFrames
}
