//go:build !amd64 || purego

package kernel

// Available returns the kernels that this CPU can run, slowest first.
func Available() []*Set { return []*Set{Portable()} }
