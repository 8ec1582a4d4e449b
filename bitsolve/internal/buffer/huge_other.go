//go:build !linux

package buffer

func adviseHugePages[T any]([]T) {}
