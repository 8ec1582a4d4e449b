// Package stream is how a command reads and writes. It keeps three promises for all of them: a reader or
// writer that blocks cannot outlast a timeout or a signal; an output file is written whole or not at all;
// and no output replaces a checkpoint or one of the command's inputs.
package stream

import (
	"encoding/json"
	"fmt"
	"io"
)

// An Env is a command's three standard streams, and the options that say what is written to them.
type Env struct {
	In       io.Reader
	Out, Err io.Writer
	Quiet    bool // leave out notes and progress
	JSON     bool // write answers as JSON

	protected []protectedFile
}

// Notef writes a line to standard error, unless Quiet is set.
func (e *Env) Notef(format string, args ...any) {
	if !e.Quiet {
		fmt.Fprintf(e.Err, format+"\n", args...)
	}
}

// Answer writes one result to standard output: object if JSON is set, and otherwise text.
func (e *Env) Answer(object any, text string) error {
	if e.JSON {
		return json.NewEncoder(e.Out).Encode(object)
	}
	_, err := fmt.Fprintln(e.Out, text)
	return err
}
