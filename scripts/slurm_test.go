//go:build unix

package scripts

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// fakeSbatch notes its arguments. Like the real one, it names a cluster only if it was given some.
const fakeSbatch = `#!/bin/sh
echo "$*" >>"$(dirname "$0")/submitted"
case "$* $SBATCH_CLUSTERS" in
*a,b*) echo "7;b" ;;
*) echo 7 ;;
esac
`

func TestAllSlurmJobsGoToOneCluster(t *testing.T) {
	for _, test := range []struct{ environment, options, want string }{
		{"A=", "--clusters=a,b", "b"}, {"A=", "-M a,b", "b"}, {"A=", "-Ma,b", "b"}, {"SBATCH_CLUSTERS=a,b", "", "b"},
		{"MERGE_OPTIONS=--clusters=a", "--clusters=a,b", "b"}, {"SECOND_OPTIONS=--clusters=a", "--clusters=a,b", "b"}, {"A=", "", ""},
	} {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "sbatch"), []byte(fakeSbatch), 0o700); err != nil {
			t.Fatal(err)
		}
		submit := bash(t, append([]string{"slurm-count.sh", "--twice", "12", "4", folder}, strings.Fields(test.options)...)...)
		submit.Env = append(os.Environ(), test.environment, "NQUEENS=sh", "PATH="+folder+":"+os.Getenv("PATH"))
		if output, err := submit.CombinedOutput(); err != nil || string(output) != "7 7 7\n" {
			t.Fatalf("%v: %v, %s", test, err, output)
		}
		for _, job := range strings.Split(strings.TrimSpace(read(t, filepath.Join(folder, "submitted"))), "\n")[1:] {
			got := ""
			for _, match := range regexp.MustCompile(`(?: --clusters=| -M ?)(\S+)`).FindAllStringSubmatch(job, -1) {
				got = match[1] // the last one counts
			}
			if got != test.want {
				t.Errorf("%v: submitted %s", test, job)
			}
		}
	}
}

func bash(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	// macOS has a bash of 2007, and may lack realpath.
	if err := exec.CommandContext(t.Context(), "bash", "-c", "((BASH_VERSINFO[0] >= 5)) && realpath .").Run(); err != nil {
		t.Skip("needs bash 5 and realpath")
	}
	return exec.CommandContext(t.Context(), "bash", args...)
}
