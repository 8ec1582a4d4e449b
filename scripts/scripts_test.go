//go:build unix

// Package scripts has the tests of the shell scripts beside it.
package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// fakeGo stands in for the go command, whose real builds take too long. "go build" only makes its folder.
const fakeGo = `#!/bin/sh
case $1 in
build) while [ "$1" != -o ]; do shift; done; mkdir -p "$2" ;;
env) dirname "$0" ;;
esac
`

func TestReleaseWorksWithCDPATH(t *testing.T) {
	for _, tool := range []string{"bash", "tar", "sha256sum"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "go"), []byte(fakeGo), 0o700); err != nil {
		t.Fatal(err)
	}
	release := exec.CommandContext(t.Context(), "bash", "scripts/release.sh", folder)
	release.Dir = ".."
	release.Env = append(os.Environ(), "CDPATH=.", "VERSION=v1", "TARGETS=linux/amd64", "PATH="+folder+":"+os.Getenv("PATH"))
	if output, err := release.CombinedOutput(); err != nil || !strings.HasSuffix(string(output), " nqueens-v1-linux-amd64.tar.gz\n") {
		t.Errorf("%v: %s", err, output)
	}
}

func TestEveryScriptThatChangesFolderUnsetsCDPATHFirst(t *testing.T) {
	paths, _ := filepath.Glob("*.sh")
	for _, path := range append(paths, "../.ci/run") {
		if before, _, _ := strings.Cut(read(t, path), "\nunset CDPATH"); regexp.MustCompile(`\bcd `).MatchString(before) {
			t.Errorf("%s does not", path)
		}
	}
}

// The linker ignores -X for a variable that does not exist, so a release would silently lose its version.
func TestTheVariablesThatAReleaseSetsExist(t *testing.T) {
	settings := regexp.MustCompile(`-X (\S+)\.(\w+)=`).FindAllStringSubmatch(read(t, "release.sh"), -1)
	if len(settings) == 0 {
		t.Fatal("release.sh sets none")
	}
	for _, setting := range settings {
		folder := strings.NewReplacer("main", "../cmd/nqueens", "example.com/nqueens", "..").Replace(setting[1])
		paths, _ := filepath.Glob(folder + "/*.go")
		var source strings.Builder
		for _, path := range paths {
			source.WriteString(read(t, path))
		}
		if !strings.Contains(source.String(), "\nvar "+setting[2]+" string\n") {
			t.Errorf("%s has no variable %s", setting[1], setting[2])
		}
	}
}
