package matrices

import (
	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

// A workspace is a worker's scratch memory. Each part is made when it is first needed.
type workspace struct {
	streamer *pairs.Workspace
	joiner   *join.Workspace
	weights  bandWeights
}

// streamer returns a worker's memory for streaming. Only that worker may call it.
func (d *stripData) streamer(worker int) *pairs.Workspace {
	w := &d.job.workspaces[worker]
	if w.streamer == nil {
		w.streamer = pairs.NewWorkspace(d.instructions)
	}
	return w.streamer
}

// joiner does the same for joining.
func (d *stripData) joiner(worker int) *join.Workspace {
	w := &d.job.workspaces[worker]
	if w.joiner == nil {
		w.joiner = join.NewWorkspace(d.instructions, d.job.longestJoin)
	}
	return w.joiner
}

// A workspaceLoad is the largest work that a workspace will be given. Each of its buffers grows to the
// most that any phase needs.
type workspaceLoad struct {
	streaming pairs.Load

	longestJoin   int     // words of one list; 0 if no phase is joined
	batch, lister float64 // the placements of a batch of a list, and the bytes to list them
	weights       int
}

func (e *engine) workspaceLoad(largestPool int) (load workspaceLoad) {
	for _, p := range e.plans {
		for _, r := range roles {
			both, _ := p.largestStrip.laneColumns(r)
			p.colours[r].include(&load, min(both, p.colours[r].columnSets[p.colours[r].sliced]), largestPool) // no cut puts more in one product
		}
	}
	return load
}

func (l workspaceLoad) bytes() int64 {
	if l.longestJoin == 0 {
		return l.streaming.WorkspaceBytes()
	}
	return l.streaming.WorkspaceBytes() + join.WorkspaceBytes(l.longestJoin, l.batch, l.lister) + int64(buffer.Spare*bandWeightBytes*float64(l.weights))
}
