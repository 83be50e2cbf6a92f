package api

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/alea-chess/alea/search/cube"
)

func TestTheCube(t *testing.T) {
	request := func(steps string, owner cube.Owner) cubeRequest {
		return cubeRequest{timedRequest: timedRequest{game("dice", "4k3/8/5N2/8/8/8/4R3/K7 w - - 99 80", steps), new(1000.0)}, Owner: owner}
	}
	if d := ask[cube.Decision](t, "cube", request("", cube.Own)); d.Action != cube.DoublePass || !d.Exact {
		t.Errorf("%+v", d)
	}
	for want, r := range map[string]cubeRequest{"before the roll": request("roll:2", cube.Own), "centre, own or opponent": request("", "mine")} {
		if _, err := try[cube.Decision]("cube", r); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestTheCubeIsLimitedByNodes(t *testing.T) {
	r := cubeRequest{timedRequest: timedRequest{gameRequest: game("dice", "", "")}, Owner: cube.Own}
	if _, err := try[cube.Decision]("cube", r); err == nil || !strings.Contains(err.Error(), "unless nodes") {
		t.Errorf("without a limit: %v", err)
	}
	r.Nodes = 5000
	if d := ask[cube.Decision](t, "cube", r); d.Depth < 2 || d.Nodes > 2*r.Nodes || d != ask[cube.Decision](t, "cube", r) {
		t.Errorf("%+v", d)
	}
}

func TestAStudyIsLimitedByGames(t *testing.T) {
	r := ask[studyReport](t, "study", studyRequest{Variants: []string{"dice", "classic"}, Time: 600_000, Games: 3})
	if r.Done != 1 || r.Results[0].Games != 3 || r.Results[1].Games != 3 {
		t.Errorf("%+v", r.Results)
	}
}

func TestAStudyComparesGamesOfOneID(t *testing.T) {
	r := ask[studyReport](t, "study", studyRequest{Variants: []string{"dice", houseSpecs[0], houseSpecs[1]}, Time: 1, Seed: 3})
	if r.Done != 1 || len(r.Results) != 3 || r.Results[2].BorrowedWeights != "bad3" || r.Results[1].Games < 1 || r.Results[0].Seed != 3 ||
		!strings.Contains(r.Fragment, " (2)</th>") || !strings.Contains(r.Page, r.Fragment) {
		t.Errorf("%+v", r)
	}
	for _, bad := range []studyRequest{{Time: 1}, {Variants: []string{"dice"}}, {Variants: []string{"go"}, Time: 1}, {Variants: []string{"dice"}, Time: 1e9}} {
		if _, err := try[studyReport]("study", bad); err == nil {
			t.Errorf("%+v was taken", bad)
		}
	}
}

func TestAStudyEndsWithItsRequestAndGivesBackItsSlot(t *testing.T) {
	service := shared()
	for range mostOfAKind + 1 {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := service.Call(ctx, "study", []byte(`{"variants": ["dice"], "time": 600000}`), func(any) { cancel() })
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
}
