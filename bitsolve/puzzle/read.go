package puzzle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/nqueens/bitsolve/internal/drawing"
	"example.com/nqueens/bitsolve/internal/text"
)

// MaxFileSize is the most bytes of text that [Read] takes.
const MaxFileSize = 64 << 20

// A Layout is a way in which text can hold a puzzle. Its value is its name on the command line.
type Layout string

// The layouts. [Read] shows the first three.
const (
	LayoutGrid       Layout = "grid"
	LayoutParameters Layout = "parameters"
	LayoutJSON       Layout = "json"
	// LayoutFacts is num(1..8). block(1,2). queen(3,4). as in answer set programming, counting from 1.
	LayoutFacts Layout = "facts"
	// LayoutHoles is n and m, and then m blocked squares, counting from 0. It is read only if it is
	// named, as contests differ in what such squares are and where they count from.
	LayoutHoles Layout = "holes"
)

// Layouts returns every layout.
func Layouts() []Layout {
	return []Layout{LayoutGrid, LayoutParameters, LayoutJSON, LayoutFacts, LayoutHoles}
}

// ReadOptions configures [Read].
type ReadOptions struct {
	// Diagonals is how many excluded diagonals to take from the start of the
	// file's list: 0 takes all, and a negative number none. Unless it is 0, the
	// file must have such a list.
	Diagonals int
	// Layout, unless empty, is the only one that is read.
	Layout Layout
	// Queens has signs that stand for a given queen in a grid, besides the usual ones. Blocked,
	// unless empty, has all those that stand for a blocked square.
	Queens, Blocked string
	// Summary, unless nil, is filled in once the puzzle is read.
	Summary *ReadSummary
}

// A ReadSummary says how text was read.
type ReadSummary struct {
	Layout Layout
	// Queens and Blocked are the numbers of given queens, and of squares that are blocked singly.
	Queens, Blocked int
	// PassedOver is the number of lines, other than blank ones, that were no part of the puzzle.
	PassedOver int
}

var (
	// ErrSigns reports a grid with signs that may mean several things. Queens or Blocked settles that.
	ErrSigns = errors.New("it is not clear what the signs mean")
	// ErrHoles reports a list of squares, which is read only as [LayoutHoles].
	ErrHoles = errors.New("the squares of this list may be queens or blocked, and may count from 0 or 1")

	errNoDiagonals = errors.New("a number of diagonals was asked for, but the puzzle has no list of excluded diagonals")
)

// Read reads one puzzle. It tells the [Layout] from the content, and then reads the text strictly as
// that. It passes over titles and comments, but no line that may be a part of a puzzle. Sizes that
// disagree are an error. An error in the text comes with its line number. Pairs are [row, column].
//
// A grid, in any form that [board.Scan] takes: Q is a queen; . _ - or nothing is free; x # or * is blocked.
//
//	. Q . .
//	. . x .
//	. . . .
//	# . . .
//
// The parameter files of CSPLib problems 79 and 80, where $ starts a comment:
//
//	letting n = 8
//	letting init = [[3, 1], [4, 3]]    $ given queens, counting from 0
//	letting blocks = [[1, 1], [2, 8]]  $ blocked squares, counting from 1
//	letting diags = [[4, 1], [14, 0]]  $ [k, 1]: row + column = k
//	                                   $ [k, 0]: row − column + n − 1 = k
//
// JSON with the same keys, all counting from 0:
//
//	{"n": 8, "blocks": [[0, 0], [1, 7]]}
func Read(r io.Reader, opts ReadOptions) (*Puzzle, error) {
	if opts.Layout != "" && !slices.Contains(Layouts(), opts.Layout) {
		return nil, fmt.Errorf("there is no layout %q", opts.Layout)
	}
	content, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, err
	} else if len(content) > MaxFileSize {
		return nil, errTooLong
	}
	var comments blockComments
	p, summary, err := readText(content, opts, &comments)
	// %* opens a comment only in facts, and whether a file has those may be hidden by such a comment.
	if comments.sawPercent && (err != nil || summary.Layout == LayoutFacts) {
		if again, read, againErr := readText(content, opts, &blockComments{inFacts: true}); read.Layout == LayoutFacts || summary.Layout == LayoutFacts {
			p, summary, err = again, read, againErr
		}
	}
	if err == nil && opts.Summary != nil {
		*opts.Summary = summary
	}
	return p, err
}

