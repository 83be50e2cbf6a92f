package coach

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
)

func TestWhatIsObvious(t *testing.T) {
	for _, c := range []struct {
		position, choice string
		want             bool
	}{
		{"4k3/8/8/8/8/8/4R3/K7 w roll 4", "Rxe8", true},
		{"7k/8/8/q7/8/8/R3p3/7K w roll 4", "Rxa5", true},
		{"7k/8/8/q7/8/8/R3p3/7K w roll 4", "Rxe2", false},
		{"7k/8/8/q7/8/8/R3p3/7K w roll 4", "Rb2", false},
		{"7k/8/8/8/8/8/P7/7K w roll 1", "a4", true},      // one of two
		{"4r2k/8/8/8/8/8/R7/4K3 w roll 4", "Re2", true},  // the only block
		{"4r2k/8/8/8/8/8/R7/4K3 w roll 6", "Kd2", false}, // one of four ways out
	} {
		p, err := pgn.ParsePosition(movegen.Dice, c.position)
		if err != nil {
			t.Fatal(err)
		}
		choice, err := pgn.ParseChoice(p.State(), c.choice)
		if err != nil || isObvious(p.State(), choice) != c.want {
			t.Errorf("%s, %s: obvious is not %v (%v)", c.position, c.choice, c.want, err)
		}
	}
}

// reread returns the position that a puzzle's line gives to a reader of positions.
func reread(t *testing.T, puzzle *Puzzle) movegen.Position {
	t.Helper()
	for line, err := range pgn.PositionLines(strings.NewReader(puzzle.String())) {
		p, fault := line.Position(movegen.Dice)
		if err != nil || fault != nil || !pgn.HoldsPositions([]byte(puzzle.String())) {
			t.Fatalf("%v: %v, %v", puzzle, err, fault)
		}
		return p
	}
	t.Fatalf("%v is no position", puzzle)
	return movegen.Position{}
}

func TestPuzzlesOfEveryGameHoldWhenReadBack(t *testing.T) {
	house, err := movegen.ReadRules("../../../movegen/testdata/house-rules.toml")
	if err != nil {
		t.Fatal(err)
	}
	odd, err := movegen.ParseVariant(`odd = { base = "dice", name = "No #1; \"}\" – (mine)", en_passant = false }`)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range slices.Concat(movegen.Variants(), house, []movegen.Variant{odd}) {
		finder := Finder{Engine: newEngine(t), Limits: search.Limits{Depth: 1}, Margin: 0.03}
		var puzzle *Puzzle
		for seed := uint64(0); puzzle == nil && seed < 50; seed++ {
			g, err := OwnGame(t.Context(), finder.Engine, v, seed)
			if err != nil {
				t.Fatal(err)
			}
			for found := range finder.InGame(t.Context(), g, movegen.Black) {
				puzzle = found
				break
			}
		}
		if puzzle == nil {
			t.Fatalf("%v has no puzzle", v)
		}
		p := reread(t, puzzle)
		report, _ := newEngine(t)(t.Context(), p, search.Limits{Depth: 2, MultiPV: 2}, nil)
		if p.Start.Variant() != v || puzzle.Side != "black" || puzzle.Depth != 2 || report.Lines[0].Turn.String() != puzzle.Turn || !near(margin(report), puzzle.Margin) || puzzle.Margin < finder.Margin {
			t.Errorf("%v: a search finds %+v", puzzle, report.Lines)
		}
	}
}

func TestAPuzzleThatADeeperSearchDoubtsIsDropped(t *testing.T) {
	engine, doubted := newEngine(t), 0
	finder := Finder{Engine: engine, Limits: search.Limits{Depth: 1}, Margin: PuzzleMargin}
	for seed := range uint64(20) {
		g, _ := OwnGame(t.Context(), engine, movegen.Dice, seed)
		for n := 1; n < len(g.Entries); n += 2 {
			shallow, _ := engine(t.Context(), g.Position(n), search.Limits{Depth: 1, MultiPV: 2}, nil)
			deep, _ := engine(t.Context(), g.Position(n), search.Limits{Depth: 2, MultiPV: 2}, nil)
			if margin(shallow) < PuzzleMargin || margin(deep) >= PuzzleMargin || isObvious(g.Position(n).State(), shallow.Lines[0].Turn) {
				continue
			}
			doubted++
			if puzzle, _ := finder.examine(t.Context(), g.Position(n), nil); puzzle != nil {
				t.Errorf("%v is better by only %f", puzzle, margin(deep))
			}
		}
	}
	if doubted == 0 {
		t.Error("no position was in doubt")
	}
}

func TestEveryBuiltInGameHasPuzzles(t *testing.T) {
	for _, v := range movegen.Variants() {
		puzzles, err := BuiltinPuzzles(v)
		if err != nil || len(puzzles) < 20 {
			t.Fatalf("%v: %d puzzles, %v", v, len(puzzles), err)
		}
		for _, puzzle := range puzzles {
			s := reread(t, puzzle).State()
			answer, whole, err := s.ParseTurn(puzzle.Turn)
			if err != nil || !whole || s.Variant() != v || puzzle.Margin < PuzzleMargin || isObvious(s, answer) {
				t.Errorf("%v: %v", puzzle, err)
			}
		}
	}
}

// An engine replays the steps that it is given, so their sum is the work that could grow with the square of a game.
func TestTheWorkOfFindingPuzzlesGrowsAsTheGameDoes(t *testing.T) {
	replayed := func(turns int) (steps int) {
		g, err := pgn.NewReader(strings.NewReader(strings.Repeat("[444] -- ", turns)), movegen.Triple).Read()
		if err != nil {
			t.Fatal(err)
		}
		finder := Finder{Margin: PuzzleMargin, Engine: func(_ context.Context, p movegen.Position, _ search.Limits, _ func(search.Report)) (search.Report, error) {
			steps += len(p.Steps)
			return search.Report{}, nil
		}}
		for puzzle, err := range finder.InGame(t.Context(), g, movegen.White, movegen.Black) {
			t.Fatal(puzzle, err)
		}
		return steps
	}
	if short, long := replayed(50), replayed(500); short == 0 || long != 10*short {
		t.Errorf("%d steps are replayed for 50 turns, and %d for 500", short, long)
	}
}
