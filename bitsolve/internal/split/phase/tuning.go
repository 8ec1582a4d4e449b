package phase

// A Tuning is a set of choices that change how a count is done, but no subtotal. A second count under
// another tuning takes other paths over other data, so a fault is unlikely to give the same wrong
// number twice. The choices that hold for every method are below, and a method adds its own.
type Tuning int

const (
	// Standard is the fastest.
	Standard Tuning = iota
	// Alternative makes each choice the other way.
	Alternative
)

// TuningNames has the name of each Tuning, as options and checkpoints spell it.
var TuningNames = [...]string{Standard: "standard", Alternative: "alternative"}

// upends reports whether each shape, and each pair of mirror images, is represented by its other
// reflection. Then all the placements that are listed are different ones.
func (t Tuning) upends() bool { return t == Alternative }

// Skips reports whether to leave out the rows, columns and pairs that a bound proves to have no
// solution. No tuning counts an Empty phase, whose placements have too many queens for the kernels.
func (t Tuning) Skips() bool { return t == Standard }
