package run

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
	"example.com/nqueens/bitsolve/internal/split"
	"example.com/nqueens/bitsolve/internal/tally"
)

// Tunings has the name of each.
var Tunings = [...]string{split.Standard: "standard", split.Alternative: "alternative"}

// version is set by the release script; other builds report their module version.
var version string

// newRun describes this process. The runtime seeds its ID from the system's entropy.
func (r *Runner) newRun(shards int) evidence.Run {
	host, _ := os.Hostname() // else it is unknown
	run := evidence.Run{
		ID: fmt.Sprintf("%016x", rand.Uint64()), Kernel: r.Instructions.Name, Tuning: Tunings[r.Tuning],
		CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), Host: host, Threads: r.Threads, Shards: shards, Start: time.Now(),
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		run.Version, run.Commit = buildOf(info)
	}
	run.Version = cmp.Or(version, run.Version)
	for _, text := range []*string{&run.Version, &run.Commit, &run.CPU, &run.Host} {
		*text = tally.Text(*text)
	}
	return run
}

// buildOf describes this module, and not a program that imports it.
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
