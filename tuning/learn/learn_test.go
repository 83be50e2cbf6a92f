package learn

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/stats"
	"github.com/alea-chess/alea/tuning/endgames"
	"github.com/alea-chess/alea/tuning/train"
)

var silent = Observer{func(string, string, int, int) {}, func(int, Round) {}}

func houseGame(t *testing.T, change string) movegen.Variant {
	t.Helper()
	v, err := movegen.ParseVariant(`k = { base = "dice", start = "1n2k2r/3pp3/8/8/8/8/3PP3/1N2K2R w - - 0 1", ` + change + " }")
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func blank(v movegen.Variant) *eval.Weights {
	return eval.Quantise(v, eval.Parameters{Terms: make([]float32, len(eval.Builtin(v, eval.Classical).Parameters().Terms))})
}

func testConfig(t *testing.T) Config {
	return Config{
		Dir: filepath.Join(t.TempDir(), "run"), Start: blank(houseGame(t, "en_passant = false")), Seed: 1, Rounds: 2, Positions: 8000, History: 1, Depth: 1, Threads: 2,
		Training: train.Config{Lambda: 0.8, Epochs: 4, LearningRate: 0.02}, SPRT: stats.SPRT{Elo0: 0, Elo1: 30, Alpha: 0.05, Beta: 0.05},
	}
}

func TestARunLearnsAndComesToTheSameWhereverItIsStopped(t *testing.T) {
	t.Parallel()
	c := testConfig(t)
	whole, err := Run(t.Context(), c, silent)
	if err != nil || whole.Rounds[1].Gain <= whole.Rounds[1].GainError {
		t.Fatalf("%+v, %v", whole, err)
	}
	if _, err := os.Stat(filepath.Join(c.Dir, "round-1.games")); err == nil {
		t.Error("games past the history stay")
	}
	c.Dir = filepath.Join(t.TempDir(), "stopped")
	stopped := map[string]bool{}
	var pieces Result
	for err = context.Canceled; errors.Is(err, context.Canceled); {
		ctx, stop := context.WithCancel(t.Context())
		pieces, err = Run(ctx, c, Observer{Finished: silent.Finished, Progress: func(stage, _ string, done, _ int) {
			if !stopped[stage] && done > 2 {
				stopped[stage] = true
				stop()
			}
		}})
		stop()
	}
	want, _ := os.ReadFile(whole.Weights)
	got, _ := os.ReadFile(pieces.Weights)
	if err != nil || len(stopped) < 7 || !reflect.DeepEqual(pieces.Rounds, whole.Rounds) || !bytes.Equal(got, want) || bytes.Equal(got, c.Start.Bytes()) {
		t.Errorf("stopped in %v: %+v, %v; want %+v", stopped, pieces.Rounds, err, whole.Rounds)
	}
}

func TestAFolderIsKeptFromOtherRuns(t *testing.T) {
	c := testConfig(t)
	ctx, stop := context.WithCancel(t.Context())
	if _, err := Run(ctx, c, Observer{Progress: func(string, string, int, int) {
		if _, err := Run(ctx, c, silent); err == nil || errors.Is(err, context.Canceled) {
			t.Errorf("a second run at the same time: %v", err)
		}
		stop()
	}}); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	for want, start := range map[string]*eval.Weights{
		"check = true":        blank(houseGame(t, "check = true")),
		"the network weights": eval.Builtin(c.Start.Variant(), eval.Network),
	} {
		c.Start = start
		if _, err := Run(t.Context(), c, silent); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestWrongSettingsAreRefusedBeforeAnyGame(t *testing.T) {
	c := testConfig(t)
	c.Training.Lambda = 2
	if _, err := Run(t.Context(), c, Observer{}); err == nil || !strings.Contains(err.Error(), "lambda") {
		t.Errorf("error %v", err)
	}
}

func TestADuelTellsTheBetterWeightsAndCallsEqualOnesEqual(t *testing.T) {
	t.Parallel()
	good := eval.Builtin(movegen.Bad3, eval.Classical)
	elo := func(challenger, holder *eval.Weights) (float64, float64) {
		s, err := duel{challenger, holder, 1, 2, 1}.run(t.Context(), func(s *stats.Pairs) bool { return s.Count() == 150 })
		if err != nil {
			t.Fatal(err)
		}
		return s.Strength().Elo, s.Strength().EloError
	}
	if got, _ := elo(good, good); math.Abs(got) > 1e-6 {
		t.Errorf("%f Elo against itself", got)
	}
	// The judge is the holder, so it is a good one in the one duel and a poor one in the other.
	up, upError := elo(good, blank(movegen.Bad3))
	down, downError := elo(blank(movegen.Bad3), good)
	if up < upError || math.Abs(up+down) > upError+downError {
		t.Errorf("%f ±%f Elo one way, %f ±%f the other", up, upError, down, downError)
	}
}

func FuzzParseRecord(f *testing.F) {
	sample, err := os.ReadFile("testdata/v1.json")
	if r, parseErr := parseRecord(sample); err != nil || parseErr != nil || r.Kind != "classical" || len(r.Rounds) != 2 || r.Rounds[0].Games == 0 {
		f.Fatalf("the sample reads as %+v, %v", r, errors.Join(err, parseErr))
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text []byte) {
		if r, err := parseRecord(text); err == nil && r.Version != recordVersion {
			t.Errorf("version %d is taken", r.Version)
		}
	})
}

func TestAHouseGameLearnsItsEndgames(t *testing.T) {
	t.Parallel()
	c := testConfig(t)
	v := houseGame(t, `faces = ["K", "K", "K", "K", "K", "K"], promote_by_face = false`) // which is soon solved
	c.Start, c.Rounds = blank(v), 1
	if _, err := Run(t.Context(), c, silent); err != nil || !c.Start.LacksEndgames() {
		t.Fatal(err)
	}
	trained, err := eval.Load(filepath.Join(c.Dir, "round-1.classical"), v)
	if err != nil {
		t.Fatal(err)
	}
	e, err := endgames.Measure(t.Context(), trained, movegen.Queen, new(search.Solver), search.Limits{Depth: 1}, 300)
	if err != nil || e.Value > 0.01 || e.Loss > 0.0005 {
		t.Errorf("%+v, %v", e, err)
	}
}
