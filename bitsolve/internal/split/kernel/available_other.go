//go:build purego || !(amd64 || arm64)

package kernel

func vectorSets() []InstructionSet { return nil }
