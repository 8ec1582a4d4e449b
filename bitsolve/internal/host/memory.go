// Package host finds out how much memory the machine lets this process use.
package host

import (
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// machineRoot is a variable so that tests can supply cgroups of their own.
var machineRoot = os.DirFS("/")

// Memory returns the least of the machine's memory and the limits of the process's cgroup, in bytes.
func Memory() (limit uint64, known bool) {
	limit = throttlingLimit(machineRoot)
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if bytes, err := source(); err == nil && bytes > 0 {
			limit = min(limit, bytes)
		}
	}
	return limit, limit != noLimit
}

const noLimit = math.MaxUint64

// throttlingLimit returns the least memory.high of the process's cgroup and those above it. Past that limit
// Linux does not kill a process, but slows it to a crawl. Package memlimit reads only memory.max.
func throttlingLimit(root fs.FS) uint64 {
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // only Linux has this file
	limit := uint64(noLimit)
	for line := range strings.Lines(string(groups)) {
		// Only version 2 of cgroups has memory.high, and its line starts like this.
		group, isVersion2 := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "0::")
		for folder := path.Join("sys/fs/cgroup", group); isVersion2 && strings.HasPrefix(folder, "sys/fs/cgroup"); folder = path.Dir(folder) {
			// Where no limit is set, the file is missing or says "max".
			text, _ := fs.ReadFile(root, folder+"/memory.high")
			if bytes, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
				limit = min(limit, bytes)
			}
		}
	}
	return limit
}
