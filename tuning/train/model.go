package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/tuning/train/internal/kernel"
)

var inputs = eval.Inputs()

// startingPoint returns the parameters to train: those of the weights, with a
// network added or dropped.
func startingPoint(w *eval.Weights, kind eval.Kind, rng *rand.Rand) eval.Parameters {
	p := w.Parameters()
	if kind == eval.Classical {
		return eval.Parameters{Terms: p.Terms}
	}
	if !slices.ContainsFunc(p.Output, func(x float32) bool { return x != 0 }) {
		p.Rows, p.Output = noise(eval.NetworkRows*eval.NetworkWidth, 0.04, rng), noise(2*eval.NetworkWidth, 0.05, rng)
	}
	return p
}

func noise(n int, deviation float64, rng *rand.Rand) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(rng.NormFloat64() * deviation)
	}
	return values
}

func zeroLike(p *eval.Parameters) eval.Parameters {
	return eval.Parameters{Terms: make([]float32, len(p.Terms)), Rows: make([]float32, len(p.Rows)), Output: make([]float32, len(p.Output))}
}

// pass runs samples through the model, on one thread.
type pass struct {
	gradient eval.Parameters
	sample   sample
	rows     [2][]uint16
	active   [2]kernel.Row
}

func (s *sample) mirror() {
	for i, input := range s.inputs {
		s.inputs[i] = inputs[input].Mirror
	}
}

func (s *sample) factor(in *eval.Input) float32 {
	if in.Scale == eval.None {
		return float32(in.Sign)
	}
	return float32(in.Sign) * s.scales[in.Scale&1]
}

func outputOf(p *eval.Parameters, side int) *kernel.Row {
	return (*kernel.Row)(p.Output[side*eval.NetworkWidth:])
}

// forward returns the sample's value, and its derivative by the logit.
func (t *pass) forward(p *eval.Parameters) (value, slope float32) {
	s, ours, theirs := &t.sample, t.rows[0][:0], t.rows[1][:0]
	var logit float32
	for _, input := range s.inputs {
		in := &inputs[input]
		if in.Terms[0] != eval.None {
			weight := p.Terms[in.Terms[0]]
			if in.Terms[1] != eval.None {
				weight += p.Terms[in.Terms[1]]
			}
			logit += s.factor(in) * weight
		}
		if in.Rows[0] != eval.None {
			ours = append(ours, uint16(in.Rows[0]))
		}
		if in.Rows[1] != eval.None {
			theirs = append(theirs, uint16(in.Rows[1]))
		}
	}
	t.rows = [2][]uint16{ours, theirs}
	for side := range len(p.Output) / eval.NetworkWidth {
		logit += kernel.Forward(&t.active[side], p.Rows, t.rows[side], outputOf(p, side))
	}
	rest, open := float32(math.Tanh(float64(logit)/2)), 1-max(s.sure, -s.sure)
	return s.sure + open*rest, open * (1 - rest*rest) / 2
}

// loss returns the square of the sample's error in expected score, and if it is
// to learn, adds the gradient of that.
func (t *pass) loss(p *eval.Parameters, learn bool) float32 {
	value, slope := t.forward(p)
	miss := (value - t.sample.target) / 2
	if learn {
		t.backward(p, miss*slope)
	}
	return miss * miss
}

func (t *pass) backward(p *eval.Parameters, slope float32) {
	for _, input := range t.sample.inputs {
		in := &inputs[input]
		for _, term := range in.Terms {
			if term != eval.None {
				t.gradient.Terms[term] += slope * t.sample.factor(in)
			}
		}
	}
	for side := range len(p.Output) / eval.NetworkWidth {
		kernel.Backward(&t.active[side], t.gradient.Rows, t.rows[side], outputOf(p, side), outputOf(&t.gradient, side), slope)
	}
}
