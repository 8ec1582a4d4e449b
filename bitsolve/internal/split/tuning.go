package split

// A Tuning is a set of choices that change no subtotal. A second count under another tuning
// takes other paths over other data, so a fault is unlikely to give the same wrong number twice.
type Tuning int

const (
	// Standard is the fastest.
	Standard Tuning = iota
	// Alternative differs from it in every choice below.
	Alternative
)

// upends represents each shape, and each pair of mirror images, by the other reflection. So
// the lists, their clusters and the matrices are all different.
func (t Tuning) upends() bool { return t == Alternative }

// skips leaves out the units, columns and pairs that the spread bound and the loads rule out.
// No tuning counts an empty phase, whose lists would not fit the kernels.
func (t Tuning) skips() bool { return t == Standard }

// shelves keeps short streams, and does not list them for each task.
func (t Tuning) shelves() bool { return t == Standard }

// sieves chooses by the fits that a block has with a group. The alternative takes the other
// way wherever that is not much slower.
func (t Tuning) sieves(fitsPerMeeting float64) bool {
	const level, sparse, dense = 6, 2, 16
	if t == Alternative && sparse < fitsPerMeeting && fitsPerMeeting < dense {
		return fitsPerMeeting >= level
	}
	return fitsPerMeeting < level
}
