package stream

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// InputName returns what messages call the input at path, which is "-" for standard input.
func InputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}

// ReadInput calls read on the file at path, or on standard input for "-", and names the input in its error.
// From then on, no output may replace that file.
func ReadInput[T any](ctx context.Context, env *Env, path string, read func(io.Reader) (T, error)) (T, error) {
	env.Protect(Input, path)
	input := env.In
	return Await(ctx, func() (result T, err error) {
		if path != "-" {
			file, err := os.Open(path) // for a named pipe, this waits until it has a writer
			if err != nil {
				return result, err
			}
			defer file.Close()
			input = file
		}
		if file, ok := input.(*os.File); ok {
			input = &wideningReader{file: file}
		}
		if result, err = read(input); err != nil {
			err = fmt.Errorf("%s: %w", InputName(path), err)
		}
		return result, err
	})
}

// A wideningReader widens its file, if that is a pipe, once the input has proved long. A user's pipes share a small
// allowance of memory, so short inputs should not draw on it.
type wideningReader struct {
	file *os.File
	read int64
}

func (r *wideningReader) Read(text []byte) (int, error) {
	const long = 1 << 20
	n, err := r.file.Read(text)
	if r.read < long && r.read+int64(n) >= long {
		widenPipe(r.file)
	}
	r.read += int64(n)
	return n, err
}

// ExpandWildcards replaces each path that has * or ? with the files that it matches, as a Unix shell would.
// A path that matches nothing stays, so that the command reports it as missing.
func ExpandWildcards(paths []string) (expanded []string) {
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	for _, path := range paths {
		var matches []string
		if strings.ContainsAny(path, "*?") {
			// Brackets are ordinary characters in Windows names. With them escaped, no pattern is malformed.
			matches, _ = filepath.Glob(strings.ReplaceAll(path, "[", "[[]"))
		}
		if !isHidden(path) {
			matches = slices.DeleteFunc(matches, isHidden) // such as the lock beside each checkpoint
		}
		if len(matches) == 0 {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}
