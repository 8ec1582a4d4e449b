package stream

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailureLeavesNoFileBehind(t *testing.T) {
	folder := t.TempDir()
	err := new(Env).Write(t.Context(), Output{Path: filepath.Join(folder, "out")}, func(out io.Writer) error {
		_, err := io.WriteString(out, "half")
		return errors.Join(err, errDiskFull)
	})
	if left, _ := os.ReadDir(folder); !errors.Is(err, errDiskFull) || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}

func TestACheckpointThatAppearsDuringTheWorkIsKept(t *testing.T) {
	const checkpoint = "nqueens checkpoint 2\n"
	path := filepath.Join(t.TempDir(), "out")
	err := new(Env).Write(t.Context(), Output{Path: path}, func(io.Writer) error { return os.WriteFile(path, []byte(checkpoint), 0o600) })
	if text, _ := os.ReadFile(path); err == nil || string(text) != checkpoint {
		t.Errorf("got %v, and the file is %q", err, text)
	}
}

func TestRedirectedStandardInputIsProtected(t *testing.T) {
	input, err := os.Create(filepath.Join(t.TempDir(), "in"))
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	env, output := &Env{In: input}, Output{Path: input.Name()}
	before := env.Check(output)
	_, err = ReadInput(t.Context(), env, "-", io.ReadAll)
	if after := env.Check(output); err != nil || before != nil || after == nil {
		t.Errorf("before reading: %v; reading: %v; after: %v", before, err, after)
	}
}

// Windows calls any two devices the same file. The null device, which is the same as itself, stands in for them.
func TestWindowsIsTrustedOnlyAboutRegularFiles(t *testing.T) {
	defer func(was bool, stdout *os.File) { isWindows, os.Stdout = was, stdout }(isWindows, os.Stdout)
	for path, isRegular := range map[string]bool{os.DevNull: false, "output.go": true} {
		file, openErr := os.Open(path)
		info, statErr := os.Stat(path)
		if err := errors.Join(openErr, statErr); err != nil {
			t.Fatal(err)
		}
		os.Stdout = file
		for _, isWindows = range []bool{false, true} {
			if found := standardStream(info) == file; found != (isRegular || !isWindows) {
				t.Errorf("%s is taken for standard output: %t; on Windows: %t", path, found, isWindows)
			}
		}
		_ = file.Close()
	}
}
