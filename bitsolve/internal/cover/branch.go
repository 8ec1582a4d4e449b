package cover

import "math/bits"

// Many lines usually tie for the fewest free squares, and the choice among them
// matters greatly. The search takes the line whose queens would all press
// hardest on other tight lines, so that each branch soon forces moves or fails.
// It then tries the gentlest of those queens first, as the likeliest to succeed.

const (
	maxCandidates = 6 // tied lines that are compared at one node
	minOpenToRank = 8 // with fewer open rows, comparing costs more than it saves
)

// tightness weighs a line by the inverse square of its number of free squares.
var tightness = func() (weights [MaxOpen + 1]int32) {
	for count := 1; count <= MaxOpen; count++ {
		weights[count] = int32(max(1, 576/(count*count)))
	}
	return weights
}()

// A survey measures the open lines of a settled node.
type survey struct {
	fewest     int            // free squares in any line
	rows, cols uint64         // the slots, and the columns, that have so few
	rowWeight  [MaxOpen]int32 // tightness, by slot
	colsWith   [5]uint64      // the columns with exactly 2, 3 or 4 free squares
}

func (s *survey) measure(n *node) {
	var once, twice, thrice, four, five uint64 // columns with at least so many
	fewest, rows := MaxOpen, uint64(0)
	for slot, free := range n.free[:n.open] {
		five |= four & free
		four |= thrice & free
		thrice |= twice & free
		twice |= once & free
		once |= free
		count := bits.OnesCount64(free)
		s.rowWeight[slot] = tightness[count]
		if count < fewest {
			rows = 0
		}
		fewest = min(fewest, count)
		if count == fewest {
			rows |= 1 << (slot & (MaxOpen - 1))
		}
	}
	s.colsWith = [5]uint64{2: twice &^ thrice, 3: thrice &^ four, 4: four &^ five}
	s.fewest, s.rows, s.cols = fewest, rows, 0
	for count := min(fewest, 4); count >= 2; count-- {
		if s.colsWith[count] != 0 {
			s.fewest, s.cols = count, s.colsWith[count]
		}
	}
	if s.fewest < fewest {
		s.rows = 0
	}
}

// pressure sums the tightness of the lines from which a move takes free squares.
func (s *searcher) pressure(n *node, m move) int32 {
	attacked := s.attacks[n.row[m.slot%MaxOpen]%MaxOpen][m.col%MaxOpen]
	_ = attacked[0] // checks for nil once, outside the loop
	// The loop counts the move's own row, which is closed and not pressed. The 1 keeps products above 0.
	cols, sum := n.free[m.slot%MaxOpen], 1-s.survey.rowWeight[m.slot%MaxOpen]
	for slot, free := range n.free[:n.open] {
		lost := free & attacked[n.row[slot]%MaxOpen]
		cols |= lost
		with := sum + s.survey.rowWeight[slot]
		if lost != 0 {
			sum = with
		}
	}
	cols &^= 1 << (m.col % MaxOpen)
	for count := 2; count <= 4; count++ {
		sum += tightness[count] * int32(bits.OnesCount64(cols&s.survey.colsWith[count]))
	}
	return sum
}

// branches fills best with the moves of the line to branch on in a settled
// node, in the order to try them.
func (s *searcher) branches(best *[MaxOpen]move, n *node) []move {
	s.survey.measure(n)
	rows, cols, count := s.survey.rows, s.survey.cols, s.survey.fewest
	bestScore := 0.0
	for range maxCandidates {
		line := s.line[:0]
		switch {
		case rows != 0:
			line = n.appendRowMoves(line, lowest(rows))
			rows &= rows - 1
		case cols != 0:
			line = n.appendColumnMoves(line, lowest(cols))
			cols &= cols - 1
		default:
			return best[:count]
		}
		if n.open < minOpenToRank {
			return append(best[:0], line...)
		}
		// A product favours a line whose every move presses, not just one.
		score := 1.0
		for i, m := range line {
			s.pressures[i] = s.pressure(n, m)
			score *= float64(s.pressures[i])
		}
		if score > bestScore {
			bestScore = score
			sortMoves(best[:count], line, s.pressures[:count])
		}
	}
	return best[:count]
}

func (n *node) appendRowMoves(moves []move, slot uint8) []move {
	for free := n.free[slot]; free != 0; free &= free - 1 {
		moves = append(moves, move{slot, lowest(free)})
	}
	return moves
}

func (n *node) appendColumnMoves(moves []move, col uint8) []move {
	slots := uint64(0)
	for _, free := range n.free[:n.open] {
		slots = slots<<1 | free>>(col%MaxOpen)&1
	}
	for ; slots != 0; slots &= slots - 1 {
		moves = append(moves, move{uint8(n.open-1) - lowest(slots), col})
	}
	return moves
}

// sortMoves copies moves into sorted by rising key. There are seldom more than three.
func sortMoves(sorted, moves []move, keys []int32) {
	for i, m := range moves {
		key := keys[i]
		for ; i > 0 && keys[i-1] > key; i-- {
			sorted[i], keys[i] = sorted[i-1], keys[i-1]
		}
		sorted[i], keys[i] = m, key
	}
}
