package train

import (
	"math"
	"slices"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/tuning/train/internal/kernel"
)

var inputs = eval.Inputs()

// pass runs samples through the model, on one thread. It takes many through one
// strip before the next, since the whole network is too large for the processor's cache.
type pass struct {
	evaluator *eval.Evaluator // only to find the features
	gradient  model
	features  eval.Features
	examples  []example
	lists     []uint16        // the memory of the examples' lists
	active    [][2]kernel.Row // by strip, then example
}

// example is a sample's features, and how the model did on them.
type example struct {
	inputs              []uint16
	rows                [2][]uint16
	scales              [3]float32 // by Input.Scale, from None
	sure, target        float32
	logit, value, slope float32
}

// run returns the summed square of the samples' errors in expected score, and if it is to learn, adds the gradient of that.
func (p *pass) run(m *model, samples []sample, learn bool) (loss float64) {
	for some := range slices.Chunk(samples, batchSize) {
		p.examples, p.lists = p.examples[:0], p.lists[:0]
		for n := range some {
			// The order is random, so every other sample is a random half.
			p.take(&some[n], learn && n%2 == 1 && some[n].state.Symmetric())
		}
		if loss += p.forward(m); learn {
			p.backward(m)
		}
	}
	return loss
}

// take adds a sample to those in hand. What a network sees beyond the inputs is alike in the mirror.
func (p *pass) take(s *sample, mirrored bool) {
	f := &p.features
	p.evaluator.Extract(&s.state, f)
	if mirrored {
		for i, input := range f.Inputs {
			f.Inputs[i] = inputs[input].Mirror
		}
	}
	e := example{
		inputs: p.keep(f.Inputs), scales: [3]float32{1, float32(f.Scales[0]) / 10, float32(f.Scales[1]) / 10},
		sure: float32(f.Sure) / float32(eval.Win), target: s.target,
	}
	for side, seen := range f.ExtraRows {
		rows, n := slices.Grow(seen, len(f.Inputs))[:len(seen)+len(f.Inputs)], len(seen)
		for _, input := range f.Inputs {
			row := inputs[input].Rows[side]
			rows[n] = uint16(row)
			n += int(1 + row>>15) // none for None, without a branch that could not be predicted
		}
		f.ExtraRows[side], e.rows[side] = rows[:len(seen)], p.keep(rows[:n])
	}
	p.examples = append(p.examples, e)
}

func (p *pass) keep(list []uint16) []uint16 {
	p.lists = append(p.lists, list...)
	return p.lists[len(p.lists)-len(list):]
}

func (e *example) factor(in *eval.Input) float32 {
	return float32(in.Sign) * e.scales[in.Scale-eval.None]
}

// forward values the examples, and returns their summed loss.
func (p *pass) forward(m *model) (loss float64) {
	weights := make([]float32, len(inputs))
	for i, in := range inputs {
		for _, term := range in.Terms {
			if term != eval.None {
				weights[i] += m.terms[term]
			}
		}
	}
	for n := range p.examples {
		e, sum := &p.examples[n], float32(0)
		for _, input := range e.inputs {
			sum += e.factor(&inputs[input]) * weights[input]
		}
		e.logit = sum
	}
	p.active = slices.Grow(p.active[:0], len(m.strips)*len(p.examples))[:len(m.strips)*len(p.examples)]
	for i := range m.strips {
		s, active := &m.strips[i], p.active[i*len(p.examples):]
		for n := range p.examples {
			e := &p.examples[n]
			for side, rows := range e.rows {
				e.logit += kernel.Forward(&active[n][side], s.rows, rows, s.outputOf(side))
			}
		}
	}
	for n := range p.examples {
		e := &p.examples[n]
		rest, open := float32(math.Tanh(float64(e.logit)/2)), 1-max(e.sure, -e.sure)
		e.value = e.sure + open*rest
		miss := (e.value - e.target) / 2
		e.slope = miss * open * (1 - rest*rest) / 2
		loss += float64(miss * miss)
	}
	return loss
}

func (p *pass) backward(m *model) {
	for i := len(m.strips) - 1; i >= 0; i-- {
		s, gradient, active := &m.strips[i], &p.gradient.strips[i], p.active[i*len(p.examples):]
		for n := range p.examples {
			e := &p.examples[n]
			for side, rows := range e.rows {
				kernel.Backward(&active[n][side], gradient.rows, rows, s.outputOf(side), gradient.outputOf(side), e.slope)
			}
		}
	}
	slopes := make([]float32, len(inputs))
	for n := range p.examples {
		e := &p.examples[n]
		for _, input := range e.inputs {
			slopes[input] += e.slope * e.factor(&inputs[input])
		}
	}
	for i, in := range inputs {
		for _, term := range in.Terms {
			if term != eval.None {
				p.gradient.terms[term] += slopes[i]
			}
		}
	}
}
