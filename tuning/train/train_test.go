package train

import (
	"bytes"
	"encoding/xml"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/selfplay"
)

func randomWeights(v movegen.Variant, rng *rand.Rand) *eval.Weights {
	p := eval.Builtin(v, eval.Network).Parameters()
	return eval.Quantise(v, eval.Parameters{Terms: noise(len(p.Terms), 0.05, rng), Rows: noise(len(p.Rows), 0.08, rng), Output: noise(len(p.Output), 0.1, rng)})
}

// sampleOf takes a state through the packed form.
func sampleOf(t *testing.T, e *eval.Evaluator, s *movegen.State) *pass {
	var (
		f eval.Features
		d dataset
		p pass
	)
	e.Extract(s, &f)
	if err := d.add(&f, 0.9, 0, false); err != nil {
		t.Fatal(err)
	}
	d.unpack(d.training[0], &p.sample)
	return &p
}

func turnStarts(v movegen.Variant, n int, rng *rand.Rand) (states []movegen.State) {
	for s := movegen.Start(v); len(states) < n; s.Play(s.RandomStep(rng)) {
		if s.Phase() == movegen.Over {
			s = movegen.Start(v)
		}
		if s.FirstRollDue() && (rng.IntN(8) == 0 || s.Pieces(s.Side(), movegen.King) == 0) {
			states = append(states, s)
		}
	}
	return states
}

func TestTheModelIsTheEvaluation(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, v := range movegen.Variants() {
		w := randomWeights(v, rng)
		e, p := eval.New(w), w.Parameters()
		for _, s := range turnStarts(v, 60, rng) {
			if got, _ := sampleOf(t, e, &s).forward(&p); math.Abs(float64(got)-float64(e.Evaluate(&s))/float64(eval.Win)) > 1e-3 {
				t.Fatalf("%v %s: %f in training, %f in play", v, s.FEN(), got, float64(e.Evaluate(&s))/float64(eval.Win))
			}
		}
	}
}

func TestMirroringReversesTheFiles(t *testing.T) {
	e := eval.New(eval.Builtin(movegen.Paranormal, eval.Network))
	s, _ := movegen.ParseFEN(movegen.Paranormal, "1k6/pp3n2/8/4Q3/8/2B5/6P1/R6K w - - 0 1 d8f7")
	reversed, _ := movegen.ParseFEN(movegen.Paranormal, "6k1/2n3pp/8/3Q4/8/5B2/1P6/K6R w - - 0 1 e8c7")
	got, want := sampleOf(t, e, &s).sample, sampleOf(t, e, &reversed).sample
	if got.mirror(); !slices.Equal(slices.Sorted(slices.Values(got.inputs)), want.inputs) {
		t.Errorf("%v, want %v", got.inputs, want.inputs)
	}
}

func TestGradientsEqualFiniteDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, v := range []movegen.Variant{movegen.Dice, movegen.Paranormal} {
		w := randomWeights(v, rng)
		p := w.Parameters()
		for i := range p.Rows {
			p.Rows[i] += float32(rng.Float64()) / 255 // off the kinks, where quantised sums would sit
		}
		for _, s := range turnStarts(v, 3, rng) {
			sample := sampleOf(t, eval.New(w), &s)
			sample.gradient = zeroLike(&p)
			sample.loss(&p, true)
			for name, run := range map[string][2][]float32{
				"terms": {p.Terms, sample.gradient.Terms}, "rows": {p.Rows, sample.gradient.Rows}, "output": {p.Output, sample.gradient.Output},
			} {
				var miss, size float64
				for i := 0; i < len(run[0]); i += 1 + len(run[0])/5000 {
					const step = 1e-3
					was := run[0][i]
					run[0][i] = was + step
					above := sample.loss(&p, false)
					run[0][i] = was - step
					slope := float64(above-sample.loss(&p, false)) / (2 * step)
					run[0][i] = was
					miss, size = miss+math.Abs(slope-float64(run[1][i])), size+math.Abs(slope)
				}
				if !(miss < size/50) {
					t.Errorf("%v, %s: gradients of %f in all are off by %f", v, name, size, miss)
				}
			}
		}
	}
}

