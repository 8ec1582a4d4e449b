package scan

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// emptyFilesIn cuts off all that the process has written to its open files in a folder, even if they have no names.
func emptyFilesIn(folder string) (err error) {
	links, _ := filepath.Glob("/proc/self/fd/*")
	for _, link := range links {
		if target, _ := os.Readlink(link); strings.HasPrefix(target, folder+"/") {
			err = errors.Join(err, os.Truncate(link, 0))
		}
	}
	return err
}

func TestABoardWhoseTemporaryFileFailsGetsNoVerdict(t *testing.T) {
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	t.Setenv("TMPDIR", folder)
	line := fmt.Sprint(rand.New(rand.NewPCG(1, 1)).Perm(1_300_000))
	_, err := Read(strings.NewReader(strings.Trim(line, "[]")), Options{
		Base: -1, StreamAbove: 1000,
		Judge: func(b *Board) error {
			if err := emptyFilesIn(folder); err != nil {
				t.Error(err)
			}
			return fmt.Errorf("%d queens in the first column", b.countColumns(func(column int) bool { return column == 0 }))
		},
		Yield: func(b *Board) error { return b.Flaw },
	})
	if !strings.Contains(fmt.Sprint(err), "temporary file") {
		t.Error(err)
	}
}
