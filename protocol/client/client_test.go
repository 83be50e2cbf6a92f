package client

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// Engines that run, and engines that fail, are tested through tuning/match.

func TestGoCommand(t *testing.T) {
	limits := Limits{Nodes: 7, Clocks: &[2]Clock{{time.Second, 0}, {1500 * time.Microsecond, 20 * time.Millisecond}}, TurnsToGo: 3}
	if got, want := limits.command(), "go wtime 1000 btime 1 winc 0 binc 20 movestogo 3 nodes 7"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

func TestInfoLines(t *testing.T) {
	for line, want := range map[string]string{
		"depth 3 score cp 400 ev 0.25 nodes 9 pv e2e4": "true 0.250 3",
		"depth 2 score cp 400":                         "true 0.909 2",
		"depth 2 score mate -3":                        "true 0.000 2",
		"depth 4 multipv 2 score cp 0 ev 0.5":          "false 0.000 0",
		"string roll 1 prob 0.5 ev 0.7":                "false 0.000 0",
	} {
		var a Answer
		a.readInfo(strings.Fields(line))
		if got := fmt.Sprintf("%t %.3f %d", a.HasScore, a.Score, a.Depth); got != want {
			t.Errorf("%s: %s, want %s", line, got, want)
		}
	}
}

func FuzzInfoLines(f *testing.F) {
	f.Add("depth 1e99 score cp -Inf ev NaN multipv 1 pv")
	f.Fuzz(func(t *testing.T, line string) {
		var a Answer
		if a.readInfo(strings.Fields(line)); !(a.Score >= 0 && a.Score <= 1) || a.Depth < 0 {
			t.Fatalf("%q gave %+v", line, a)
		}
	})
}
