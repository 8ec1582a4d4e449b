// Package buffer makes large slices, such as those that the colour split fills and reuses. A memory
// budget must allow for all their capacity.
package buffer

// Resized gives s another length, with little more capacity than that needs. New elements have any value.
func Resized[T any](s []T, length int) []T {
	if length <= cap(s) {
		return s[:length]
	}
	longer := New[T](length + length/4)[:length]
	copy(longer, s)
	return longer
}

// Spare is the most capacity that Resized takes for each element that it needs.
const Spare = 1.25

// Zeroed returns zeros, in the memory of s if that has room.
func Zeroed[T any](s []T, length int) []T {
	s = Resized(s[:0], length)
	clear(s)
	return s
}

// New is make, but it asks the system to put a long slice on huge pages. Then reading it at random
// seldom has to wait for an address to be translated.
func New[T any](length int) []T {
	s := make([]T, length)
	adviseHugePages(s)
	return s
}
