//go:build slow

package board

import "testing"

// The scattered board goes through the temporary file.
func TestSlowLargeBoardsInEveryStyle(t *testing.T) {
	checkLargeBoards(t, staircase(600_000), largeStyles, 5)
	checkLargeBoards(t, scattered(1_500_007), largeStyles, 2)
}