// readText gives the layout in its summary even if it fails.
func readText(content []byte, opts ReadOptions, comments *blockComments) (*Puzzle, ReadSummary, error) {
	in := text.NewLines(bytes.NewReader(content), nil)
	in.Rewrite = comments.rewrite
	src := &source{Lines: in, opts: opts, grids: drawing.NewReader(in, drawing.Signs{Queens: opts.Queens, Blocked: opts.Blocked})}
	src.grids.Puzzle = true
	p, layout, err := src.read()
	if _, more := in.Peek(0); !more {
		err = cmp.Or(comments.err(), err)
	}
	if err = cmp.Or(in.Err(), err); err != nil {
		return nil, ReadSummary{Layout: layout}, err
	}
	return p, ReadSummary{layout, p.queens.count(), p.blocked.count(), in.PassedOver}, nil
}

type source struct {
	*text.Lines
	opts  ReadOptions
	grids *drawing.Reader
	// size is what a title or a remark such as "8x8" has stated, or 0.
	size, sizeLine int
}

var (
	keyed       = text.Pattern(`(?i)^(letting\b|\w+[\s\pZ]*=|"?(n|numdiags)"?:|\w+[\s:]*\[\s*[\d\[(\]])`)
	fact        = text.Pattern(`(?i)^(#const\b|[a-z]\w*\([\w\s,.]+\)\s*\.)`)
	someSquares = text.Pattern(`\[\s*[\[(]?\d+\s*,\s*\d`)
)

// content is a line without a comment, or Markdown's marks for code. Excel's "sep=;" has none.
func content(line text.Line) string {
	if bare := strings.TrimSpace(line.Text); strings.HasPrefix(bare, "```") && !strings.ContainsAny(bare, "=[{") || strings.HasPrefix(bare, "sep=") {
		return ""
	}
	rest := line.Text
	if comment := strings.IndexAny(rest, "$%"); comment >= 0 {
		rest = rest[:comment]
	}
	return strings.TrimSpace(strings.ReplaceAll(rest, "`", ""))
}

func (src *source) read() (p *Puzzle, layout Layout, err error) {
	for line, more := src.Peek(0); more; line, more = src.Peek(0) {
		if layout = src.layoutAt(line); layout == "" {
			if err := src.passOver(line); err != nil {
				return nil, "", err
			}
			continue
		}
		if src.opts.Diagonals != 0 && layout != LayoutParameters && layout != LayoutJSON {
			return nil, "", errNoDiagonals
		}
		read := map[Layout]func(*source) (*Puzzle, error){
			LayoutGrid: readGrid, LayoutParameters: readKeyed, LayoutJSON: readKeyed, LayoutFacts: readFacts, LayoutHoles: readHoles,
		}[layout]
		if p, err = read(src); p != nil && src.size != 0 && src.size != p.n {
			return nil, "", lineErrorf(src.sizeLine, "this line gives n as %d, but the puzzle has %d rows", src.size, p.n)
		} else if p != nil || err != nil {
			return p, layout, err
		}
		if err := src.passOver(line); err != nil {
			return nil, "", err
		}
	}
	return nil, "", errors.New("no puzzle found: expected a grid, a parameter file, JSON or facts")
}

// layoutAt returns the only layout that can start on a line. For a grid, that takes more lines to tell.
func (src *source) layoutAt(line text.Line) (layout Layout) {
	switch first := content(line); {
	case first == "" && !strings.ContainsAny(line.Text, "\t"):
		return ""
	case src.sizeOfGrid(line) > 0:
		layout = LayoutGrid
	case fact().MatchString(first):
		layout = LayoutFacts
	case strings.HasPrefix(first, "{") && src.grids.Marks(strings.Trim(first, "{},")) == "":
		layout = LayoutJSON
	case keyed().MatchString(first):
		layout = LayoutParameters
	case holesHeading().MatchString(first) && first != "0 0":
		layout = LayoutHoles
	default:
		layout = LayoutGrid
	}
	if src.opts.Layout != "" && layout != src.opts.Layout {
		return ""
	}
	return layout
}

// passOver takes a line that starts no puzzle.
func (src *source) passOver(line text.Line) error {
	rest := content(line)
	if !text.IsComment(rest) && text.Ruler(rest) == 0 && (text.MayBeBoard(rest) || someSquares().MatchString(rest) || line.Cut) {
		return line.Errorf("cannot read %.40q, which may be a part of the puzzle; if it is not, start the line with $", rest)
	}
	n, plain := text.StatedSize(rest) // but "2 queens" may count those that are given
	if plain = plain && !strings.Contains(strings.ToLower(rest), "queens"); plain && src.size != 0 && n != src.size {
		return line.Errorf("this line gives n as %d, but line %d gives %d", n, src.sizeLine, src.size)
	} else if plain {
		src.size, src.sizeLine = n, line.Number
	}
	src.Pass()
	return nil
}
