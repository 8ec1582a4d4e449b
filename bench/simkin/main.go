// Command simkin estimates Q(n) up to n = 1,024, and compares it with Simkin's formula in a table and a plot.
// See bench/README.md.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"

	"example.com/nqueens/bitsolve/montecarlo"
)

// alpha is the constant in Simkin's Q(n) = ((1 ± o(1)) n e^−α)^n, as Nobel, Agrawal and Boyd computed it.
const alpha = 1.944001

// A point is an estimate of Q(n).
type point struct {
	n int
	montecarlo.Estimate
}

func (p point) log() float64 { return p.Log10() * math.Ln10 }

// logSimkin is the logarithm of (n e^−α)^n.
func logSimkin(n float64) float64 { return n * (math.Log(n) - alpha) }

// logFactorialForm is the logarithm of n! e^((1−α)n), which by Stirling's formula is about √(2πn) times Simkin's.
func logFactorialForm(n float64) float64 {
	logFactorial, _ := math.Lgamma(n + 1)
	return logFactorial + (1-alpha)*n
}

// root returns the n-th root of a count, divided by n, which tends to e^−α.
func root(log, n float64) float64 { return math.Exp(log/n) / n }

func main() {
	target := flag.Float64("error", 0.005, "the standard error of each estimate, as a fraction")
	path := flag.String("svg", "", "also draw the plot in this `file`")
	flag.Parse()
	points, err := tabulate(context.Background(), []int{8, 12, 16, 24, 32, 50, 64, 100, 128, 200, 300, 512, 1024}, *target, os.Stdout)
	if err == nil && *path != "" {
		err = os.WriteFile(*path, plot(points), 0o666)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "simkin:", err)
		os.Exit(2)
	}
}

// tabulate prints a row of a Markdown table for each size, as soon as it is known.
func tabulate(ctx context.Context, sizes []int, target float64, out io.Writer) (points []point, _ error) {
	fmt.Fprintln(out, "| n | Q(n) | ⁿ√Q(n) / n | Q(n) / (n e^−α)ⁿ | Q(n) / (n! e^((1−α)n)) |\n|--:|--:|--:|--:|--:|")
	for _, size := range sizes {
		e, err := montecarlo.Count(ctx, size, montecarlo.CountOptions{RelativeError: target, Seed: 1})
		if err != nil {
			return nil, err
		}
		p, n := point{size, e}, float64(size)
		fmt.Fprintf(out, "| %d | %s | %.5f | %.1f | %.2f |\n", size, e, root(p.log(), n), math.Exp(p.log()-logSimkin(n)), math.Exp(p.log()-logFactorialForm(n)))
		points = append(points, p)
	}
	return points, nil
}
