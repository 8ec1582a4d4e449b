package matrices

import (
	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/join"
	"example.com/nqueens/bitsolve/internal/split/method"
	"example.com/nqueens/bitsolve/internal/split/phase"
)

// An engine is the plans of all phases that this method counts, and the memory that it was granted.
type engine struct {
	plans         map[*phase.Phase]*plan
	largestMatrix int // the most entries that a minor matrix has

	workers     int
	allowance   allowance
	longestJoin int   // the most words of a list that a worker joins at once
	shelfBytes  int64 // for the shelves of one phase
}

// Combine implements [method.Method].
func (Method) Combine(plans []method.Plan) method.Engine {
	e := &engine{plans: map[*phase.Phase]*plan{}}
	for _, given := range plans {
		p := given.(*plan)
		e.plans[p.Phase], e.largestMatrix = p, max(e.largestMatrix, int(p.largestStrip.entries(minor)))
	}
	return e
}

// A job is what an engine keeps while it counts some records.
type job struct {
	*engine
	steps      method.Steps
	workspaces []workspace             // by worker
	matrices   buffer.Recycler[uint16] // for the minor colour
	store      join.Store
	shelved    *plan   // the phase that the job has come to
	shelves    shelves // of that phase
}

func (e *engine) Begin(steps method.Steps) method.Opener {
	j := &job{engine: e, steps: steps, workspaces: make([]workspace, e.workers)}
	return j.open
}

// minorMatrix returns a matrix that has not been cleared. A pass writes every entry.
func (j *job) minorMatrix(entries int) []uint16 {
	// On a small board all matrices get the same capacity, so that any spare one can be used again.
	const small = 1 << 13
	if j.largestMatrix <= small {
		return j.matrices.Get(max(entries, j.largestMatrix))[:entries]
	}
	return j.matrices.Get(entries)
}
