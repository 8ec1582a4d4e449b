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
	// Comments and prompts: knitr and reprex put a sign before all that R prints; SAT solvers; Prolog.
	{"#", text.Pattern(`^#[#>]( +\[[\d,\[])`), "$1"},
	{"c ", text.Pattern(`^c( *$| .*\pL\pL| .*\d[.%]\d*| +[-=+*][\s\d]*[-=+*]{3}| +[^\s\d.|_*#QqXx-])`), "// $0"},
	// Marks on values: cat -e, R's and Python 2's whole numbers, numpy's types, clingo's facts in JSON.
	{"$", text.Pattern(`^(.*[\d.\]Q] *|)(\^M)?\$$`), "$1"},
	{"L", text.Pattern(`\b(\d+)L\b`), "$1"},
	{"p.", text.Pattern(`\bnp\.\w+\((-?[\w.]+)\)`), "$1"},
	{"pe=", text.Pattern(`\b(?:dtype=[\w.'<]+|shape=\([\d, ]*\)),?`), ""},
	{`)"`, text.Pattern(`"(\pL\w*\([\w, -]*\))"`), "$1"},
	// A prompt stays on the first line of the output if the input comes from a pipe. R's str gives a vector's length.
	{"nter ", text.Pattern(`^(?:Please e|E)nter [^:]*: *([^\d\s].*\d|\d+\D+\d)`), "$1"},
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
	{"1..", text.Pattern(`([(\[])(\d+\.\.\d+ *[,:] *)+`), "$1"},
	{"0..", text.Pattern(`([(\[])(\d+\.\.\d+ *[,:] *)+`), "$1"},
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
	// minizinc --json-stream puts what it would have printed into a message.
	{`"type"`, text.Pattern(`^\{"type": *"(solution", *"output|status|statistics|comment|time|warning|error|trace|checker)"`), unwrapMessage},
}

// How lines, and the parts of lists, begin and end.
var (
	// label matches "Solution 3:", "q =", "1.", "#1)" and R's "[1]" and "[1,]". A word before numbers is one too.
	label           = text.Pattern(`^\s*(?:[^\[({]*?(?:\pL[^\[({]*?(?:[:=：]|->|=>|→))+(?: *\d+ *(?::|->)\s)?|#?\d+(?:[:)]|\.\s|\s+-+>?\s)|\[\d+,?\]\s)|^([\pL\s]*\pL)(?:[ \t,;]+-?\d+){4,}[\s,;]*$`)
	trailingComment = text.Pattern(`(?:\s+[#%][^N].*[\pL\d]|\s+#\d|//).*`)
	commentInList   = text.Pattern(`(^|[\s,\[])(//|[#%] +\pL\pL).*`)
	// listStart matches a bracket and what shows that a list follows: another bracket or the end of the line, two
	// numbers, a quoted row, a truth, squares, a fact, a variable and its value, or a key in JSON.
	listStart = text.Pattern(`(?i)(?:\b[a-z][\w.]*)?[\[({](?:\s*(?:[a-z][\w.]*)?[\[({]|\|\s*[\dtf]|\|?\s*(?://.*)?$` +
		`|\s*(?:-?\d[\d.e+]*|nan?|none|null)\s*(?:[,;/:-]\s*|=>\s*|\s)(?:-?\d|nan?\b|none|null|$|[\[(])` +
		`|\s*["'][^\pL\d]*(?:[qxo01♛♕][^\pL\d]*)*["']|\s*["']\d+["']|\s*(?:true|false)\b|\s*[q._]\s*[,\s]\s*[q._]|\d+[\])]\.?(?:\s+\w+\(|$)` +
		`|\s*[a-z]\w*\d\w*(?: +(?:= *)?(?:-?\d+|true|false|nan|none)[,)]|\s*$)|(?:size|rows) = \w+[,(])|\[?\s*\{\s*["'][^"']*["']\s*:`)
	assignments = text.Pattern(`(?:\pL+_?\d[\d_]*\s*[=:]\s*-?\w*[\s,]+){3}\pL+_?\d[\d_]*\s*[=:]`)
	lonePair    = text.Pattern(`^\D*(\d+\D+)?[\[(]\d+, *\d+[\])]\D*$`)
	indexedName = text.Pattern(`^\w+\[\d+\]$`)
	keyAndName  = text.Pattern(`(?:("[^"]*"|'[^']*'|[\pL\d_]+)\s*[:=]>?\s*)?([\pL_][\pL\d_.]*)?\s*$`)
	// severalEntries is the start of an innermost list of rows, of keys and values, or of pairs such as 1-2.
	severalEntries = text.Pattern(`^\s*(?:["'][^"']{4}|["'][^"'\d]{2}|["'].["']\s*$|[^,]*[:=]|-?\w+[-/]-?\w)`)
	emptyList      = text.Pattern(`^\s*\w*[\[({]+[\s,;\])}.]*$`)
	numberInList   = text.Pattern(`\d\s*,|,\s*-?\d`)
	// separator is a whole line that parts boards, though it may look like a row that was cut short. A scrap says nothing.
	separator = text.Pattern(`^\s*(-{3,}|_{3,}|\*{3,}|#{3,}|\.\.\.|[,;\s]*|\d+)\s*$`)
	scrap     = text.Pattern(`^\s*(#?\d{1,2}[Q):]?|\pL)[\s,:]*$`)
	// unfinished is numbers that go on as none do, and unfilled a row of signs that stand in for them.
	unfinished = text.Pattern(`^\s*\d{1,2}[ ,;\t]+\d{1,2}([^\d.:/]|$)|^\s*\d+-1\d*\s*$`)
	unfilled   = text.Pattern(`^\s*(([\d.]+|[?_xX]|_\w+)([ ,;\t]+|$)){4,}$`)
	fields     = text.Pattern(`[^\s,;]+`)
	digitRuns  = text.Pattern(`\d+`)
	year       = text.Pattern(`^(19|20)\d\d$`)
)

