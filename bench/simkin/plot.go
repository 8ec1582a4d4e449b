package main

import (
	"fmt"
	"math"
)

// fit is the factor that brings the factorial form closest to the estimates. It is no theorem.
const fit = 2.55

// The frame of the plot, in pixels, and the values at its edges.
const (
	left, right, top, bottom = 64, 696, 76, 356
	firstN, lastN            = 7, 1200
	leastRoot, greatestRoot  = 0.135, 0.235
)

func x(n float64) float64 {
	return left + (right-left)*math.Log(n/firstN)/math.Log(float64(lastN)/firstN)
}

func y(root float64) float64 { return bottom + (top-bottom)*(root-leastRoot)/(greatestRoot-leastRoot) }

// plot draws the n-th root of Q(n), divided by n, on its way to Simkin's limit.
func plot(points []point) []byte {
	svg := []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="720" height="410" viewBox="0 0 720 410" role="img" font-family="system-ui, Helvetica, Arial, sans-serif" font-size="13" fill="#1f2328">
<title>Q(n) against Simkin's formula</title>
<rect width="720" height="410" rx="8" fill="#fff" stroke="#d1d9e0"/>
<text x="24" y="34" font-size="18" font-weight="600">Q(n) against Simkin's formula</text>
<text x="24" y="55" fill="#59636e">The n-th root of Q(n), divided by n. The errors are far smaller than the dots.</text>
<text x="696" y="398" fill="#59636e" text-anchor="end">board size n</text>
`)
	for hundredths := 14.0; hundredths < 100*greatestRoot; hundredths += 2 {
		svg = fmt.Appendf(svg, `<path d="M%d %.1fH%d" stroke="#e4e8ec"/><text x="%[1]d" dx="-8" y="%.1[2]f" dy="4.5" text-anchor="end">%.2[4]f</text>`+"\n",
			left, y(hundredths/100), right, hundredths/100)
	}
	for n := 8.0; n < lastN; n *= 2 {
		svg = fmt.Appendf(svg, `<path d="M%.1f %dV%d" stroke="#e4e8ec"/><text x="%.1[1]f" y="%[3]d" dy="20" text-anchor="middle">%[4]g</text>`+"\n", x(n), top, bottom, n)
	}
	svg = fmt.Appendf(svg, `<path d="M%d %.1fH%d" stroke="#c4560c" stroke-width="2" stroke-dasharray="7 5"/>
<text x="%[1]d" dx="22" y="%.1[2]f" dy="-8" fill="#c4560c">Simkin's limit, exp(−α) = %.5[4]f</text>
<polyline fill="none" stroke="#8b949e" stroke-width="1.5" points="`, left, y(math.Exp(-alpha)), right, math.Exp(-alpha))
	for n := 11.0; n < lastN; n *= 1.1 {
		svg = fmt.Appendf(svg, "%.1f,%.1f ", x(n), y(root(math.Log(fit)+logFactorialForm(n), n)))
	}
	svg = fmt.Appendf(svg, `"/>
<path d="M430 128h26" stroke="#8b949e" stroke-width="1.5"/><text x="464" y="132">our fit, %g n! exp((1 − α) n)</text>
<circle cx="443" cy="104" r="4.5" fill="#2f81f7"/><text x="464" y="108">nqueens estimate</text>
`, fit)
	for _, p := range points {
		svg = fmt.Appendf(svg, `<circle class="estimate" cx="%.1f" cy="%.1f" r="4.5" fill="#2f81f7"/>`+"\n", x(float64(p.n)), y(root(p.log(), float64(p.n))))
	}
	return append(svg, "</svg>\n"...)
}
