package selfplay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

func testConfig(t testing.TB, v movegen.Variant, games int) Config {
	return Config{Weights: eval.Builtin(v, eval.Network), Seed: 1, Depth: 1, Games: games, Threads: 1, Path: filepath.Join(t.TempDir(), "games")}
}

func mustRun(t testing.TB, c Config) []byte {
	t.Helper()
	if _, err := Run(t.Context(), c, nil); err != nil {
		t.Fatal(err)
	}
	return contents(t, c.Path)
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readAll(data []byte) (games []Game, err error) {
	r, err := NewReader(bytes.NewReader(data))
	for err == nil {
		var g Game
		if err = r.Read(&g); err == nil {
			games = append(games, g)
		}
	}
	return games, err
}

func TestLabelsBelongToTheirPositions(t *testing.T) {
	searcher, err := search.New(1)
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range movegen.Variants() {
		c := testConfig(t, v, 6)
		searcher.UseWeights(c.Weights)
		games, err := readAll(mustRun(t, c))
		if len(games) != 6 || !errors.Is(err, io.EOF) || slices.Equal(games[0].Steps, games[1].Steps) {
			t.Fatalf("%v: %d games, then %v", v, len(games), err)
		}
		for _, g := range games {
			for i, label := range g.Labels {
				if want := searcher.Value(g.Positions[i], 1); v != movegen.Triple && math.Abs(label.Before.Score()-want.Score()) > 1e-4 {
					t.Fatalf("%v %s: %f, want %f", v, g.Positions[i].FEN(), label.Before.Score(), want.Score())
				}
				if i > 0 && math.Abs(g.Labels[i-1].Chosen.Score()+searcher.Value(g.Positions[i], 0).Score()-1) > 1e-4 {
					t.Fatalf("%v: the turn before %s was not chosen for %f", v, g.Positions[i].FEN(), g.Labels[i-1].Chosen.Score())
				}
			}
		}
	}
}

func TestTheFileIsTheSameOnAnyThreadsAndAfterAnyKill(t *testing.T) {
	c := testConfig(t, movegen.Dice, 4)
	want := mustRun(t, c)
	whole, _ := readAll(want)
	c.Resume, c.Threads = true, 3
	for cut := 0; cut <= len(want); cut += 7 {
		games, err := readAll(want[:cut])
		if (!errors.Is(err, ErrCutShort) && !errors.Is(err, io.EOF)) || (len(games) > 0 && !slices.Equal(games[len(games)-1].Steps, whole[len(games)-1].Steps)) {
			t.Fatalf("cut at %d: %d games, then %v", cut, len(games), err)
		}
		if err := os.WriteFile(c.Path, want[:cut], 0o600); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(mustRun(t, c), want) {
			t.Fatalf("resumed from byte %d, the file differs", cut)
		}
	}
}

func TestAGameWithFutilityPruningDoesNotDependOnEarlierOnes(t *testing.T) {
	header, weights := &Header{Variant: movegen.Triple, Seed: 1, Depth: 1}, eval.Builtin(movegen.Triple, eval.Network)
	var games [2][40][]byte
	for backward := range games {
		p, err := newPlayer(header, weights)
		if err != nil {
			t.Fatal(err)
		}
		for number := range games[0] {
			if backward == 1 {
				number = len(games[0]) - 1 - number
			}
			g, err := p.play(t.Context(), number)
			if err != nil {
				t.Fatal(err)
			}
			games[backward][number] = g.encode()
		}
	}
	if !slices.EqualFunc(games[0][:], games[1][:], bytes.Equal) {
		t.Error("in another order the games differ")
	}
}

func TestAnyDamagedByteIsNoticed(t *testing.T) {
	good := mustRun(t, testConfig(t, movegen.Bad3, 2))
	for at := range good {
		data := slices.Clone(good)
		data[at] ^= 0x10
		if _, err := readAll(data); errors.Is(err, io.EOF) || errors.Is(err, ErrCutShort) {
			t.Fatalf("damage at byte %d gave %v", at, err)
		}
	}
}

func TestAnotherFileIsLeftAlone(t *testing.T) {
	c := testConfig(t, movegen.Dice, 2)
	ours := mustRun(t, c)
	for _, bad := range []struct {
		data   []byte
		resume bool
		seed   uint64
		want   string
	}{{ours, false, 1, "exists"}, {ours, true, 2, "seed 1"}, {[]byte("notes"), true, 1, "no file of alea selfplay"}} {
		if err := os.WriteFile(c.Path, bad.data, 0o600); err != nil {
			t.Fatal(err)
		}
		c.Resume, c.Seed = bad.resume, bad.seed
		if _, err := Run(t.Context(), c, nil); err == nil || !strings.Contains(err.Error(), bad.want) || !bytes.Equal(contents(t, c.Path), bad.data) {
			t.Errorf("error %v, want %q and the file unchanged", err, bad.want)
		}
	}
}

func TestVersion1SamplesReadWhole(t *testing.T) {
	for _, v := range append(movegen.VariantIDs(movegen.Variants()), "kitchen") {
		data := contents(t, "testdata/v1."+v)
		games, err := readAll(data)
		var again []byte
		for _, g := range games {
			again = appendRecord(again, g.encode())
		}
		if len(games) != 5 || !errors.Is(err, io.EOF) || !bytes.HasSuffix(data, again) {
			t.Errorf("%v: %d games, then %v", v, len(games), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	data := contents(f, "testdata/v1.bad2-retract")
	games, _ := readAll(data)
	f.Add(data, games[0].encode())
	f.Fuzz(func(t *testing.T, file, body []byte) {
		_, _ = readAll(file)
		var g Game
		if g.decode(body, movegen.Start(movegen.Bad2Retract)) == nil && len(g.Labels) != len(g.Positions) {
			t.Fatalf("%d labels for %d positions", len(g.Labels), len(g.Positions))
		}
	})
}

func TestAHouseGameIsResumedOnlyUnderItsOwnRules(t *testing.T) {
	var configs [2]Config
	for i, change := range []string{"check = false", "free_doubles = false"} {
		v, err := movegen.ParseVariant(`kitchen = { base = "classic", ` + change + " }")
		if err != nil {
			t.Fatal(err)
		}
		configs[i] = testConfig(t, v, 2)
	}
	r, err := NewReader(bytes.NewReader(mustRun(t, configs[0])))
	if err != nil || r.Header.Variant != configs[0].Weights.Variant() {
		t.Fatalf("the file is of another game: %v", err)
	}
	configs[1].Path, configs[1].Resume = configs[0].Path, true
	if _, err := Run(t.Context(), configs[1], nil); err == nil || !strings.Contains(err.Error(), "check = false") {
		t.Errorf("error %v", err)
	}
}

func TestASecondRunOnOneFileIsRefused(t *testing.T) {
	c := testConfig(t, movegen.Dice, 1)
	c.Resume = true
	if _, err := Run(t.Context(), c, func(Totals) {
		if _, err := Run(t.Context(), c, nil); err == nil {
			t.Error("two runs write one file")
		}
	}); err != nil {
		t.Error(err)
	}
}

func TestAWorkerGivesBackTheRulesOfEachJob(t *testing.T) {
	for i := range 300 {
		job := terms{storedHeader: storedHeader{Variant: fmt.Sprintf(`k-%d = { base = "dice" }`, i), Depth: 1}}
		if _, err := job.newPlayer(t.Context()); err == nil || !strings.Contains(err.Error(), "checksum") {
			t.Fatalf("job %d: error %v", i, err)
		}
	}
}

func TestSomeGamesBeginWithFewPieces(t *testing.T) {
	games, _ := readAll(mustRun(t, testConfig(t, movegen.Bad3, 200)))
	few, whole := 0, 0
	for _, g := range games {
		if len(g.Positions) == 0 {
			continue
		}
		if men := g.Positions[0].Occupied().Count(); men <= 24 {
			few++
		} else if men == 32 {
			whole++
		}
	}
	if few < 10 || whole < 130 {
		t.Errorf("of 200 games, %d begin with few pieces and %d with all", few, whole)
	}
}
