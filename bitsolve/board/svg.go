package board

import (
	"fmt"
	"iter"
	"math"
)

// maxSheetBoards is about as many boards as a browser shows without strain.
const maxSheetBoards = 1000

// A picture's unit of length is the side of a square.
const (
	squarePixels   = 44   // for a single board; a sheet has half that
	maxImagePixels = 2400 // larger pictures are scaled down to this width
	frameWidth     = 0.14
	boardGap       = 1
)

const (
	lightSquare = "#f0d9b5"
	darkSquare  = "#b58863"
	frameColour = "#5c4030"
	foundQueen  = `fill="#1d1b19"`
	givenQueen  = `fill="#fff" stroke="#14407a" stroke-width=".035"`
	givenSquare = "#4a86d0"
	blockedFill = "#55585e"
	blockedMark = "#c9ccd1"
)

// queenShape is a crown with five balls, on a band.
const queenShape = `<g id="queen" stroke-linejoin="round">` +
	`<path d="M.27 .7 .16 .33 .32 .54 .33 .25 .43 .51 .5 .21 .57 .51 .67 .25 .68 .54 .84 .33 .73 .7z"/>` +
	`<rect x=".25" y=".74" width=".5" height=".1" rx=".03"/>` +
	`<circle cx=".16" cy=".31" r=".05"/><circle cx=".33" cy=".23" r=".05"/><circle cx=".5" cy=".19" r=".05"/>` +
	`<circle cx=".67" cy=".23" r=".05"/><circle cx=".84" cy=".31" r=".05"/></g>`

// SheetLimit returns the most boards of a size that one picture holds.
func SheetLimit(n int) int { return min(maxSheetBoards, maxSVGN*maxSVGN/max(n*n, 1)) }

func errSheetFull(n int) error {
	return fmt.Errorf("too many boards for one SVG sheet: the limit for n = %d is %d", n, SheetLimit(n))
}

// addToSheet holds a board back, as the picture's size depends on how many there are.
func (w *Writer) addToSheet(columns iter.Seq[int]) error {
	if len(w.sheet) == SheetLimit(w.n) {
		w.err = errSheetFull(w.n)
		return w.err
	}
	b := make(Board, w.n)
	w.sheet = append(w.sheet, b)
	return w.eachRow(columns, func(row, col int) bool {
		b[row] = col
		return true
	})
}

// A sheet is a picture of boards of one size.
type sheet struct {
	SVGOptions
	n     int
	marks Marks // of all its boards; may be nil
}

// largestWithCrowns is where a crown gets too small to see. Beyond it queens are dots that may be
// larger than a square, on a plain board.
const largestWithCrowns = 100

// zoom is how many times larger than on a small board its signs are.
func (s sheet) zoom() float64 { return max(1, float64(s.n)/20) }

