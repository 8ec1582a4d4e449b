package ledger

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/klauspost/cpuid/v2"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/run"
	"example.com/nqueens/bitsolve/internal/split/phase"
	"example.com/nqueens/bitsolve/internal/tally"
)

// version is set by the release script; other builds report their module version.
var version string

// describeRun describes a run that starts now, in this process. Its ID is random: the Go runtime seeds
// the generator from the operating system, so runs that start together still get different IDs.
func describeRun(s run.Settings, shards int) evidence.Run {
	host, _ := os.Hostname() // if that fails, the host is saved as unknown
	r := evidence.Run{
		ID: fmt.Sprintf("%016x", rand.Uint64()), Kernel: s.Instructions.Name, Tuning: phase.TuningNames[s.Tuning],
		CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Host: host, Threads: s.Threads, Shards: shards, Start: time.Now(),
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		r.Version, r.Commit = buildOf(info)
	}
	r.Version = cmp.Or(version, r.Version)
	for _, text := range []*string{&r.Version, &r.Commit, &r.CPU, &r.Host} {
		*text = tally.Text(*text)
	}
	return r
}

// buildOf returns the version and commit of this module. If another program imports the module, the
// commit in the build information is that program's, so it is left out.
func buildOf(info *debug.BuildInfo) (version, commit string) {
	const module = "example.com/nqueens"
	for _, dependency := range info.Deps {
		if dependency.Path == module {
			return cmp.Or(dependency.Replace, dependency).Version, ""
		}
	}
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value + commit
		case setting.Key == "vcs.modified" && setting.Value == "true":
			commit += "+dirty"
		}
	}
	return info.Main.Version, commit
}
