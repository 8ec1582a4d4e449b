package stream

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/nqueens/bitsolve"
)

// A Role says what a protected file is to the command, in the word that messages use.
type Role string

// The roles of protected files.
const (
	Input      Role = "input"
	Checkpoint Role = "checkpoint"
	Report     Role = "report"
)

type protectedFile struct {
	role Role
	path string
}

// Protect keeps every output from replacing some files, which need not exist yet. The path "-" means the
// file, if any, from which standard input is redirected.
func (e *Env) Protect(role Role, paths ...string) {
	for _, path := range paths {
		e.protected = append(e.protected, protectedFile{role, path})
	}
}

// Check fails if writing the output would destroy a protected file or any checkpoint. The usual slip is
// "--report *.ckpt", where the shell hands the first checkpoint to the flag.
//
// Write makes this check itself. Call Check to refuse an output before work that precedes Write.
func (e *Env) Check(out Output) error {
	if out.Path == "-" || out.Path == "" {
		return nil
	}
	info, err := os.Stat(out.Path)
	exists := err == nil
	if exists && (!info.Mode().IsRegular() || standardStream(info) != nil) {
		return nil // writing to these replaces nothing
	}
	for _, file := range e.protected {
		if filepath.Clean(file.path) == filepath.Clean(out.Path) || exists && e.leadsTo(file.path, info) {
			return out.wouldReplace(file.role)
		}
	}
	if !exists {
		return nil
	}
	switch isCheckpoint, err := holdsCheckpoint(out.Path, info.Size()); {
	case isCheckpoint:
		return out.wouldReplace(Checkpoint)
	case err != nil && !namesDescriptor(out.Path):
		return fmt.Errorf("--%s would replace %s, which cannot be read and so may be a checkpoint: %w", out.Flag, out.Path, err)
	}
	return nil
}

func (out Output) wouldReplace(role Role) error {
	return fmt.Errorf("--%s would replace the %s %s", out.Flag, role, out.Path)
}

// leadsTo reports whether an input's path is a name of the given file, perhaps through a link.
func (e *Env) leadsTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	if redirected, ok := e.In.(*os.File); ok && path == "-" {
		info, err = redirected.Stat()
	}
	return err == nil && os.SameFile(info, file)
}

// holdsCheckpoint judges an existing file by its text. It also goes by the usual ending of the name, which
// is all that is left of a checkpoint that a crash has emptied or filled with zeros.
func holdsCheckpoint(path string, size int64) (bool, error) {
	if strings.EqualFold(filepath.Ext(path), ".ckpt") {
		return true, nil
	}
	if size == 0 {
		return false, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	return bitsolve.ResemblesCheckpoint(file, size)
}
