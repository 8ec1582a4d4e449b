//go:build !purego

package kernel

// Every CPU with AVX-512 can run both of its forms, so the tests also take the one that it would not choose.
func init() {
	if hasAVX512 {
		other := avx512Set(!hasFastGathers)
		other.Name += "-other-form"
		testedSets = append(testedSets, other)
	}
}
