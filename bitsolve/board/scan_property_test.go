package board

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// A style writes the boards of a file, as some program or person would. It shares no code with the readers.
type style struct {
	name  string
	board func(b Board, index int) string
	// around, unless nil, joins the boards in place of noise.
	around func(boards []string) string
	// together is true if boards may follow each other with no blank line.
	together bool
}

func each[T any](items []T, separator string, write func(i int, item T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = write(i, item)
	}
	return strings.Join(parts, separator)
}

func numbered(b Board, base int, format, separator string) string {
	return each(b, separator, func(_, col int) string { return fmt.Sprintf(format, col+base) })
}

func paired(b Board, base int, format, separator string) string {
	return each(b, separator, func(row, col int) string { return fmt.Sprintf(format, row+base, col+base) })
}

// drawn puts each row, and its number from 1, into a format.
func drawn(b Board, queen, empty, between, rowFormat, betweenRows string) string {
	return each(b, betweenRows, func(row, col int) string {
		squares := slices.Repeat([]string{empty}, len(b))
		squares[col] = queen
		return strings.NewReplacer("ROW", strings.Join(squares, between), "NUMBER", fmt.Sprint(row+1)).Replace(rowFormat)
	})
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

func someStyles(random *rand.Rand, n int) []style {
	base, separator := random.IntN(2), pick(random, " ", "  ", ",", ", ", ";", "\t")
	label := pick(random, "Solution %d: ", "%d. ", "%d) ", "#%d: ", "Lösung %d: ", "解 %d：", "q%d = ")
	signs := pick(random, [2]string{"Q", "."}, [2]string{"q", "_"}, [2]string{"X", "."}, [2]string{"*", "."}, [2]string{"Q", "-"}, [2]string{"1", "0"},
		[2]string{"♛", "·"}, [2]string{"Q", "*"}, [2]string{"X", "O"}, [2]string{"#", "."}, [2]string{"D", "_"}, [2]string{"●", "○"}, [2]string{"Q", "0"}, [2]string{"1", "."})
	queen, empty, gap := signs[0], signs[1], pick(random, "", " ", "  ")
	cellQueen, ruler := pick(random, "Q", "X", "♕", "*"), each(make(Board, n), "   ", func(i, _ int) string { return fmt.Sprint(i + 1) })
	letters := each(make(Board, n), " ", func(i, _ int) string { return string(rune('a' + i)) })
	rule := "+" + strings.Repeat("---+", n)
	line := func(name string, write func(b Board, index int) string) style { return style{name, write, nil, true} }
	block := func(name string, write func(b Board) string) style {
		return style{name: name, board: func(b Board, _ int) string { return write(b) }}
	}
	whole := func(name, format, between string, write func(b Board) string) style {
		return style{name, block(name, write).board, func(boards []string) string { return fmt.Sprintf(format, strings.Join(boards, between)) }, false}
	}
	literals := func(b Board) string {
		return each(make(Board, n*n), " ", func(i, _ int) string {
			if b[i/n] == i%n {
				return fmt.Sprint(i + 1)
			}
			return fmt.Sprint(-i - 1)
		})
	}
	styles := []style{
		line("columns", func(b Board, _ int) string { return numbered(b, base, "%d", separator) }),
		line("labelled", func(b Board, i int) string { return fmt.Sprintf(label, i) + numbered(b, base, "%2d", " ") }),
		line("savetxt", func(b Board, _ int) string {
			return each(b, " ", func(_, col int) string { return fmt.Sprintf("%e", float64(col+base)) })
		}),
		line("brackets", func(b Board, i int) string { return fmt.Sprintf(label, i) + "[" + numbered(b, base, "%d", ", ") + "]" }),
		line("prolog", func(b Board, _ int) string { return "Qs = [" + numbered(b, 1, "%d", ",") + "] ? ;" }),
		line("prolog pairs", func(b Board, _ int) string { return "S = [" + paired(b, 1, "%d/%d", ", ") + "] ;" }),
		line("dictionary", func(b Board, _ int) string { return "{" + paired(b, base, "%d: %d", ", ") + "}" }),
		line("numpy", func(b Board, _ int) string { return "array([" + numbered(b, 0, "%2d", ", ") + "], dtype=int32)" }),
		line("numpy items", func(b Board, _ int) string { return "[" + numbered(b, 0, "np.int64(%d)", ", ") + "]" }),
		line("minizinc", func(b Board, _ int) string {
			return fmt.Sprintf("q = array1d(1..%d, [%s]);\n----------", n, numbered(b, 1, "%d", ", "))
		}),
		line("json", func(b Board, i int) string {
			return fmt.Sprintf("{\n  \"n\": %d, \"id\": %d,\n  \"x\": [%s]\n}", n, i, numbered(b, base, "%d", ", "))
		}),
		line("json objects", func(b Board, _ int) string { return "[" + paired(b, base, `{"row": %d, "col": %d}`, ", ") + "]" }),
		line("clingo", func(b Board, i int) string {
			return fmt.Sprintf("Answer: %d\n%s", i, paired(b, 1, "queen(%d,%d)", " "))
		}),
		line("pairs", func(b Board, _ int) string { return paired(b, base, "(%d, %d)", separator) }),
		line("R", func(b Board, i int) string {
			return fmt.Sprintf("[[%d]]\n [1] %s\n [4] %s", i, numbered(b[:3], 1, "%d", " "), numbered(b[3:], 1, "%d", " "))
		}),
		line("chess", func(b Board, _ int) string {
			return each(b, separator, func(row, col int) string { return fmt.Sprintf("%c%d", 'a'+col, n-row) })
		}),
		line("FEN", func(b Board, _ int) string {
			gap := func(squares int) string { return strings.TrimPrefix(fmt.Sprint(squares), "0") }
			return each(b, "/", func(_, col int) string { return gap(col) + "Q" + gap(n-1-col) }) + " w - - 0 1"
		}),
		line("SAT", func(b Board, _ int) string {
			return "s SATISFIABLE\nv " + strings.Replace(literals(b), " -9 ", "\nv -9 ", 1) + " 0"
		}),
		line("pysat", func(b Board, _ int) string { return "[" + strings.ReplaceAll(literals(b), " ", ", ") + "]" }),
		line("flat", func(b Board, _ int) string { return drawn(b, "1", "0", " ", "ROW", " ") }),
		block("a number a line", func(b Board) string { return numbered(b, base, "%d", "\n") }),
		block("a pair a line", func(b Board) string { return paired(b, base, "%d"+separator+"%d", "\n") }),
		block("size and pairs", func(b Board) string { return fmt.Sprintln(n) + paired(b, base, "(%d, %d)", "\n") }),
		block("sentences", func(b Board) string { return paired(b, base, "Queen in row %d, column %d", "\n") }),
		block("variables", func(b Board) string { return paired(b, base, "x[%d] = %d", "\n") }),
		block("grid", func(b Board) string { return drawn(b, queen, empty, gap, "ROW", "\n") }),
		block("framed", func(b Board) string { return rule + "\n" + drawn(b, queen, empty, " ", "| ROW |", "\n") + "\n" + rule }),
		block("chess diagram", func(b Board) string { return drawn(b, queen, empty, " ", "NUMBER ROW", "\n") + "\n  " + letters }),
		block("ruled", func(b Board) string { return rule + "\n" + drawn(b, cellQueen, " ", " | ", "| ROW |\n"+rule, "\n") }),
		block("unframed", func(b Board) string { return drawn(b, cellQueen, " ", " | ", " ROW ", "\n"+rule[1:len(rule)-1]+"\n") }),
		block("boxed", func(b Board) string {
			return "     " + ruler + "\n   ┌───┐\n" + drawn(b, cellQueen, " ", " │ ", "NUMBER │ ROW │", "\n   ├───┤\n") + "\n   └───┘"
		}),
		block("cells", func(b Board) string { return drawn(b, "[Q]", "[ ]", gap[:min(len(gap), 1)], "ROW", "\n") }),
		block("blanks", func(b Board) string { return drawn(b, "Q", " ", gap, "ROW", "\n") }),
		block("spreadsheet", func(b Board) string { return drawn(b, cellQueen, "", pick(random, ",", ";", "\t"), "ROW", "\n") }),
		block("labelled spreadsheet", func(b Board) string {
			return "," + strings.ReplaceAll(letters, " ", ",") + "\n" + drawn(b, cellQueen, "", ",", "NUMBER,ROW", "\n")
		}),
		block("python rows", func(b Board) string { return drawn(b, "'Q'", "' '", ", ", "[ROW]", "\n") }),
		block("numpy matrix", func(b Board) string { return "[" + drawn(b, "1.", "0.", " ", "[ROW]", "\n ") + "]" }),
		block("booleans", func(b Board) string { return "[" + drawn(b, "True", "False", ", ", "[ROW]", ",\n") + "]" }),
		block("R matrix", func(b Board) string {
			return each(b, " ", func(i, _ int) string { return fmt.Sprintf("[,%d]", i+1) }) + "\n" + drawn(b, "1", "0", "    ", "[NUMBER,]    ROW", "\n")
		}),
		block("MATLAB columns", func(b Board) string {
			return fmt.Sprintf("ans =\n\n  Columns 1 through 3\n\n%s\n\n  Columns 4 through %d\n\n%s", numbered(b[:3], 1, "%6d", ""), n, numbered(b[3:], 1, "%6d", ""))
		}),
		whole("MATLAB", "[%s]", ";", func(b Board) string { return numbered(b, 1, "%d", " ") }),
		whole("leetcode", "[%s]", ",", func(b Board) string { return "[" + drawn(b, "Q", ".", "", `"ROW"`, ",") + "]" }),
		whole("CSV", strings.ReplaceAll("c"+ruler, "   ", ",c")+"\n%s", "\n", func(b Board) string { return numbered(b, base, "%d", ",") }),
		{"numbered", func(b Board, i int) string { return fmt.Sprintf("%3d    %s", i, numbered(b, 1, "%d", " ")) }, func(boards []string) string { return strings.Join(boards, "\n") }, false},
	}
	if n < 10 {
		styles = append(styles, line("digits", func(b Board, _ int) string { return numbered(b, 1, "%d", "") }))
	}
	return styles
}

// noise has no board, but as much that looks like one as a real heading or total does.
func noise(random *rand.Rand, n, boards int) string {
	return pick(random, "", "", "-----", "==========", "# 3 of them, 1 2 3", "Homework 3, 2024", "Student ID: 20231234", fmt.Sprint("n = ", n), fmt.Sprint("Solution ", boards+1),
		fmt.Sprintf("Solution %d, time = 0.0128 s", boards), fmt.Sprint("Solutions: ", boards+2), fmt.Sprintf("共有 %d 个解", boards), fmt.Sprintf("Всего решений: %d", boards+2),
		fmt.Sprintf("%d queens on a %dx%d board (seed 42)", n, n, n), "2026-03-05 10:30:00 [INFO] done", "  conflicts      : 34", "Time : 0.003s (Solving: 0.00s 1st Model: 0.00s)",
		"true.", "```", "solver 5.8.0", "Found 14,200 in 12 ms")
}

func plainSolution(random *rand.Rand, n int) Board {
	for {
		if b := Board(random.Perm(n)); firstFaultByPairs(b) == nil {
			return b
		}
	}
}

func spoiled(random *rand.Rand, b Board) Board {
	for b = slices.Clone(b); firstFaultByPairs(b) == nil; {
		if i, j := random.IntN(len(b)), random.IntN(len(b)); random.IntN(2) == 0 {
			b[i], b[j] = b[j], b[i]
		} else {
			b[i] = j
		}
	}
	return b
}

// someFile has its only wrong board at wrong, unless that is past the end.
func someFile(random *rand.Rand, s style, boards []Board, wrong int) string {
	var parts []string
	for i, b := range boards {
		if i == wrong {
			b = spoiled(random, b)
		}
		parts = append(parts, s.board(b, i+1))
	}
	n := len(boards[0])
	if s.around != nil {
		return noise(random, n, 0) + "\n" + s.around(parts) + "\n" + noise(random, n, len(boards)) + "\n"
	}
	between := "\n\n"
	if s.together && random.IntN(2) == 0 {
		between = "\n"
	}
	return each(parts, between, func(i int, part string) string { return noise(random, n, i) + "\n" + part }) + "\n" + noise(random, n, len(boards))
}

func TestNoLayoutGetsTheOppositeVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 13))
	var solutions [12][]Board
	for n := 4; n < len(solutions); n++ {
		for range 4 {
			solutions[n] = append(solutions[n], plainSolution(random, n))
		}
	}
	const trials = 60
	refused, faults := map[string]int{}, map[string]int{}
	for range trials {
		n := 4 + random.IntN(len(solutions)-4)
		for _, s := range someStyles(random, n) {
			first := random.IntN(3)
			boards := solutions[n][first : first+1+random.IntN(4-first)]
			wrong := random.IntN(2 * len(boards))
			text := someFile(random, s, boards, wrong)
			records, err := scanAll(text, "")
			found := slices.IndexFunc(records, func(r Record) bool { return r.Fault != nil })
			switch {
			case found < 0 && err != nil && refused[s.name] < trials/4:
				refused[s.name]++
			case wrong < len(boards) && found == wrong:
			case wrong >= len(boards) && err == nil && slices.EqualFunc(records, boards, func(r Record, b Board) bool { return slices.Equal(r.Board, b) }):
			case faults[s.name] == 0:
				faults[s.name]++
				t.Errorf("%s, with board %d of %d wrong: got %v, %v from\n%s", s.name, wrong+1, len(boards), records, err, text)
			}
		}
	}
	t.Log("refused:", refused)
}
