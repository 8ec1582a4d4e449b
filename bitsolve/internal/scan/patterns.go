package scan

import "example.com/nqueens/bitsolve/internal/text"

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
		`|\s*["'][^\pL\d]*(?:[qxo01♛♕][^\pL\d]*)*["']|\s*["']\d+["']|\s*(?:true|false)\b|\s*[q._]\s*[,\s]\s*[q._]|\d+[\])]\.?(?:\s+\w+\(|$)|[01]\][\s?]*;\s*$` +
		`|\s*[a-z]\w*\d\w*(?: +(?:= *)?(?:-?\d+|true|false|nan|none)[,)]|\s*$)|(?:size|rows) = \w+[,(])|\[?\s*\{\s*["'][^"']*["']\s*:`)
	assignments = text.Pattern(`(?:\pL+_?\d[\d_]*\s*[=:]\s*-?\w*[\s,]+){3}\pL+_?\d[\d_]*\s*[=:]`)
	lonePair    = text.Pattern(`^\D*(\d+\D+)?[\[(]\d+, *\d+[\])]\D*$`)
	indexedName = text.Pattern(`^\w+\[\d+\][\s;]*$`)
	keyAndName  = text.Pattern(`(?:("[^"]*"|'[^']*'|[\pL\d_]+)\s*[:=]>?\s*)?([\pL_][\pL\d_.]*)?\s*$`)
	// severalEntries is the start of an innermost list of rows, of keys and values, or of pairs such as 1-2.
	severalEntries = text.Pattern(`^\s*(?:["'][^"']{4}|["'][^"'\d]{2}|["'].["']\s*$|[^,]*[:=]|-?\w+[-/]-?\w)`)
	firstQueen     = text.Pattern(`^\s*["']?(?:[qx]_?)?([01])["']?\s*(?::|=>?)\s*(-?\d+)\s*$`) // a dictionary's only entry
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
