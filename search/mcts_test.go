package search

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func TestATurnLeftOutOfTheTreeProvesNothing(t *testing.T) {
	s := position(t, movegen.Bad3, "7k/8/8/8/8/8/8/KQR5 b - - 97 80", "roll:555")
	if got := configured(t, true, 1).Search(t.Context(), s, Limits{Nodes: 100_000}, nil).Lines[0].Value; got != 0 {
		t.Errorf("%f, want 0.5", got.Score())
	}
}

// nearTheDraw returns a state of few pieces without pawns, a few turns before the fifty-move draw.
func nearTheDraw(v movegen.Variant, rng *rand.Rand) movegen.State {
	boards := []string{"7k/8/8/8/8/8/8/KQR5", "8/8/8/8/8/k7/8/K7", "8/8/3k4/8/8/1N6/8/K6R", "k7/8/1K6/8/8/8/8/6Q1", "7k/8/8/8/3K4/8/8/1R4B1"}
	for {
		clock := 97 + rng.IntN(3)
		if v.Rules().Family == movegen.Spending {
			clock = max(clock, 98)
		}
		s, err := movegen.ParseFEN(v, fmt.Sprintf("%s %c - - %d 80", boards[rng.IntN(len(boards))], "wb"[rng.IntN(2)], clock))
		if err == nil && s.Phase() == movegen.Rolling && rng.IntN(4) != 0 {
			s.Play(s.RandomStep(rng))
		}
		if err == nil && s.Phase() != movegen.Over {
			return s
		}
	}
}

// A search calls a value solved by ending of its own accord, or by giving a certain win or loss.
func TestWhatASearchCallsSolvedIsTheOraclesValue(t *testing.T) {
	skipIfShort(t)
	const nodes, horizon = 150_000, 3
	for _, v := range movegen.Variants() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			rng, checked := rand.New(rand.NewPCG(6, v.Fingerprint())), [2]int{}
			searchers := []*Searcher{configured(t, false, 1), configured(t, true, 1), configured(t, true, 2)}
			if err := searchers[2].SetHash(1); err != nil {
				t.Fatal(err)
			}
			searchers[1].constants[firstTurns] = 1 // so that the best turn is often left out at first
			for i := range 24 {
				s, kind := nearTheDraw(v, rng), i%3
				report := searchers[kind].Search(t.Context(), s, Limits{Nodes: nodes, MultiPV: 1 + i%2}, nil)
				for _, line := range report.Lines {
					if report.Nodes >= nodes && line.Value != eval.Win && line.Value != eval.Loss {
						continue
					}
					// A capture winds the clock back, so the oracle gives bounds: the value if the player lost, or won, every longer game.
					var bounds [2]float64
					for b := range bounds {
						o := oracle{memory: newMemory(), unfinished: func(end *movegen.State) float64 {
							return float64(b ^ int(end.Side()^s.Side()))
						}}
						bounds[b] = o.after(&s, line.Turn, horizon)
					}
					if score := line.Value.Score(); score < bounds[0]-1e-7 || score > bounds[1]+1e-7 {
						t.Fatalf("search %d, %s with %v: %v is solved at %f, not within %f", kind, s.FEN(), s.Hand(), line.Turn, score, bounds)
					}
					if bounds[1]-bounds[0] < 1e-7 {
						checked[min(kind, 1)]++
					}
				}
			}
			if checked[0] == 0 || checked[1] == 0 {
				t.Errorf("values that the oracle could check, of each search: %v", checked)
			}
		})
	}
}

func TestMCTSSolvesARootOfMoreChoicesThanItHasEdges(t *testing.T) {
	s := position(t, movegen.Bad2, "6bk/6pp/8/8/NN1N1N2/R7/1R6/K1R5 w - - 99 80", "roll:24")
	searcher := configured(t, true, 1)
	root := searcher.prepare(&s, Limits{Depth: MaxDepth}, budget{}, monteCarlo).newChoiceRoot(&s, 1, nil, maxRootChoices)
	if len(root.choices) <= MaxMultiPV {
		t.Fatalf("only %d choices", len(root.choices))
	}
	d, edges := newRootDecision(root), 0
	for ; d.reopen(); edges = len(d.tried) {
		for i := range d.edges {
			d.edges[i].store(0, true)
		}
		if len(d.tried) == len(root.choices) {
			return
		}
	}
	t.Errorf("it gave up after %d of %d choices", edges, len(root.choices))
}

