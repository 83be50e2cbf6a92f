package protocol

import (
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestWhichSearchIsUsed(t *testing.T) {
	for _, c := range []struct {
		search  string
		variant movegen.Variant
		limits  string
		mcts    bool
	}{
		{"auto", movegen.Bad2, "movetime 5", true},
		{"auto", movegen.Bad2, "wtime 5 btime 5", true},
		{"auto", movegen.Bad2, "movetime 5 depth 2", false},
		{"auto", movegen.Bad2, "movetime 5 searchmoves e2e4", false},
		{"auto", movegen.Bad2, "infinite", false},
		{"auto", movegen.Triple, "movetime 5", false},
		{"expectimax", movegen.Bad2, "movetime 5", false},
		{"mcts", movegen.Triple, "nodes 5", true},
	} {
		state, with := movegen.Start(c.variant), defaultSettings
		state.Play(state.AppendSteps(nil)[0])
		with.search = c.search
		request, _ := parseRequest(c.limits)
		if limits, err := request.limits(&state, with); err != nil || with.usesMCTS(&state, &limits) != c.mcts {
			t.Errorf("%+v: %v", c, err)
		}
	}
}
