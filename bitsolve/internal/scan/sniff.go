package scan

import (
	"slices"
	"unicode/utf8"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

const twoBases = "a right one whose rows and columns count from different numbers"

// The readings that each syntax allows, the likeliest first.
var (
	asRow     = &reading{layout: "columns", take: oneLine, as: columns}
	asPairs   = &reading{layout: "pairs", take: oneLine, as: pairs}
	asWrapped = &reading{layout: "wrapped", take: numberLines, as: columns}
	asTable   = &reading{layout: "vertical", take: numberLines, as: transposed, guess: "right ones in the columns of a table"}
	otherRows = []*reading{asPairs, asWrapped, {layout: "grid", take: numberLines, as: markedMatrix}, asTable,
		{layout: "wrapped", take: numberLines, as: several, guess: "several right ones with nothing between them"},
		{take: oneLine, as: beforeLast, guess: "a right one and another number"}}

	rows        = append([]*reading{asRow, {layout: "numbered", take: oneLine, as: afterIndex, guess: "a right one after its index or size"}}, otherRows...)
	indexedRows = append([]*reading{asRow, {layout: "numbered", take: oneLine, as: afterFirst}}, otherRows...)
	wrappedRows = append([]*reading{asWrapped}, rows...)
	lists       = []*reading{asRow, asPairs, {take: oneLine, as: several, guess: "several right ones that each need a list"}}
	joinedRows  = []*reading{{layout: "wrapped", take: oneLine, as: columns}}
	pairRows    = []*reading{asPairs, {take: oneLine, as: pairs, twoBases: true, guess: twoBases}}
	digitRows   = []*reading{{layout: "digits", take: digitLine, as: columns}}
	chessRows   = []*reading{{layout: "chess", take: chessLines, as: chessPairs}}

	columnLines = []*reading{{layout: "vertical", take: queenLines, as: several},
		{layout: "numbered", take: queenLines, as: afterIndex, guess: "a right one after its size"},
		{take: queenLines, as: beforeLast, guess: "a right one and another number"}}
	pairLines     = []*reading{{layout: "pairs", take: queenLines, as: pairs}, {layout: "pairs", take: queenLines, as: pairs, twoBases: true}}
	tupleLines    = []*reading{pairLines[0], {take: queenLines, as: pairs, twoBases: true, guess: twoBases}}
	barePairLines = append(pairLines[:2:2], &reading{take: queenLines, as: afterSizes, guess: "a right one after its size"}, asWrapped, asTable)
	variableLines = []*reading{{layout: "pairs", take: queenLines, as: variables}}

	grids = []*reading{{layout: "grid", take: drawnGrid}}
	fens  = []*reading{{layout: "fen", take: drawnFEN}}
)

// sniff returns the readings that the syntax of the line ahead allows, or nil for a remark. That is an aside if it
// is a comment, or only labels the columns of a board.
func (s *scanner) sniff(at *line) (readings []*reading, isAside bool) {
	if at.has(broken) {
		return nil, true
	}
	width, starts := 0, false
	unplaced := at.numbers != nil && slices.Min(at.numbers) < 0 && !slices.Contains(at.numbers, 1) // such as -1 -1 -1 -1
	if !at.has(paired) && !unplaced && !isFlatMatrix(at.numbers) && s.named(at, grids) != nil {
		width, starts = s.grids.Starts(at.Text[at.BodyFrom:])
	}
	if width < 4 {
		readings = s.named(at, s.sniffQueenLines(at))
	}
	switch {
	case readings != nil:
		return readings, false
	case starts:
		return grids, false
	case isComment(at.Text, at.Label) || s.isRuler(at):
		return nil, true
	}
	return s.named(at, s.sniffLine(at)), false
}

var commaPairs = text.Pattern(`^\s*\d+,\d+(\s+\d+,\d+){3,}\s*$`)

// sniffLine looks for a board on one line.
func (s *scanner) sniffLine(at *line) []*reading {
	switch _, isFEN := drawing.FEN(at.body); {
	case at.squares != nil && s.isChess(at):
		return chessRows
	case isFEN || s.last.Layout == "fen" && drawing.MayBeFEN(at.body):
		return fens
	case at.numbers == nil || len(at.numbers) == 1 && !at.has(whole) && !at.Cut:
		if text.Digits(at.body) != nil && s.isDigitBoard(at) {
			return digitRows
		}
		return nil
	case at.has(paired) || len(at.body) < 1000 && commaPairs().MatchString(at.body):
		return pairRows
	case at.has(listed):
		return lists
	case at.has(joined):
		return joinedRows
	}
	first, next := at.numbers[0], s.peek(1).numbers
	switch {
	case len(at.numbers) == 2 && at.isBare() && s.count == 0 && s.guessing() && len(next) > 3 && slices.Contains(at.numbers, len(next)):
		return nil // a size and a count
	case s.last.Layout == "numbered" && first == s.last.index+1:
		return indexedRows[1:2]
	case len(next) == len(at.numbers) && next[0] == first+1,
		len(next) > 2 && first == len(at.numbers)-1 && next[0] == len(next)-1:
		return indexedRows
	case next != nil && !at.Cut && slices.Max(at.numbers) > len(at.numbers)+1 && slices.Max(next) > len(at.numbers)+len(next):
		return wrappedRows // a board this large may not end within a trial
	}
	return rows
}

// sniffQueenLines looks for four lines of one form with a queen each, or for fewer that can be nothing else.
func (s *scanner) sniffQueenLines(at *line) []*reading {
	count := len(at.values)
	if count == 0 || count == 1 && at.form[0] == '0' && utf8.RuneCountInString(at.form) == 2 { // a row's label and its queen
		return nil
	} else if size, _ := text.StatedSize(at.Label); size > 0 || at.Label != "" && at.isEmpty() || text.IsComment(at.Text) || s.digitBoardsAhead(at) > 0 {
		return nil
	}
	name := at.words()
	ofQueens := queenWords().MatchString(at.form) && name != "" && !statisticWords().MatchString(name)
	indexed, truths, same := true, true, true
	alike := s.alike(4, func(i int, next *line) bool {
		if next.form != at.form {
			return false
		}
		same = same && next.Text == at.Text
		indexed, truths = indexed && next.values[0] == at.values[0]+i, truths && next.values[count-1] <= 1
		return count < 3 || indexed || truths || ofQueens
	})
	known := name != "" && s.labels[name] && (count > 1 || s.last.Layout == "vertical") || alike > 1 && at.form == "0" && s.last.Layout == "vertical"
	plainlyQueens := alike > 1 && (count > 1 && ofQueens || count == 2 && name == "")
	switch {
	case alike < 4 && !known && !plainlyQueens, same && at.has(paired): // (0,0) twice is two boards of one square
		return nil
	case count == 1:
		return columnLines
	case count == 3 && truths:
		return variableLines
	case len(at.numbers) == 2 && at.isBare() && !at.has(listed|joined):
		return barePairLines
	case at.has(paired) && s.peek(1).Number == at.Number:
		return tupleLines
	}
	return pairLines
}

// isChess tells squares from a heading such as q1 q2 q3 q4.
func (s *scanner) isChess(at *line) bool {
	n := len(at.squares) / 2
	if n == 1 {
		n = s.alike(4, func(_ int, next *line) bool { return len(next.squares) == 2 })
	} else if text.Ruler(at.body) > 0 && (s.peek(1).numbers != nil || at.squares[1] > n) {
		return false
	}
	return n > 3 || !s.guessing() || s.last.Layout == "chess"
}

// isRuler finds the labels of the columns of a grid or of a table with an index, and a list of the queens' rows.
func (s *scanner) isRuler(at *line) bool {
	if at.Cut || s.Layout == "columns" || at.numbers != nil && !countsUp(at.numbers) {
		return false
	}
	width := text.Ruler(at.body)
	if width == 0 || at.Label != "" && solutionWords().MatchString(at.Label) {
		return false
	}
	tableRows := s.alike(3, func(i int, next *line) bool {
		indexed := len(next.numbers) == width+1 && (next.numbers[0] == i || next.numbers[0] == i-1)
		return i == 0 || indexed || next.Label != "" && next.family != at.family && next.numbers != nil
	}) - 1
	indented := at.Label != "" || at.Tags == 0 && !text.IsDigit(at.Text, 0)
	overTable := at.body[0] == ',' || tableRows > 0 && indented || tableRows > 1 && s.peek(1).isBare()
	underGrid := s.last.Layout == "grid" && s.last.N == width && at.Number <= s.grids.End+2 && at.Label == ""
	return overTable || underGrid || s.grids.WidthAfter() == width || rowsLabel().MatchString(at.Label) && len(s.peek(1).numbers) == width
}

// named keeps the readings in the layout that the caller has named.
func (s *scanner) named(at *line, readings []*reading) []*reading {
	if s.guessing() {
		return readings
	}
	anyReading := at.has(listed|inJSON) && (s.Layout == "list" || s.Layout == "json") || s.Layout == "sat" && isModel(at.numbers) ||
		(s.Layout == "columns" || s.Layout == "wrapped") && at.has(joined) || s.Layout == "grid" && isFlatMatrix(at.numbers) || len(text.Digits(at.body)) == 1 && at.form == "0"
	var kept []*reading
	for _, r := range readings {
		if r.layout == s.Layout && (r != asRow || !at.has(listed)) || anyReading && r.guess == "" && (r != columnLines[0] || at.has(listed)) {
			kept = append(kept, r)
		}
	}
	return kept
}

// peek returns a line ahead, from 0, without counting blank ones.
func (s *scanner) peek(i int) *line {
	next, place, _ := s.in.PeekFilled(0)
	for ; i > 0; i-- {
		next, place, _ = s.in.PeekFilled(place + 1)
	}
	return parse(next)
}

// alike counts the lines from the one ahead that pass a test, up to most of them.
func (s *scanner) alike(most int, test func(i int, next *line) bool) (count int) {
	for count < most && test(count, s.peek(count)) {
		count++
	}
	return count
}
