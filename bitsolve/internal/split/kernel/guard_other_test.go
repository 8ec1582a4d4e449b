//go:build !unix

package kernel

import (
	"slices"
	"testing"
)

func guarded[T any](_ *testing.T, s []T) []T { return slices.Clone(s) }

func guardedBefore[T any](_ *testing.T, length int) []T { return make([]T, length) }