// What the words of labels, headings and keys mean.
var (
	// solutionWords say that what follows is meant as a solution, and oneSolution that it is a single one.
	solutionWords = text.Pattern(`(?i)solu|sol\b|board|answer|queen|result|lösung|решени|解|^[^\pL]*(qs?|x|v|ans)?[^\pL]*$`)
	oneSolution   = text.Pattern(`(?i)^[^\pL]*(solution|sol|board|answer|result|lösung|solución|решение|解|queens|qs?|x|ans)?([^\pL]|no|nr|number)*$`)
	promise       = text.Pattern(`(?i):$|^\W*(solution|answer|board|item|case|test|run|no|nr)\b\W*\d+\b|^\W*\d+(st|nd|rd|th) |^(s )?sat(isfiable)?$`)
	queenWords    = text.Pattern(`(?i)queen|row|col|^[^\pL]*[qx][^\pL]*$|reine|reina|rainha|regina|dame|zeile|spalte|ферз|皇后|行|列`)
	// startWords name the position from which a search sets out, and resultWords the one that it gives. stepWords name
	// any before the last, and endWords only that.
	startWords  = text.Pattern(`(?i)^\W*(the )?((random |initial |start(ing)? )+(position|(chess ?)?board|state|configuration|placement)( is)?\W*|(initial|start) *[:=])$`)
	resultWords = text.Pattern(`(?i)\b(final|end|solved|goal|result|best)\b|^\W*solution\D*$`)
	stepWords   = text.Pattern(`(?i)\b(initial|start|random|before|current|empty|input|given|original|(step|iter\w*|move|gen\w*|attempt|try|restart)\W*\d)`)
	endWords    = text.Pattern(`(?i)\b(final|after|solved|goal)\b`)
	// statisticWords go with numbers that are no boards, and noSolution explains why none follows.
	statisticWords = text.Pattern(`(?i)solutions|total|count|nodes|steps|calls|iterations|time|\bms\b|models|conflicts|branches|个解|решений|lösungen`)
	noSolution     = text.Pattern(`(?i)\b(no|0|keine?) (\w+ )?(sol|lös|answer|arrangement|placement)|(solution|answer)s? .*(not|n't) (exist|found|possible)|not possible|unsat|impossible|infeasible|无解`)
	noneForSize    = text.Pattern(`^\W*[23]\W+(None|null)$`)
	// crashWords start what a program prints as it dies, and noResult is what print(solve()) adds in Python and R.
	crashWords = text.Pattern(`Segmentation fault|Killed|Traceback \(|panic:|Exception in|Abort|terminate called|Terminated|\^C`)
	noResult   = text.Pattern(`^\s*(None|NULL|undefined|nil)\s*$`)

	rowKey    = text.Pattern(`(?i)(?:^|[\s,"'])(?:row|r|y|i|rank)["']?\s*[:=]\s*"?(-?[\w.]+)`)
	columnKey = text.Pattern(`(?i)(?:^|[\s,"'])(?:col|column|c|x|j|file)["']?\s*[:=]\s*"?(-?[\w.]+)`)
	rowsLabel = text.Pattern(`(?i)^\W*rows?\W*$`)
)
