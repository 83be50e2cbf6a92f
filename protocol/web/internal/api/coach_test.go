package api

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/search"
)

func TestTheCoachRefusesWhatItCannotUse(t *testing.T) {
	type object = map[string]any
	rolled := object{"variant": "bad2", "steps": []string{"roll:11"}}
	record := func(base string, turn object) object {
		return object{"records": []object{{"base": base, "sides": []object{{"turns": []object{turn}}}}}}
	}
	for _, c := range []struct {
		route   string
		request object
		want    string
	}{
		{"judge", object{"game": object{"variant": "dice"}, "turn": "e2e4", "movetime": 10}, "a roll is due"},
		{"judge", object{"game": rolled, "turn": "e2e4", "movetime": 10}, "only a part of a turn"},
		{"judge", object{"game": rolled, "turn": "e2e4,d2d4", "answer": "g1f3", "movetime": 10}, "g1f3"},
		{"judge", object{"game": rolled, "turn": "e2e4,d2d4", "movetime": 0}, "movetime must be"},
		{"summary", record("dice", object{"decisions": 0, "cost": 0.5}), "game 1 is damaged"},
		{"summary", record("dice", object{"decisions": 1, "cost": -1}), "game 1 is damaged"},
		{"summary", record("go", object{"decisions": 1}), "game 1 is damaged"},
		{"puzzles", object{"variant": "go"}, `"go"`},
	} {
		_, err := try[any](c.route, c.request)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %v: %v, want %q", c.route, c.request, err, c.want)
		}
	}
}

func TestTheCoachSearchesByNodesAlone(t *testing.T) {
	for route, body := range map[string]string{
		"judge":   `{"game": {"variant": "dice", "steps": ["roll:1"]}, "turn": "a2a3"}`,
		"puzzles": `{"variant": "k = { base = \"dice\", castling = \"none\" }"}`,
	} {
		ctx, cancel := context.WithCancel(t.Context())
		e := newSpy(t)
		byNodes := func(l search.Limits) bool { return l.Nodes > 0 }
		e.searched = func() {
			if slices.ContainsFunc(e.limits, byNodes) {
				cancel()
			}
		}
		_, _ = e.service(t).Call(ctx, route, []byte(body), func(any) {}) // it is stopped once it has shown its limits
		cancel()
		if i := slices.IndexFunc(e.limits, byNodes); i < 0 || e.limits[i].MoveTime != 0 || !e.limits[i].Fresh {
			t.Errorf("%s searches with %+v", route, e.limits)
		}
	}
}
