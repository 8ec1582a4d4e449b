package board

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
)

// A Diagram is one board of a picture.
type Diagram struct {
	Position
	// Marks, unless nil, shows given queens and blocked squares.
	Marks Marks
	// Heat, unless nil, has a number for each square, by row. Squares are shaded by it, and show it.
	Heat [][]*big.Int
}

// SVGOptions configures [WriteSVG].
type SVGOptions struct {
	// Coordinates numbers the rows and columns, from Base.
	Coordinates bool
	Base        Base
	// Attack rings and joins the first two queens of each board that attack each other.
	Attack bool
}

// WriteSVG draws boards of one size on a sheet, as the format [SVG] does, and with its limits.
func WriteSVG(out io.Writer, diagrams []Diagram, opts SVGOptions) error {
	if len(diagrams) == 0 {
		return errors.New("there is no board to draw")
	}
	n := diagrams[0].N
	switch err := checkPictureSize(n); {
	case err != nil:
		return err
	case len(diagrams) > SheetLimit(n):
		return errSheetFull(n)
	case !opts.Base.valid():
		return fmt.Errorf("base must be 0 or 1, not %q", opts.Base)
	}
	for _, d := range diagrams {
		ragged := d.Heat != nil && len(d.Heat) != n
		for _, row := range d.Heat {
			ragged = ragged || len(row) != n
		}
		if d.N != n || ragged {
			return errors.New("the boards of a picture, and their numbers, must have one size")
		}
	}
	_, err := out.Write(sheet{n: n, SVGOptions: opts}.append(nil, diagrams))
	return err
}

func checkPictureSize(n int) error {
	if n < 1 || n > maxSVGN {
		return fmt.Errorf("a picture takes n from 1 to %d, not %d", maxSVGN, n)
	}
	return nil
}

const (
	attackColour = "#d1242f"
	pawnShape    = `<g fill="#fff" stroke="#1d1b19" stroke-width=".04" stroke-linejoin="round" transform="translate(%d %d)" class="pawn">` +
		`<path d="M.43 .45h.14l.09 .29h.07v.1H.27v-.1h.07z"/><circle cx=".5" cy=".34" r=".13"/></g>`
)

// appendCoordinates labels every line, or on a large board some.
func (s sheet) appendCoordinates(svg []byte) []byte {
	size, step := 0.3*s.zoom(), 1
	for _, round := range []int{5, 10, 50, 100} {
		if float64(step) < 2*size {
			step = round
		}
	}
	svg = fmt.Appendf(svg, `<g class="coordinates" font-family="sans-serif" font-size="%.3g" fill="%s">`, size, frameColour)
	for line := range s.n {
		if label := line + s.Base.first(); label%step == 0 {
			svg = fmt.Appendf(svg, `<text x="%d.5" y="%.3g" text-anchor="middle">%d</text>`, line, -frameWidth-size/3, label)
			svg = fmt.Appendf(svg, `<text x="%.3g" y="%.2f" text-anchor="end">%d</text>`, -frameWidth-size/3, float64(line)+0.5+size/3, label)
		}
	}
	return append(svg, "</g>"...)
}

func (s sheet) appendAttack(svg []byte, attack *AttackError) []byte {
	a, b := attack.First, attack.Second
	return fmt.Appendf(svg, `<g class="attack" fill="none" stroke="%s" stroke-width="%.3g"><path d="M%d.5 %d.5L%d.5 %d.5" stroke-dasharray="%.3[7]g"/>`+
		`<circle cx="%[3]d.5" cy="%[4]d.5" r="%.3[8]g"/><circle cx="%[5]d.5" cy="%[6]d.5" r="%.3[8]g"/></g>`,
		attackColour, 0.07*s.zoom(), a.Col, a.Row, b.Col, b.Row, 0.15*s.zoom(), 0.46*s.zoom())
}

// appendHeat shades from white at the least number that is not 0 to deep blue at the greatest.
func appendHeat(svg []byte, heat [][]*big.Int) []byte {
	least, greatest := math.Inf(1), 0.0
	value := func(count *big.Int) float64 {
		if count == nil {
			return 0
		}
		f, _ := count.Float64()
		return f
	}
	for _, row := range heat {
		for _, count := range row {
			if v := value(count); v > 0 {
				least, greatest = min(least, v), max(greatest, v)
			}
		}
	}
	svg = append(svg, `<g class="heat" font-family="sans-serif" text-anchor="middle">`...)
	for row, counts := range heat {
		for col, count := range counts {
			if v := value(count); v > 0 {
				share, ink, label := 0.1+0.9*(v-least)/max(greatest-least, 1), "#1d1b19", count.String()
				if share > 0.55 {
					ink = "#fff"
				}
				mix := func(deep float64) int { return int(255 + share*(deep-255)) }
				size := min(0.4, 1.4/float64(len(label)))
				svg = fmt.Appendf(svg, `<rect x="%d" y="%d" width="1" height="1" fill="#%02x%02x%02x" stroke="#fff" stroke-width=".02"/>`, col, row, mix(12), mix(60), mix(130))
				svg = fmt.Appendf(svg, `<text x="%d.5" y="%.2f" font-size="%.2f" fill="%s">%s</text>`, col, float64(row)+0.5+size/3, size, ink, label)
			}
		}
		svg = append(svg, '\n')
	}
	return append(svg, "</g>"...)
}
