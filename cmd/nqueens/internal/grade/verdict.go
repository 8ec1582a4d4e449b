package grade

import (
	"errors"
	"fmt"
	"strconv"

	"example.com/nqueens/bitsolve/board"
)

// A Verdict describes the correct solutions at the start of a file, and the fault that ended them, if any.
type Verdict struct {
	N     int    `json:"n"` // the largest
	MinN  int    `json:"min_n"`
	Count uint64 `json:"count,string"`
	All   bool   `json:"all,omitempty"`

	Read      board.ScanSummary `json:"-"`
	Failure   Failure           `json:"-"`
	Wrong     board.Diagram     `json:"-"` // the board that failed, if it is small enough to draw
	WrongBase board.Base        `json:"-"` // how the file numbers that board's squares
	unique    bool
}

// A Failure is the JSON for a file that did not pass. It has no "count", so that no program mistakes it
// for a pass.
type Failure struct {
	File     string `json:"file"`
	Verdict  string `json:"verdict"`
	Error    string `json:"error"`
	Line     int    `json:"line,omitempty"`
	Solution uint64 `json:"solution,omitempty"`
	Missing  int    `json:"missing,omitempty"`
	Repeated int    `json:"repeated,omitempty"`
}

func (v Verdict) String() string {
	sizes := strconv.Itoa(v.N)
	if v.MinN < v.N {
		sizes = fmt.Sprintf("%d to %d", v.MinN, v.N)
	}
	text := fmt.Sprintf("%d solutions checked, all correct (n = %s)", v.Count, sizes)
	if v.Count == 1 {
		text = "1 solution checked, correct (n = " + sizes + ")"
	}
	switch {
	case v.All && v.unique:
		return text + "; each set of rotations and reflections is there exactly once"
	case v.All:
		return text + "; every solution is there exactly once"
	}
	return text
}

// A wrongError says that a file was read, and that its solutions fail.
type wrongError struct{ error }

func (e wrongError) Unwrap() error { return e.error }

// IsWrong reports whether an error of Grade means that the solutions fail, not that they are unreadable.
func IsWrong(err error) bool {
	_, wrong := errors.AsType[wrongError](err)
	return wrong
}