func TestMCTSGivesWorseTurnsAChance(t *testing.T) {
	s, searcher := position(t, movegen.Bad3, middlegameFEN, "roll:124"), configured(t, true, 1)
	pv := searcher.Search(t.Context(), s, Limits{Nodes: 300_000}, nil).Lines[0].PV
	searched, choices := 0, s.AppendSteps(nil)
	for _, action := range choices {
		end := mustPlay(t, s, []movegen.Step{action})
		if n := searcher.tree.find(treeKey(&end)); n != nil {
			searched++
		}
	}
	if searched < len(choices)*2/3 {
		t.Errorf("%d of %d choices are in the tree; the best is %v", searched, len(choices), pv)
	}
}

func chanceNodes(t *tree) (count int) {
	for offset := uint32(1); offset < uint32(t.used.Load()); offset += t.at(offset).words {
		if r := t.at(offset); uintptr(r.words)*8 < recordBytes(int(r.count), turnEdgeBytes) {
			count++
		}
	}
	return count
}

func TestTheTreeHoldsManyNodesAndIsKeptBetweenTurns(t *testing.T) {
	skipIfShort(t)
	// Ten times what a tree of pointers, with ten edges for every branch, held in 16 MiB.
	for v, least := range map[movegen.Variant]int{movegen.Bad3: 49_000, movegen.Bad2: 11_000} {
		searcher, s := configured(t, true, 1), position(t, v, middlegameFEN)
		s.Play(s.AppendSteps(nil)[1])
		if err := searcher.SetHash(1); err != nil {
			t.Fatal(err)
		}
		ctx, stop := context.WithCancel(t.Context())
		fills, held := 0, 0
		pv := searcher.Search(ctx, s, Limits{}, func(Report) {
			if searcher.tree.full.Load() && ctx.Err() == nil {
				fills, held = fills+1, chanceNodes(searcher.tree)
			}
			if fills == 3 {
				stop()
			}
		}).Lines[0].PV
		stop()
		if held*DefaultHash < least {
			t.Errorf("%v: %d nodes in 1 MiB", v, held)
		}
		later := s
		for i := 0; later.Side() == s.Side(); i++ {
			later.Play(pv[i])
		}
		if searcher.Search(t.Context(), later, Limits{Depth: 1}, nil); searcher.tree.find(treeKey(&later)) == nil {
			t.Errorf("%v: the node after %v is lost", v, pv[0])
		}
	}
}

func TestAForgottenNodeLeavesWhatItLearned(t *testing.T) {
	s, searcher := position(t, movegen.Bad3, middlegameFEN, "roll:222"), configured(t, true, 1)
	w := searcher.prepare(&s, Limits{Depth: MaxDepth}, budget{}, monteCarlo)
	e := &newRootDecision(w.newChoiceRoot(&s, 1, nil, maxRootChoices)).edges[0]
	simulate := func(times int) eval.Value {
		for range times {
			w.followTurnEdge(&w.top, &s, s.Side(), e)
		}
		value, _ := e.load()
		return value
	}
	fresh, learned := simulate(1), simulate(300)
	w.tree.rootPly = 1000
	w.tree.compact(func() bool { return false })
	if w.tree.records.Load() != 0 || fresh == learned {
		t.Fatalf("%d records left; %d, then %d", w.tree.records.Load(), fresh, learned)
	}
	if soon, later := simulate(50), simulate(600); soon != learned || later == learned {
		t.Errorf("it had learned %d, and says %d soon after and %d much later", learned, soon, later)
	}
}

func TestADecisionIsSolvedOnlyWithEveryTurn(t *testing.T) {
	s, searcher := position(t, movegen.Dice, "7k/8/8/8/8/8/8/KQ6 w - - 99 80", "roll:5"), configured(t, true, 1)
	w, turns := searcher.prepare(&s, Limits{Depth: MaxDepth}, budget{}, monteCarlo), len(s.AppendSteps(nil))
	var a chanceEdge
	for solved := false; !solved; _, solved = a.load() {
		w.followChanceEdge(&w.top, &s, s.Side(), &a)
	}
	if d := w.tree.find(decisionKey(&s)); len(d.turnEdges()) != turns {
		t.Errorf("solved with %d of %d turns", len(d.turnEdges()), turns)
	}
}
