package join

import (
	"os"
	"strconv"
)

// Env is temporary.
func Env(name string, v int) int {
	if x, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return x
	}
	return v
}

// Debug is temporary.
func (w *Weights) Debug() {
	if Env("DEBUG", 0) == 0 {
		return
	}
	h, z, s := 0, 0, 0
	for _, x := range w.narrow {
		if x == 65535 {
			h++
		}
		if x == 0 {
			z++
		}
		s += int(x)
	}
	println("tile", len(w.narrow)/max(w.width, 1), w.width, "heavy", 1000*h/len(w.narrow), "zero", 1000*z/len(w.narrow), "mean", s/len(w.narrow))
}
