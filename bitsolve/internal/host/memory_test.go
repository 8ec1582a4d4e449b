package host

import (
	"io/fs"
	"runtime"
	"testing"
	"testing/fstest"
)

func TestMemoryHighLimitsTheMemory(t *testing.T) {
	defer func(root fs.FS) { machineRoot = root }(machineRoot)
	machineRoot = fstest.MapFS{}
	unlimited, known := Memory()
	if !known {
		t.Skip("this system does not tell its memory")
	}
	for name, c := range map[string]struct {
		groups string
		highs  map[string]string // by folder
		want   uint64
	}{
		"in a container":        {"0::/\n", map[string]string{"": "4096\n"}, 4096},
		"in its own group":      {"0::/a/b\n", map[string]string{"a/": "max\n", "a/b/": "8192\n"}, 8192},
		"in a group above":      {"0::/a/b/c\n", map[string]string{"a/": "4096\n", "a/b/": "8192\n", "a/b/c/": "max\n"}, 4096},
		"beside version 1":      {"4:cpu:/x\n0::/a\n", map[string]string{"x/": "4096\n", "a/": "8192\n"}, 8192},
		"in another group":      {"0::/a\n", map[string]string{"a/": "max\n", "b/": "4096\n"}, unlimited},
		"above the machine's":   {"0::/\n", map[string]string{"": "9223372036854771712\n"}, unlimited},
		"outside the container": {"0::/../a\n", map[string]string{"": "4096\n"}, unlimited},
	} {
		root := fstest.MapFS{"proc/self/cgroup": {Data: []byte(c.groups)}}
		for folder, high := range c.highs {
			root["sys/fs/cgroup/"+folder+"memory.high"] = &fstest.MapFile{Data: []byte(high)}
		}
		machineRoot = root
		if got, known := Memory(); got != c.want || !known {
			t.Errorf("a limit %s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestTheDefaultRootIsThatOfTheMachine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has cgroups")
	}
	if _, err := fs.Stat(machineRoot, "proc/self/cgroup"); err != nil {
		t.Error(err)
	}
}
