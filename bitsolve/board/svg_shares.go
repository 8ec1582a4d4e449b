package board

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"
)

// shareScale runs from the least share to the greatest. It gets lighter all the way, so it also reads in grey.
var shareScale = []color.RGBA{{20, 24, 82, 255}, {32, 96, 150, 255}, {40, 160, 140, 255}, {130, 200, 80, 255}, {253, 226, 60, 255}}

// WriteSharesSVG draws a heat map of each square's share of the solutions, given by row, with its scale below.
// Squares with a share of 0 stay white. Marks, unless nil, shows given queens and blocked squares.
func WriteSharesSVG(out io.Writer, shares [][]float64, marks Marks) error {
	n := len(shares)
	if err := checkPictureSize(n); err != nil {
		return err
	}
	var given []Square
	least, greatest := 1.0, 0.0
	for row, line := range shares {
		if len(line) != n {
			return errors.New("the shares must make a square")
		}
		for col, share := range line {
			switch {
			case !(share >= 0 && share <= 1):
				return fmt.Errorf("a share must be from 0 to 1, not %v", share)
			case marks != nil && marks.Given(row, col):
				given = append(given, Square{row, col})
			case share > 0:
				least, greatest = min(least, share), max(greatest, share)
			}
		}
	}
	heat, err := heatImage(shares, least, greatest)
	if err != nil {
		return err
	}

	// The unit of length is a hundredth of the board's side, and inside the first group a square.
	svg := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="648" height="708" viewBox="-4 -4 108 118" role="img">
<title>Each square's share of the solutions for %d queens</title>
<defs>%s</defs>
<rect x="-4" y="-4" width="108" height="118" fill="#fff"/>
<g transform="scale(%g)">
<image width="%[1]d" height="%[1]d" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,%[4]s"/>
`, n, queenShape, 100/float64(n), base64.StdEncoding.EncodeToString(heat))
	if marks != nil {
		svg = sheet{n: n}.appendDiagram(svg, Diagram{Position: Position{N: n, Queens: given}, Marks: marks})
	}
	svg = fmt.Appendf(svg, "</g>\n"+`<rect width="100" height="100" fill="none" stroke="%s" stroke-width=".3"/>`+"\n", frameColour)
	if greatest > 0 {
		svg = appendShareScale(svg, least, greatest)
	}
	_, err = out.Write(append(svg, "</svg>\n"...))
	return err
}

// heatImage returns a PNG with a pixel for each square. As shapes, a million squares would be too many for a browser.
func heatImage(shares [][]float64, least, greatest float64) ([]byte, error) {
	const shades = 255
	palette := color.Palette{color.White}
	for shade := range shades {
		at, part := math.Modf(float64(shade) / shades * float64(len(shareScale)-1))
		from, to := shareScale[int(at)], shareScale[int(at)+1]
		mix := func(a, b uint8) uint8 { return uint8(float64(a) + part*(float64(b)-float64(a))) }
		palette = append(palette, color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255})
	}
	heat := image.NewPaletted(image.Rect(0, 0, len(shares), len(shares)), palette)
	for row, line := range shares {
		for col, share := range line {
			if share >= greatest && share > 0 {
				heat.SetColorIndex(col, row, shades)
			} else if share > 0 {
				heat.SetColorIndex(col, row, 1+uint8((shades-1)*max(share-least, 0)/(greatest-least)))
			}
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, heat)
	return encoded.Bytes(), err
}

func appendShareScale(svg []byte, least, greatest float64) []byte {
	svg = append(svg, `<linearGradient id="scale">`...)
	for i, c := range shareScale {
		svg = fmt.Appendf(svg, `<stop offset="%g" stop-color="#%02x%02x%02x"/>`, float64(i)/float64(len(shareScale)-1), c.R, c.G, c.B)
	}
	percent := func(share float64) string { return strconv.FormatFloat(100*share, 'g', 3, 64) + "%" }
	return fmt.Appendf(svg, `</linearGradient>
<rect y="103" width="100" height="3" fill="url(#scale)"/>
<g font-family="sans-serif" font-size="3.2" fill="#1d1b19"><text y="110.5">%s</text>
<text x="50" y="110.5" text-anchor="middle">of the solutions have a queen there</text>
<text x="100" y="110.5" text-anchor="end">%s</text></g>
`, percent(least), percent(greatest))
}
