package search

import (
	"context"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
)

func TestWhichSearchAutoUses(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	const short = 20 * time.Millisecond
	for _, c := range []struct {
		variant movegen.Variant
		limits  Limits
		threads int
		mcts    bool
	}{
		{movegen.Bad2, Limits{MoveTime: short}, 1, true},
		{movegen.Bad3, Limits{Clock: &Clock{Remaining: time.Second}}, 1, true},
		{movegen.Superperm, Limits{MoveTime: short}, 1, true},
		{movegen.Paranormal, Limits{MoveTime: short}, 1, true},
		{movegen.Bad2, Limits{MoveTime: short}, 2, false},
		{movegen.Bad2, Limits{MoveTime: short, Depth: 2}, 1, false},
		{movegen.Bad2, Limits{MoveTime: short, MultiPV: 2}, 1, false},
		{movegen.Bad2, Limits{MoveTime: short, Only: []movegen.Turn{nil}}, 1, false},
		{movegen.Bad2, Limits{}, 1, false},
		{movegen.Bad2, Limits{MoveTime: time.Hour}, 1, false}, // which allows rollouts
		{movegen.Bad2Retract, Limits{MoveTime: short}, 1, false},
		{movegen.Triple, Limits{MoveTime: short}, 1, false},
	} {
		s, searcher := movegen.Start(c.variant), configured(t, false, c.threads)
		s.Play(s.AppendSteps(nil)[0])
		searcher.UseAuto()
		searcher.Search(stopped, s, c.limits, nil)
		if (searcher.tree != nil) != c.mcts {
			t.Errorf("%+v", c)
		}
	}
}
