package drawing

import (
	"encoding/csv"
	"strconv"
	"strings"
	"unicode"

	"example.com/nqueens/bitsolve/internal/text"
)

// A style is what parts the squares of a row.
type style int

const (
	plain     style = iota // spaces or nothing
	barred                 // | Q |   |, where what lies outside the bars may be squares too
	separated              // ,Q,, as in a spreadsheet
)

type row struct {
	marks string // empty if the line is no row
	style style
}

var (
	bars        = strings.NewReplacer("│", "|", "┃", "|", "║", "|", "¦", "|", "｜", "|", "][", "|", "] [", "|")
	innerRule   = text.Pattern(`--|==|:-|-:`)
	rowLabel    = text.Pattern(`^[\s|│"]*(?:\pL{2,} *)?\[?(\d+|[a-zA-Z])(?:,?\])?"?(?:[:.)]? +|[,;\t:]|([|│]))`)
	ruleSigns   = "-=+*#~_|:. \t"
	rowBrackets = [...]string{"[]", "()", "{}"}
)

// split returns the squares of a line. In a sheet, every cell between commas, semicolons or tabs is one.
func (r *Reader) split(line string, sheet bool) row {
	if r.Puzzle {
		line, _, _ = strings.Cut(strings.ReplaceAll(line, "`", ""), "$")
	}
	if !strings.Contains(line, "\t") { // which may part blank cells
		line = strings.TrimSpace(line)
	}
	if line == "" {
		return row{}
	}
	if marks := r.simplest(line); marks != "" {
		return row{marks, plain}
	}
	if (strings.Contains(line, "+-") || strings.Contains(line, "-+")) && IsRule(line) {
		return row{}
	}
	if line = bars.Replace(line); line[0] == '[' && strings.HasSuffix(line, "]") && strings.Contains(line, "|") {
		line = "|" + line[1:len(line)-1] + "|"
	}
	for _, pair := range rowBrackets {
		if bare := strings.TrimRight(line, ",;"); line[0] == pair[0] && len(bare) > 2 && bare[len(bare)-1] == pair[1] {
			line = bare[1 : len(bare)-1]
		}
	}
	if cells := strings.Split(line, "|"); len(cells) > 3 {
		if innerRule().MatchString(line) {
			return row{}
		}
		for i, cell := range cells {
			if trimmed := strings.TrimSpace(cell); len(trimmed) > 1 { // shaded or underlined
				cells[i] = strings.Trim(trimmed, "_:#.")
			}
		}
		if marks := r.cells(cells); marks != "" {
			return row{marks, barred}
		}
	} else if at := strings.IndexAny(line, ",;\t"); at >= 0 {
		r.buffer.Reset(strings.NewReader(line))
		table := csv.NewReader(r.buffer)
		table.Comma, table.LazyQuotes = rune(line[at]), true
		cells, _ := table.Read()
		if marks := r.cells(cells); marks != "" && (sheet || strings.Contains(marks, " ") && (line[at] != '\t' || blanksInside(marks))) {
			return row{marks, separated}
		} else if marks != "" {
			return row{strings.ReplaceAll(marks, " ", ""), plain}
		}
	}
	return row{r.Marks(line), plain}
}

// simplest spares rows such as ".Q.." and "0 1 0 0" the time of all other kinds.
func (r *Reader) simplest(line string) string {
	var room [64]byte
	marks := room[:0]
	for _, c := range []byte(line) {
		switch c {
		case '.', Queen, '0', '1':
			marks = append(marks, c)
		case ' ':
		default:
			return ""
		}
	}
	switch {
	case r.Signs != Signs{} || strings.Contains(line, "0.") || strings.Contains(line, "1.0"):
		return ""
	case len(marks) == len(line):
		return line
	}
	return string(marks)
}

// blanksInside tells empty cells from tabs that only indent a row or trail it.
func blanksInside(marks string) bool {
	return len(strings.ReplaceAll(marks, " ", "")) <= len(marks)/2
}

// cutLabel takes the number or letter of a row off its start, and off its end if it is there too.
func cutLabel(line string) (place int, rest string, found bool) {
	match := rowLabel().FindStringSubmatch(line)
	if match == nil {
		return 0, "", false
	}
	rest = match[2] + line[len(match[0]):]
	if bare := strings.TrimRight(rest, " "); strings.HasSuffix(bare, " "+match[1]) && !strings.ContainsAny(bare[:len(bare)-len(match[1])], "01") {
		rest = bare[:len(bare)-len(match[1])]
	}
	place, err := strconv.Atoi(match[1])
	if err != nil {
		place = int(match[1][0])
	}
	return place, rest, true
}

// starInCells is a row of a grid, though it has only the signs of a rule.
var starInCells = text.Pattern(`^[\s|]*[*#][\s|]*$`)

// IsRule reports whether a line only parts or frames others.
func IsRule(line string) bool {
	if strings.Count(line, "|") > 2 && starInCells().MatchString(line) {
		return false
	}
	return !strings.ContainsFunc(line, func(r rune) bool {
		return !strings.ContainsRune(ruleSigns, r) && !isBoxDrawing(r) && !unicode.IsSpace(r) && r != ',' && r != ';'
	})
}

func (r row) padded(width int) row {
	return row{r.marks + strings.Repeat(" ", width-len(r.marks)), separated}
}

// uniform rows have a single mark, and so may be rules.
func (r row) uniform() bool {
	marks := r.marks
	if r.style == barred {
		marks = strings.TrimPrefix(strings.TrimSuffix(marks, " "), " ")
	}
	return marks == "" || strings.Count(marks, marks[:1]) == len(marks)
}

var fen = text.Pattern(`^\s*([\dQq]{1,99}(?:/[\dQq]{1,99}){3,})(?:\s+[wb](?:\s+[\w-]+){0,4})?\s*$`)

var brokenFEN = text.Pattern(`^\s*[\dQq]*(?:(?:/[\dQq]*)+(?:\s+[wb]\b.*)?|\s+[wb] -.*)$`)

// MayBeFEN is true of ranks in Forsyth–Edwards notation, whether they make a square or not.
func MayBeFEN(line string) bool {
	return brokenFEN().MatchString(line) && strings.ContainsAny(line, "Qq")
}

// FEN returns the board of a line in Forsyth–Edwards notation that has only queens, if it is square.
func FEN(line string) (rows []string, found bool) {
	const widest = 4096
	if !strings.Contains(line, "/") {
		return nil, false
	}
	match := fen().FindStringSubmatch(strings.Trim(strings.TrimPrefix(line, "[FEN"), ` "]`))
	if match == nil {
		return nil, false
	}
	ranks := strings.Split(strings.ToUpper(match[1]), "/")
	for _, rank := range ranks {
		gaps := strings.Split(rank, "Q")
		for i, gap := range gaps {
			width, _ := strconv.Atoi(gap)
			gaps[i] = strings.Repeat(".", min(width, len(ranks)+1, widest))
		}
		if rows = append(rows, strings.Join(gaps, "Q")); len(rows[len(rows)-1]) != len(ranks) {
			return nil, false
		}
	}
	return rows, true
}