// append draws the boards in rows, in reading order.
func (s sheet) append(svg []byte, diagrams []Diagram) []byte {
	across, down := sheetShape(len(diagrams))
	gap, queen := boardGap, queenShape
	if s.Coordinates {
		gap = int(math.Ceil(2 * s.zoom()))
	}
	if s.n > largestWithCrowns {
		queen = fmt.Sprintf(`<circle id="queen" cx=".5" cy=".5" r="%.3g"/>`, max(0.7, float64(s.n)/250))
		gap = max(gap, s.n/50)
	}
	pitch := s.n + gap
	width, height := across*pitch, down*pitch
	scale, title := float64(squarePixels), fmt.Sprintf("%d queens", s.n)
	if len(diagrams) != 1 {
		scale, title = scale/2, fmt.Sprintf("%d boards of %d queens", len(diagrams), s.n)
	}
	scale = min(scale, maxImagePixels/float64(width))

	svg = fmt.Appendf(svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="%g %[3]g %d %d" role="img">`+"\n",
		scale*float64(width), scale*float64(height), -float64(gap)/2, width, height)
	svg = fmt.Appendf(svg, "<title>%s</title>\n<defs>\n%s\n", title, queen)
	svg = append(s.appendEmptyBoard(svg), "</defs>\n"...)
	for i, d := range diagrams {
		svg = fmt.Appendf(svg, `<g transform="translate(%d %d)" %s><use href="#board"/>`, i%across*pitch, i/across*pitch, foundQueen)
		svg = append(s.appendDiagram(svg, d), "</g>\n"...)
	}
	return append(svg, "</svg>\n"...)
}

func (s sheet) appendDiagram(svg []byte, d Diagram) []byte {
	if d.Heat != nil {
		svg = appendHeat(svg, d.Heat)
	}
	marks := s.marks
	if d.Marks != nil {
		svg, marks = appendBlocked(svg, s.n, d.Marks), d.Marks
	}
	for _, queen := range d.Queens {
		style := `class="found"`
		if marks != nil && marks.Given(queen.Row, queen.Col) {
			svg = fmt.Appendf(svg, `<rect x="%d" y="%d" width="1" height="1" fill="%s"/>`, queen.Col, queen.Row, givenSquare)
			if style = `class="given" ` + givenQueen; s.n > largestWithCrowns {
				style = `class="given" fill="` + givenSquare + `"`
			}
		}
		svg = fmt.Appendf(svg, `<use href="#queen" x="%d" y="%d" %s/>`, queen.Col, queen.Row, style)
	}
	for _, pawn := range d.Pawns {
		svg = fmt.Appendf(svg, pawnShape, pawn.Col, pawn.Row)
	}
	if s.Attack {
		if attack := d.attack(); attack != nil {
			svg = s.appendAttack(svg, attack)
		}
	}
	return svg
}

// sheetShape arranges boards a little wider than tall: 12 make 4 by 3.
func sheetShape(boards int) (across, down int) {
	boards = max(boards, 1)
	down = int(math.Sqrt(float64(boards)))
	across = (boards + down - 1) / down
	return across, (boards + across - 1) / across
}

// appendEmptyBoard defines the board that all the queens of a sheet stand on.
func (s sheet) appendEmptyBoard(svg []byte) []byte {
	n, marks := s.n, s.marks
	svg = fmt.Appendf(svg, `<g id="board"><rect x="%g" y="%[1]g" width="%.2f" height="%.2[2]f" rx="%g" fill="%s"/>`,
		-frameWidth, float64(n)+2*frameWidth, frameWidth, frameColour)
	svg = fmt.Appendf(svg, `<rect width="%d" height="%[1]d" fill="%s"/>`+"\n", n, lightSquare)
	// Every second row and every second column: where two cross, they cancel.
	svg = fmt.Appendf(svg, `<path fill="%s" fill-rule="evenodd" d="`, darkSquare)
	for line := 1; line < n && n <= largestWithCrowns; line += 2 {
		svg = fmt.Appendf(svg, "M0 %[1]dh%[2]dv1H0zM%[1]d 0v%[2]dh1V0z", line, n)
	}
	svg = append(svg, "\"/>\n"...)
	if marks != nil {
		svg = appendBlocked(svg, n, marks)
	}
	if s.Coordinates {
		svg = s.appendCoordinates(svg)
	}
	return append(svg, "</g>\n"...)
}

// appendBlocked greys and crosses out the blocked squares. Each row has paths of
// its own, because XML readers limit the length of an attribute.
func appendBlocked(svg []byte, n int, marks Marks) []byte {
	for row := range n {
		var squares, crosses []byte
		for col := range n {
			if marks.Blocked(row, col) {
				squares = fmt.Appendf(squares, "M%d %dh1v1h-1z", col, row)
				crosses = fmt.Appendf(crosses, "M%d.3 %d.3l.4.4m0-.4-.4.4", col, row)
			}
		}
		if squares != nil {
			svg = fmt.Appendf(svg, `<g class="blocked"><path fill="%s" d="%s"/>`, blockedFill, squares)
			svg = fmt.Appendf(svg, `<path stroke="%s" stroke-width=".06" stroke-linecap="round" d="%s"/></g>`+"\n", blockedMark, crosses)
		}
	}
	return svg
}
