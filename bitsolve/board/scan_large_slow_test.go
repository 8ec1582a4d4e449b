//go:build slow

package board

import "testing"

// The largest board goes through the temporary file, which is the same whatever the style.
func TestSlowLargeBoardsInEveryStyle(t *testing.T) {
	checkLargeBoards(t, staircase(270_000), largeStyles, 2)
	checkLargeBoards(t, scattered(1_200_007), []largeStyle{largeStyles[0], largeStyles[7]}, 2)
}
