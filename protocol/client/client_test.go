package client

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Engines that fail are tested through tuning/match and protocol/web.

func TestGoCommand(t *testing.T) {
	limits := Limits{Nodes: 7, Clock: &search.Clock{
		Remaining: 1500 * time.Microsecond, Increment: 20 * time.Millisecond, TurnsToGo: 3, Opponent: &search.Clock{Remaining: time.Second},
	}}
	if got, want := goCommand(&limits, movegen.Black), "go wtime 1000 btime 1 winc 0 binc 20 movestogo 3 nodes 7"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestInfoLines(t *testing.T) {
	for line, want := range map[string]string{
		"depth 3 score cp 400 ev 0.25 nodes 9 pv a2a4,a1a3 roll:12": `1 "" true 0.250 3 [a2a4 a1a3 roll:12]`,
		"depth 2 score cp 400":                            `1 "" true 0.909 2 []`,
		"depth 2 score mate -3":                           `1 "" true 0.000 2 []`,
		"depth 4 multipv 2 score cp 0 ev 0.5":             `2 "" true 0.500 4 []`,
		"string roll 1 prob 0.5 ev 0.7 line e2e4":         `0 "1" true 0.700 0 [e2e4]`,
		"score cp 9 pv e2e4 string ev 0.6 line e2e4 d2d4": `1 "" true 0.600 0 [e2e4 d2d4]`,
		"string depth 3 ev 0.1":                           `1 "" false 0.000 0 []`,
	} {
		i := readInfo(strings.Fields("info " + line))
		if got := fmt.Sprintf("%d %q %t %.3f %d %v", i.rank, i.roll, i.hasScore, i.score, i.depth, i.steps); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func FuzzInfoLines(f *testing.F) {
	f.Add("depth 1e99 score cp -Inf ev NaN multipv 1 pv")
	f.Add("depth 2 multipv 1 ev 0.5 pv e2e4 g1f3 roll:12 e2e4")
	f.Fuzz(func(t *testing.T, line string) {
		i := readInfo(strings.Fields("info " + line))
		if !(i.score >= 0 && i.score <= 1) || i.depth < 0 {
			t.Fatalf("%q gave %+v", line, i)
		}
		r := reading{state: movegen.Start(movegen.Bad2), rolls: map[movegen.Step]search.Line{}}
		if _, err := r.state.PlayToken("roll:12"); err != nil {
			t.Fatal(err)
		}
		if r.take(i, 2) {
			if _, err := wholeChoice(r.state, r.Lines[0].Turn.String()); err != nil {
				t.Fatalf("%q: %v", line, err)
			}
		}
	})
}
