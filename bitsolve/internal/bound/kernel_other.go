//go:build !amd64 || purego

package bound

func kernels() []kernel { return []kernel{goKernel} }
