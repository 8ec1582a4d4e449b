package scan

import (
	"regexp"

	"example.com/nqueens/bitsolve/internal/text"
)

// These tables have what one program writes in its own way. It is put into a common form before the sniffer
// sees it. A line without a row's hint is not matched against its pattern.

// spellings replace each match within a line.
var spellings = []struct {
	hint    string
	pattern func() *regexp.Regexp
	becomes string
}{
	// knitr and reprex put a comment sign before all that R prints. A SAT solver's comments start with c.
	{"#", text.Pattern(`^#[#>]( +\[[\d,\[])`), "$1"},
	{"c ", text.Pattern(`^c( *$| .*\pL\pL| .*\d[.%]\d*| +[-=+*][\s\d]*[-=+*]{3}| +[^\s\d.|_*#QqXx-])`), "// $0"},
	// Marks on values: cat -e, R's and Python 2's whole numbers, numpy's types, clingo's facts in JSON.
	{"$", text.Pattern(`^(.*[\d.\]Q] *|)(\^M)?\$$`), "$1"},
	{"L", text.Pattern(`\b(\d+)L\b`), "$1"},
	{"p.", text.Pattern(`\bnp\.\w+\((-?[\w.]+)\)`), "$1"},
	{"pe=", text.Pattern(`\b(?:dtype=[\w.'<]+|shape=\([\d, ]*\)),?`), ""},
	{`)"`, text.Pattern(`"(\pL\w*\([\w, -]*\))"`), "$1"},
	// A prompt stays on the first line of the output if the input comes from a pipe. R's str gives a vector's length.
	{"nter ", text.Pattern(`^(?:Please e|E)nter [^:]*: *([^\d\s].*\d|\d+\D+\d|\d{5})`), "$1"},
	{" [1:", text.Pattern(`^\s*(?:int|num) \[1:(\d+)\] `), "n = $1: "},
	// Rosetta Code's C program heads each board with signs that could be squares, and a loop may have no colons.
	{"No. ", text.Pattern(`^No\. (\d+)\s*$`), "Solution $1"},
	{" None", text.Pattern(`^([23]) +None$`), "$1: None"},
	// JSON may give the size after the board.
	{`"n"`, text.Pattern(`\{([^{}]*\][^{}]*), *("n": *\d+)([^{}]*)\}`), "{$2, $1$3}"},
	// numpy.nonzero gives the rows of the queens, and then their columns.
	{"(array(", text.Pattern(`^\(array\(`), "(rows = array("},
	// MiniZinc gives the indices of an array before its values.
	{"array1d", text.Pattern(`array1d\(1\.\.(\d+),`), "array1d(size = $1,"},
	{"..", text.Pattern(`([(\[])(\d+\.\.\d+ *[,:] *)+`), "$1"},
	// SMT-LIB defines each variable of a model as a function. Others index their variables, or part them by spaces.
	{"(model", text.Pattern(`^\(model\b`), "("},
	{"(define-fun", text.Pattern(`\(define-fun \|?([^\s|]+)\|? +\(\) (\w+|\([^()]*\))`), "($1"},
	{"(- ", text.Pattern(`\(- (\d+)\)`), "-$1"},
	{"=", text.Pattern(`(\pL)\[(\d+)(?:(, ?|\]\[)(\d+))?\] *=`), "${1}_${2}_$4 ="},
	{"=", text.Pattern(`(= *-?\w+)[ ;]+(\pL+_?\d[\d_]* *)`), "$1, $2"},
}

// wrappings take a line together with those that continue it.
var wrappings = []struct {
	hint    string
	pattern func() *regexp.Regexp
	unwrap  func(pattern *regexp.Regexp, first text.Line, after text.Peeker) (taken int, lines []text.Line)
}{
	// The message of a crash may follow half a line.
	{"", crashWords, splitCrash},
	// R numbers the items of a list, and starts each line of a vector with the index of its first number.
	{"]]", text.Pattern(`^\s*(\[\[\d+\]\])+\s*$`), unwrapItem},
	{"[1] ", text.Pattern(`^\s*\[(\d+)\] `), unwrapVector},
	// A SAT solver starts each line of its model with v.
	{"v ", text.Pattern(`^v ()`), unwrapVector},
	// R, MATLAB and Octave print a wide matrix or data frame some columns at a time.
	{"[,1]", text.Pattern(`^\s*\[,(\d+)\](?:\s+\[,\d+\])*\s*$`), unwrapColumns},
	{"1 ", text.Pattern(`^ +[VX](\d+)(?: +[VX]\d+)*\s*$`), unwrapColumns},
	{"olumns 1 ", text.Pattern(`^\s*Columns? (\d+)(?: (?:through|and) \d+)?:?\s*$`), unwrapColumns},
	// pandas writes a table as an object with a key for each column, or else for each row.
	{"{", text.Pattern(`^\{["']?\w*[01]["']?: *\{"?[01]"?: *-?\w`), unwrapFrame},
	// minizinc --json-stream puts what it would have printed into a message.
	{`"type"`, text.Pattern(`^\{"type": *"(solution", *"output|status|statistics|comment|time|warning|error|trace|checker)"`), unwrapMessage},
}
