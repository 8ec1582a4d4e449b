package bound

import "math"

// A Prover has the scratch space of one goroutine.
type Prover struct {
	scaler // first, where its vectors are aligned
	proof
	kernel kernel
}

// NewProver returns one with the fastest inner loop that this CPU can run.
func NewProver() *Prover {
	all := kernels()
	return &Prover{kernel: all[len(all)-1]}
}

// Tighten improves the weights of a settled node with open rows, for at most so many rounds. It returns a
// bound on the completions. Unless that is below 1, it also rules out what it can, after which the node
// is no longer settled.
func (p *Prover) Tighten(n *Node, rounds int) (most float64) {
	p.load(n)
	momentum, before, nextProof := float32(0), math.Inf(1), 0
	for round := 0; ; round++ {
		if round%rebaseEvery == 0 {
			if round > 0 {
				p.giveWeights(n)
			}
			p.takeWeights(n, p.kernel, round > 0)
		}
		now := p.step(p.kernel, momentum)
		progress, gap := before-now, now+n.gain
		hopeless := round >= 6 && progress >= 0 && 3*progress*float64(rounds-round) < gap
		last := round == rounds || hopeless
		if last || gap < 0 && round >= nextProof {
			p.giveWeights(n)
			if p.evaluate(n); p.most < 1 {
				return p.most
			}
			if math.IsInf(p.most, 1) {
				n.forgetWeights()
				return p.most
			}
			if n.gain, nextProof = p.gain, round+4; last {
				break
			}
		}
		// Momentum that has made things worse is dropped for a round.
		if momentum, before = 0, now; round > 0 && progress >= 0 {
			momentum = 0.95
		}
	}
	p.narrow(n)
	return p.most
}
