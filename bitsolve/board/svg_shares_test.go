package board

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"
	"testing"
)

func TestSharesAreDrawnWhereTheyBelong(t *testing.T) {
	var out bytes.Buffer
	if err := WriteSharesSVG(&out, [][]float64{{0.25, 0.75}, {0, 0.5}}, nil); err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Image struct {
			Href string `xml:"href,attr"`
		} `xml:"g>image"`
		Labels []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(out.Bytes(), &picture); err != nil {
		t.Fatal(err)
	}
	_, encoded, _ := strings.Cut(picture.Image.Href, ",")
	heat, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		t.Fatal(err)
	}
	grey := func(row, col int) uint8 { return color.GrayModel.Convert(heat.At(col, row)).(color.Gray).Y }
	if least, middle, greatest, none := grey(0, 0), grey(1, 1), grey(0, 1), grey(1, 0); least >= middle || middle >= greatest || none != 255 {
		t.Errorf("the shades are %d, %d and %d, and %d for no share", least, middle, greatest, none)
	}
	if len(picture.Labels) != 3 || picture.Labels[0] != "25%" || picture.Labels[2] != "75%" {
		t.Errorf("the scale says %q", picture.Labels)
	}
}

func TestBadSharesAreRefused(t *testing.T) {
	for _, shares := range [][][]float64{nil, {{1, 0}}, {{1.5}}, {{-1}}, {{math.NaN()}}, make([][]float64, maxSVGN+1)} {
		if WriteSharesSVG(io.Discard, shares, nil) == nil {
			t.Errorf("took %.1v", shares)
		}
	}
}
