package study

import (
	"reflect"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

func design(t interface{ Fatal(...any) }, spec string) Design {
	v, err := movegen.ParseVariant(spec)
	if err != nil {
		t.Fatal(err)
	}
	return Design{Weights: eval.Builtin(v, eval.Auto), Seed: 1, Depth: 1}
}

func play(t *testing.T, d Design, first, end int) (trials []Trial) {
	t.Helper()
	runner, err := NewRunner(d)
	if err != nil {
		t.Fatal(err)
	}
	for n := first; n < end; n++ {
		trial, err := runner.Play(t.Context(), n)
		if err != nil || trial.Check() != nil {
			t.Fatal(err, trial.Check())
		}
		trials = append(trials, trial)
	}
	return trials
}

func TestEveryGameIsStudiedAndATrialDependsOnlyOnItsNumber(t *testing.T) {
	house, err := movegen.ReadRules("../../movegen/testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range append(movegen.Variants(), house...) {
		d := design(t, v.Spec())
		trials := play(t, d, 0, 3)
		if again := play(t, d, 2, 3); !reflect.DeepEqual(again[0], trials[2]) {
			t.Errorf("%v: %+v, then %+v", v, trials[2], again[0])
		}
		r := Summarise(d, trials)
		if r.Turns.Median < 1 || len(r.Skill) != 3 || (r.BorrowedWeights != "") != (!v.IsBuiltin()) || (r.Rules != "") != (!v.IsBuiltin()) {
			t.Errorf("%v: %+v", v, r)
		}
	}
}

func TestWeightsAreBorrowedOnlyUnderOtherRules(t *testing.T) {
	renamed, trained := design(t, `same = { base = "dice", name = "Same" }`), design(t, `other = { base = "dice", dice = 2 }`)
	trained.Trained = true
	for _, d := range []Design{renamed, trained} {
		if r := Summarise(d, make([]Trial, 1)); r.BorrowedWeights != "" {
			t.Errorf("%s borrows from %s", r.Variant, r.BorrowedWeights)
		}
	}
}

// White wins with one face of three, and otherwise the game is drawn.
func TestAGameWhoseFiguresAreKnown(t *testing.T) {
	d := design(t, `last = { base = "dice", start = "4k3/8/8/8/8/8/4R3/KN6 w - - 99 80" }`)
	r := Summarise(d, play(t, d, 0, 600))
	if r.WhiteScore < 0.6666 || r.WhiteScore > 0.6667 || r.BlackWins != 0 || r.WhiteWins+r.Draws != 600 {
		t.Errorf("White scores %v with +%d =%d -%d", r.WhiteScore, r.WhiteWins, r.Draws, r.BlackWins)
	}
	if i := r.EndingsInterval["king-capture"]; i[0] > 1.0/3 || i[1] < 1.0/3 || len(r.Endings) != 2 || r.Endings["fifty-moves"] != Number(r.Draws)/600 {
		t.Errorf("endings %v within %v", r.Endings, r.EndingsInterval)
	}
	if r.Turns.Median != 1 || !reflect.DeepEqual(r.Turns.Distribution, []Count{{1, 600}}) || r.Passes != 0 || r.Forced != 0 || len(r.Pieces) != 0 {
		t.Errorf("%+v", r)
	}
}

func TestDiceChess(t *testing.T) {
	d := design(t, "dice")
	r := Summarise(d, play(t, d, 0, 600))
	pawn, queen := r.Pieces[0], r.Pieces[4]
	if queen.Piece != "queen" || queen.EloInterval[0] < 30 || pawn.Elo > queen.Elo {
		t.Errorf("%+v", r.Pieces)
	}
	if random, level := r.Skill[0], r.Skill[2]; random.Elo < 400 || level.EloInterval[0] < 0 || level.GamesNeeded <= random.GamesNeeded {
		t.Errorf("%+v", r.Skill)
	}
	if lead := r.Decided.WinnerScore; r.Passes != 0 || r.Forced == 0 || lead[0] > 0.52 || lead[9] < 0.55 || r.Decided.Turn > r.Turns.Median {
		t.Errorf("%+v, %+v", r, r.Decided)
	}
}

// Only White has a queen, so that its loss must be measured from a lead.
func TestAPieceThatOneSideHas(t *testing.T) {
	d := design(t, `odds = { base = "dice", start = "4k3/pppppppp/8/8/8/8/PPPPPPPP/3QK3 w - - 0 1" }`)
	r := Summarise(d, play(t, d, 0, 400))
	if queen := r.Pieces[1]; len(r.Pieces) != 2 || r.WhiteScoreInterval[0] < 0.55 || queen.Piece != "queen" || queen.Games > 40 || queen.Elo < 50 {
		t.Errorf("%v, %+v", r.WhiteScore, r.Pieces)
	}
}

func TestTheCourseOfAGame(t *testing.T) {
	judge, err := search.New(1)
	if err != nil {
		t.Fatal(err)
	}
	s, _ := movegen.ParseFEN(movegen.Classic, "7k/7p/8/8/8/8/1Q6/KR6 b - - 0 1")
	log := gameLog{judge: judge}
	// Black has one answer to the check and later none, and White first has no knight or bishop.
	for _, token := range []string{"roll:16", "h8g8", "roll:23", "pass", "roll:12", "h7h6", "roll:15", "b2b8", "roll:12", "pass", "roll:15", "b8g8"} {
		step, err := s.ParseStep(token)
		if err != nil {
			t.Fatal(err)
		}
		log.watch(s, []movegen.Step{step}, 0)
		s.Play(step)
	}
	if c := log.course(&s, outcome{Score: eval.ResultValue(s.Result(), movegen.White).Score()}); c.Turns != 6 || c.Passes != 2 || c.Forced != 1 || c.Decided != 0 || c.Ending != movegen.KingCapture || c.White.Score != 1 {
		t.Errorf("%+v", c)
	}
}

func TestImpossibleTrialsAreRefused(t *testing.T) {
	for _, trial := range []Trial{
		{Weaker: outcome{Score: 2}}, {Odds: &odds{With: outcome{Luck: 1e9}}},
		{course: course{Passes: 1}}, {course: course{Turns: -1}}, {course: course{Ending: 9}},
	} {
		if trial.Check() == nil {
			t.Errorf("%+v was taken", trial)
		}
	}
}