func TestTargetsTakeTheLuckOff(t *testing.T) {
	// Each side rolls 0.2 better than expected, which cancels; then the first wins on a roll 0.6 better.
	labels := []selfplay.Label{{Before: 0, Chosen: eval.Win / 5}, {Before: -eval.Win / 10, Chosen: eval.Win / 10}, {Before: eval.Win / 5 * 2, Chosen: eval.Win}}
	for lambda, want := range map[float64]float64{0: 0, 1: 1 - 0.6} {
		if got := appendTargets(nil, labels, lambda)[0]; math.Abs(got-want) > 1e-6 {
			t.Errorf("lambda %v: %f, want %f", lambda, got, want)
		}
	}
}

func play(t *testing.T, w *eval.Weights, games int) string {
	t.Helper()
	c := selfplay.Config{Weights: w, Seed: 1, Depth: 1, Games: games, Threads: 2, Path: filepath.Join(t.TempDir(), "games")}
	if _, err := selfplay.Run(t.Context(), c, nil); err != nil {
		t.Fatal(err)
	}
	return c.Path
}

func TestTrainingLearnsFromNothingAndRepeats(t *testing.T) {
	teacher := eval.Builtin(movegen.Dice, eval.Classical)
	blank, games := eval.Quantise(movegen.Dice, eval.Parameters{Terms: make([]float32, len(teacher.Parameters().Terms))}), play(t, teacher, 600)
	for _, kind := range []eval.Kind{eval.Classical, eval.Network} {
		var files [2][]byte
		for i := range files {
			// The second copy of the games is all duplicates, so it changes nothing.
			c := Config{Data: []string{games, games}[:i+1], Start: blank, Kind: kind, Lambda: 0.5, Epochs: 4, LearningRate: 0.01, Threads: 2, Out: filepath.Join(t.TempDir(), "out")}
			curve, err := Run(t.Context(), c, Observer{func(int, int) {}, func(string) {}})
			if err != nil || curve[4].Validation > curve[0].Validation/2 {
				t.Fatalf("%v: %v, %v", kind, curve, err)
			}
			w, err := eval.Load(c.Out, movegen.Dice)
			if err != nil || w.Kind() != kind {
				t.Fatal(err)
			}
			files[i] = w.Bytes()
			if svg, err := os.ReadFile(c.Out + ".svg"); err != nil || xml.Unmarshal(svg, new(struct{})) != nil || bytes.Count(svg, []byte("<polyline")) != 2 {
				t.Errorf("%v: %s", err, svg)
			}
		}
		if !bytes.Equal(files[0], files[1]) {
			t.Errorf("%v: two runs differ", kind)
		}
	}
}

func TestLoading(t *testing.T) {
	w := eval.Builtin(movegen.Dice, eval.Classical)
	games := play(t, w, 60)
	if info, err := os.Stat(games); err != nil || os.Truncate(games, info.Size()-3) != nil {
		t.Fatal(err)
	}
	var notes []string
	c, note := Config{Data: []string{games}, Start: w}, func(text string) { notes = append(notes, text) }
	data, err := load(t.Context(), &c, note)
	if err != nil || !strings.Contains(notes[0], "game 60: the file is cut short") {
		t.Fatalf("%v, %q", err, notes)
	}
	if each := len(data.chunks[0]) / (len(data.training) + len(data.validation)); each > 64 {
		t.Errorf("a position takes %d bytes, so that ten million would not fit in 1 GB", each)
	}
	c.Data = append(c.Data, play(t, eval.Builtin(movegen.Bad3, eval.Classical), 1))
	if _, err := load(t.Context(), &c, note); err == nil || !strings.Contains(err.Error(), "games of bad3, not dice") {
		t.Error(err)
	}
}
