package matrices

import (
	"testing"

	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/pairs"
)

func TestLaneShelfGivesOnlyLanesWithTheSameSetsInTheSameOrder(t *testing.T) {
	shelf, lanes := &laneShelf{room: 100, kept: map[laneKey]*pairs.Lanes{}}, new(pairs.Lanes)
	shelf.keep([]grid.Set{3, 5}, []grid.Set{6, 9}, lanes)
	if shelf.find([]grid.Set{3, 5}, []grid.Set{6, 9}) != lanes {
		t.Error("the lanes are not kept")
	}
	for _, other := range [][2][]grid.Set{
		{{5, 3}, {6, 9}}, {{3, 5}, {9, 6}}, {{3}, {5, 6, 9}}, {{3, 5, 6}, {9}}, {{3, 5}, {6}}, {{3, 5}, {6, 9 + 1<<8}}, {{6, 9}, {3, 5}},
	} {
		if shelf.find(other[0], other[1]) != nil {
			t.Errorf("the rows %v with the columns %v are given the lanes of others", other[0], other[1])
		}
	}
}

func TestLaneShelfKeepsWithinItsRoom(t *testing.T) {
	const room = 100
	shelf, bytes := &laneShelf{room: room, kept: map[laneKey]*pairs.Lanes{}}, 0
	for set := range grid.Set(room) {
		shelf.keep([]grid.Set{set}, nil, new(pairs.Lanes))
	}
	for key := range shelf.kept {
		bytes += len(key)
	}
	if bytes < room/2 || bytes > room {
		t.Errorf("it keeps %d bytes, and has room for %d", bytes, room)
	}
}
