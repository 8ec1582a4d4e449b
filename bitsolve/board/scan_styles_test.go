package board

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file writes boards as programs and people do. It shares no code with the readers.

// A draft is a board as a program holds it, which may have lost or gained queens, or have something else for one.
type draft struct {
	n      int
	queens []draftQueen
	blank  bool // it has been emptied: a drawing still has its rows
}

type draftQueen struct {
	row, col int
	instead  string // unless empty, is written in place of the column or of the queen's sign
	squares  int    // that a drawing of its row has beyond n
}

func draftOf(b Board) draft {
	d := draft{n: len(b)}
	for row, col := range b {
		d.queens = append(d.queens, draftQueen{row: row, col: col})
	}
	return d
}

func each[T any](items []T, separator string, write func(i int, item T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(i, item)
	}
	return strings.Join(parts, separator)
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// values returns each queen's column.
func (d draft) values(base int) (values []string) {
	for _, q := range d.queens {
		switch {
		case d.blank:
		case q.instead != "":
			values = append(values, q.instead)
		default:
			values = append(values, fmt.Sprint(q.col+base))
		}
	}
	return values
}

func (d draft) columns(base int, format, separator string) string {
	return each(d.values(base), separator, func(_ int, value string) string {
		if value[0] > '9' {
			return fmt.Sprintf(strings.TrimSuffix(format, ".000e+00"), value)
		}
		return fmt.Sprintf(format, value)
	})
}

func (d draft) pairs(base int, format, separator string) string {
	return each(d.values(base), separator, func(i int, value string) string { return fmt.Sprintf(format, d.queens[i].row+base, value) })
}

// cells returns the sign on each square.
func (d draft) cells(queen, empty string) (rows [][]string) {
	for _, q := range d.queens {
		row := slices.Repeat([]string{empty}, d.n)
		if !d.blank {
			if row[q.col] = queen; q.instead != "" {
				row[q.col] = q.instead
			}
		}
		if q.squares < 0 {
			row = row[1:]
		} else if q.squares > 0 {
			row = slices.Insert(row, 0, empty)
		}
		rows = append(rows, row)
	}
	return rows
}

// drawn puts each row, and its number from 1, into a format.
func (d draft) drawn(queen, empty, between, rowFormat, betweenRows string) string {
	return each(d.cells(queen, empty), betweenRows, func(i int, row []string) string {
		return strings.NewReplacer("ROW", strings.Join(row, between), "NUMBER", fmt.Sprintf("%2d", d.queens[i].row+1)).Replace(rowFormat)
	})
}

// squares puts the row, the column and the sign of each square into a format.
func (d draft) squares(queen, empty, format, separator string) string {
	return each(d.cells(queen, empty), separator, func(i int, row []string) string {
		return each(row, separator, func(col int, sign string) string { return fmt.Sprintf(format, d.queens[i].row, col, sign) })
	})
}

func counting(n int, format, separator string) string {
	return each(make([]int, n), separator, func(i, _ int) string { return fmt.Sprintf(format, i+1) })
}

// inLines breaks items into lines of so many, and gives each line the index of its first, from 1.
func inLines(items []string, width int, format string) string {
	return each(slices.Collect(slices.Chunk(items, width)), "\n", func(i int, part []string) string {
		return strings.NewReplacer("INDEX", fmt.Sprint(i*width+1), "ITEMS", strings.Join(part, " ")).Replace(format)
	})
}

// A style is how one program writes the boards of a file.
type style struct {
	name  string
	board func(d draft, index int) string
	// between parts the boards. If around is not empty, it holds them all; otherwise remarks may stand among them.
	between, around string
	drawn           bool
}

func someStyles(random *rand.Rand, n int) []style {
	styles := slices.Concat(numberStyles(random, n), listStyles(random, n), queenLineStyles(random, n))
	for _, s := range drawnStyles(random, n) {
		s.drawn = true
		styles = append(styles, s)
	}
	return styles
}

func lineStyle(random *rand.Rand, name string, write func(d draft, index int) string) style {
	return style{name: name, board: write, between: pick(random, "\n", "\n\n")}
}

func blockStyle(name string, write func(d draft) string) style {
	return style{name: name, board: func(d draft, _ int) string { return write(d) }, between: "\n\n"}
}

func someLabel(random *rand.Rand) string {
	return pick(random, "Solution %d: ", "%d. ", "%d) ", "#%d: ", "Lösung %d: ", "解 %d：", "q%d = ", "found %d -> ")
}

func numberStyles(random *rand.Rand, n int) []style {
	base, separator, label := random.IntN(2), pick(random, " ", "  ", ",", ", ", ";", "\t"), someLabel(random)
	knitr := pick(random, "", "## ")
	styles := []style{
		lineStyle(random, "columns", func(d draft, _ int) string { return d.columns(base, "%s", separator) }),
		lineStyle(random, "labelled", func(d draft, i int) string { return fmt.Sprintf(label, i) + d.columns(base, "%2s", " ") }),
		lineStyle(random, "headed", func(d draft, i int) string { return fmt.Sprintf("Solution %d:\n", i) + d.columns(base, "%s", " ") }),
		lineStyle(random, "sized", func(d draft, _ int) string { return fmt.Sprintf("n = %d\n", n) + d.columns(base, "%s", " ") }),
		lineStyle(random, "savetxt", func(d draft, _ int) string { return d.columns(base, "%s.000e+00", " ") }),
		lineStyle(random, "cat -e", func(d draft, _ int) string { return d.columns(base, "%s", " ") + "$" }),
		lineStyle(random, "flat pairs", func(d draft, _ int) string { return d.pairs(base, "%d %s", " ") }),
		lineStyle(random, "R", func(d draft, i int) string {
			return fmt.Sprintf("%s[[%d]]\n", knitr, i) + inLines(d.values(1), 3, knitr+" [INDEX] ITEMS")
		}),
		lineStyle(random, "chess", func(d draft, _ int) string {
			return each(d.values(0), separator, func(i int, _ string) string {
				if q := d.queens[i]; q.instead == "" {
					return fmt.Sprintf("%c%d", 'a'+q.col, n-q.row)
				}
				return d.queens[i].instead
			})
		}),
		blockStyle("wrapped", func(d draft) string { return inLines(d.values(base), max(n-2, 1), "ITEMS") }),
		blockStyle("MATLAB columns", func(d draft) string {
			values := append(d.values(1), "", "", "")
			return fmt.Sprintf("ans =\n\n  Columns 1 through 3\n\n   %s\n\n  Columns 4 through %d\n\n   %s", strings.Join(values[:3], "   "), n, strings.Join(values[3:], "   "))
		}),
		{name: "CSV", board: func(d draft, _ int) string { return d.columns(base, "%s", ",") }, between: "\n", around: counting(n, "c%d", ",") + "\n%s"},
		{name: "numbered", board: func(d draft, i int) string { return fmt.Sprintf("%3d    %s", i, d.columns(1, "%s", " ")) }, between: "\n", around: "%s"},
		{name: "pandas", board: func(d draft, i int) string { return fmt.Sprint(i-1, d.columns(0, "%3s", "")) }, between: "\n",
			around: " " + each(make([]int, n), "", func(i, _ int) string { return fmt.Sprintf("%3d", i) }) + "\n%s"},
	}
	if n < 10 {
		styles = append(styles, lineStyle(random, "digits", func(d draft, _ int) string { return d.columns(base, "%s", "") }),
			lineStyle(random, "labelled digits", func(d draft, i int) string { return fmt.Sprintf("Solution %d: ", i) + d.columns(1, "%s", "") }))
	}
	return styles
}

func listStyles(random *rand.Rand, n int) []style {
	base, separator, label := random.IntN(2), pick(random, " ", ",", ", ", ";", "\t"), someLabel(random)
	line := func(name string, write func(d draft) string) style {
		return lineStyle(random, name, func(d draft, _ int) string { return write(d) })
	}
	whole := func(name, around, between string, write func(d draft) string) style {
		return style{name: name, board: blockStyle(name, write).board, between: between, around: around}
	}
	return []style{
		lineStyle(random, "brackets", func(d draft, i int) string { return fmt.Sprintf(label, i) + "[" + d.columns(base, "%s", ", ") + "]" }),
		line("jsonl", func(d draft) string { return "[" + d.columns(base, "%s", ",") + "]" }),
		line("OCaml", func(d draft) string { return "[" + d.columns(base, "%s", "; ") + "]" }),
		line("prolog", func(d draft) string { return "Qs = [" + d.columns(1, "%s", ",") + "] ? ;" }),
		line("prolog pairs", func(d draft) string { return "S = [" + d.pairs(1, "%d/%s", ", ") + "] ;" }),
		line("dictionary", func(d draft) string { return "{" + d.pairs(base, "%d: %s", ", ") + "}" }),
		line("tuples", func(d draft) string { return "[" + d.pairs(base, "(%d, %s)", ", ") + "]" }),
		line("numpy", func(d draft) string { return "array([" + d.columns(0, "%2s", ", ") + "], dtype=int32)" }),
		line("numpy items", func(d draft) string { return "[" + d.columns(0, "np.int64(%s)", ", ") + "]" }),
		line("numpy nonzero", func(d draft) string {
			return "(array([" + d.pairs(0, "%d%.0s", ", ") + "]), array([" + d.columns(0, "%s", ", ") + "]))"
		}),
		line("minizinc", func(d draft) string {
			return fmt.Sprintf("q = array1d(1..%d, [%s]);\n----------", n, d.columns(1, "%s", ", "))
		}),
		line("minizinc stream", func(d draft) string {
			output, _ := json.Marshal("q = [" + d.columns(1, "%s", ", ") + "];\n")
			return fmt.Sprintf(`{"type": "solution", "output": {"default": %s, "raw": %[1]s}, "sections": ["default", "raw"]}`, output)
		}),
		lineStyle(random, "json", func(d draft, i int) string {
			return fmt.Sprintf("{\n  \"n\": %d, \"id\": %d,\n  \"x\": [%s]\n}", n, i, d.columns(base, "%s", ", "))
		}),
		line("json objects", func(d draft) string { return "[" + d.pairs(base, `{"row": %d, "col": %s}`, ", ") + "]" }),
		line("json keys", func(d draft) string { return "{" + d.pairs(base, `"q%d":%s`, ",") + "}" }),
		lineStyle(random, "clingo", func(d draft, i int) string { return fmt.Sprintf("Answer: %d\n%s", i, d.pairs(1, "queen(%d,%s)", " ")) }),
		line("pairs", func(d draft) string { return d.pairs(base, "(%d, %s)", separator) }),
		line("assignments", func(d draft) string { return "Found: " + d.pairs(base, "R_%d=%s", ", ") }),
		line("z3", func(d draft) string { return "sat\n[" + d.pairs(1, "col_%d = %s", ",\n ") + "]" }),
		line("SMT-LIB", func(d draft) string {
			return "sat\n(\n" + d.pairs(base, "  (define-fun q%d () Int\n    %s)", "\n") + "\n)"
		}),
		whole("MATLAB", "[%s]", ";", func(d draft) string { return d.columns(1, "%s", " ") }),
		{name: "pandas JSON", board: func(d draft, i int) string { return fmt.Sprintf(`"%d":{%s}`, i-1, d.pairs(0, `"%d":%s`, ",")) }, between: ",", around: "{%s}"},
		whole("nested", "[%s]", ",\n", func(d draft) string { return "[" + d.columns(base, "%s", ", ") + "]" }),
		whole("indented JSON", "{\n \"solutions\": [\n%s\n ]\n}", ",\n", func(d draft) string { return "  [\n" + d.columns(0, "   %s", ",\n") + "\n  ]" }),
	}
}

func queenLineStyles(random *rand.Rand, n int) []style {
	base, separator := random.IntN(2), pick(random, " ", ",", ", ", ";", "\t")
	return []style{
		blockStyle("a number a line", func(d draft) string { return d.columns(base, "%s", "\n") }),
		blockStyle("a pair a line", func(d draft) string { return d.pairs(base, "%d"+separator+"%s", "\n") }),
		blockStyle("size and pairs", func(d draft) string { return fmt.Sprintln(n) + d.pairs(base, "(%d, %s)", "\n") }),
		blockStyle("sentences", func(d draft) string { return d.pairs(base, "Queen in row %d, column %s", "\n") }),
		blockStyle("placed", func(d draft) string { return d.pairs(1, "Queen %d is placed at row %[1]d, column %s", "\n") }),
		blockStyle("variables", func(d draft) string { return d.pairs(base, "x[%d] = %s", "\n") }),
	}
}

func drawnStyles(random *rand.Rand, n int) []style {
	signs := pick(random, [2]string{"Q", "."}, [2]string{"q", "_"}, [2]string{"X", "."}, [2]string{"*", "."}, [2]string{"Q", "-"}, [2]string{"1", "0"},
		[2]string{"♛", "·"}, [2]string{"Q", "*"}, [2]string{"X", "O"}, [2]string{"#", "."}, [2]string{"D", "_"}, [2]string{"●", "○"}, [2]string{"Q", "0"}, [2]string{"1", "."})
	queen, empty, gap, cell := signs[0], signs[1], pick(random, "", " ", "  "), pick(random, "Q", "X", "♕", "*")
	letters := each(make([]int, n), " ", func(i, _ int) string { return string(rune('a' + i)) })
	rule, comma, lone := "+"+strings.Repeat("---+", n), pick(random, ",", ";", "\t"), pick(random, "Q", "#", "*")
	literals := func(d draft) (literals []string) {
		for i, sign := range slices.Concat(d.cells("", "-")...) {
			literals = append(literals, fmt.Sprint(sign, i+1))
		}
		return literals
	}
	line := func(name string, write func(d draft) string) style {
		return lineStyle(random, name, func(d draft, _ int) string { return write(d) })
	}
	return []style{
		blockStyle("grid", func(d draft) string { return d.drawn(queen, empty, gap, "ROW", "\n") }),
		lineStyle(random, "headed grid", func(d draft, i int) string {
			return fmt.Sprintf("Solution %d, time = 0.0%d s\n", i, 13*i) + d.drawn(queen, empty, " ", "ROW", "\n")
		}),
		blockStyle("framed", func(d draft) string { return rule + "\n" + d.drawn(queen, empty, " ", "| ROW |", "\n") + "\n" + rule }),
		blockStyle("chess diagram", func(d draft) string {
			return d.drawn(strings.Replace(queen, "1", "Q", 1), empty, " ", "NUMBER ROW", "\n") + "\n   " + letters
		}),
		blockStyle("ruled", func(d draft) string { return rule + "\n" + d.drawn(cell, " ", " | ", "| ROW |\n"+rule, "\n") }),
		blockStyle("unframed", func(d draft) string { return d.drawn(cell, " ", " | ", " ROW ", "\n"+rule[1:len(rule)-1]+"\n") }),
		blockStyle("boxed", func(d draft) string {
			return "     " + counting(n, "%d", "   ") + "\n   ┌───┐\n" + d.drawn(cell, " ", " │ ", "NUMBER │ ROW │", "\n   ├───┤\n") + "\n   └───┘"
		}),
		blockStyle("cells", func(d draft) string { return d.drawn("[Q]", "[ ]", gap[:min(len(gap), 1)], "ROW", "\n") }),
		blockStyle("blanks", func(d draft) string { return d.drawn("Q", " ", gap, "ROW", "\n") }),
		blockStyle("labelled blanks", func(d draft) string { return "   " + letters + "\n" + d.drawn(lone, " ", " ", "NUMBER ROW", "\n") }),
		blockStyle("spreadsheet", func(d draft) string { return d.drawn(cell, "", comma, "ROW", "\n") }),
		blockStyle("labelled spreadsheet", func(d draft) string {
			return "," + strings.ReplaceAll(letters, " ", ",") + "\n" + d.drawn(cell, "", ",", "NUMBER,ROW", "\n")
		}),
		blockStyle("python rows", func(d draft) string { return d.drawn("'Q'", "' '", ", ", "[ROW]", "\n") }),
		blockStyle("numpy matrix", func(d draft) string { return "[" + d.drawn("1.", "0.", " ", "[ROW]", "\n ") + "]" }),
		blockStyle("booleans", func(d draft) string { return "[" + d.drawn("True", "False", ", ", "[ROW]", ",\n") + "]" }),
		blockStyle("R matrix", func(d draft) string {
			group := func(from, to int) string {
				return each(make([]int, to-from), "", func(i, _ int) string { return fmt.Sprintf(" [,%d]", from+i+1) }) + each(d.cells("1", "0"), "", func(i int, row []string) string {
					return fmt.Sprintf("\n[%d,]    %s", i+1, strings.Join(row[from:min(len(row), map[bool]int{true: len(row), false: to}[to == n])], "    "))
				})
			}
			if n%2 == 0 || n == 1 {
				return group(0, n)
			}
			return group(0, n-2) + "\n" + group(n-2, n)
		}),
		line("flat", func(d draft) string { return d.drawn("1", "0", " ", "ROW", " ") }),
		line("FEN", func(d draft) string {
			ranks := d.drawn("Q", ".", "", "ROW", "/")
			for gap := n + 1; gap > 0; gap-- {
				ranks = strings.ReplaceAll(ranks, strings.Repeat(".", gap), fmt.Sprint(gap))
			}
			return ranks + " w - - 0 1"
		}),
		line("SAT", func(d draft) string { return "s SATISFIABLE\n" + inLines(append(literals(d), "0"), 10, "v ITEMS") }),
		line("pysat", func(d draft) string { return "[" + strings.Join(literals(d), ", ") + "]" }),
		line("SMT-LIB values", func(d draft) string { return "sat\n" + d.squares("true", "false", "((cell_%d_%d %s))", "\n") }),
		line("z3 squares", func(d draft) string { return "[" + d.squares("True", "False", "x_%d_%d = %s", ",\n ") + "]" }),
		{name: "leetcode", board: func(d draft, _ int) string { return "[" + d.drawn("Q", ".", "", `"ROW"`, ",") + "]" }, between: ",", around: "[%s]"},
	}
}

// noise has no board, but as much that looks like one as a real heading or total does.
func noise(random *rand.Rand, n, boards int) string {
	return pick(random, "", "", "==========", "# 3 of them, 1 2 3", "Homework 3, 2024", "Student ID: 20231234", fmt.Sprint("n = ", n),
		fmt.Sprint("Solutions: ", boards+2), fmt.Sprintf("共有 %d 个解", boards), fmt.Sprintf("Всего решений: %d", boards+2),
		fmt.Sprintf("%d queens on a %dx%d board (seed 42)", n, n, n), "2026-03-05 10:30:00 [INFO] done", "  conflicts      : 34",
		"Time : 0.003s (Solving: 0.00s 1st Model: 0.00s)", "true.", "```", "solver 5.8.0", "Found 14,200 in 12 ms", "Solutions = 14200")
}

// A sampleFile knows where each of its boards starts and ends.
type sampleFile struct {
	text         string
	starts, ends []int
}

func (s style) file(random *rand.Rand, drafts []draft) (f sampleFile) {
	n, noisy := drafts[0].n, random.IntN(2) == 0
	remark := func(boards int) {
		if noisy {
			f.text += noise(random, n, boards) + "\n"
		}
	}
	before, after, _ := strings.Cut(s.around, "%s")
	remark(0)
	f.text += before
	for i, d := range drafts {
		if i > 0 {
			if f.text += s.between; s.around == "" {
				remark(i)
			}
		}
		f.starts = append(f.starts, len(f.text))
		f.text += s.board(d, i+1)
		f.ends = append(f.ends, len(f.text))
	}
	f.text += after + "\n"
	remark(len(drafts))
	return f
}
