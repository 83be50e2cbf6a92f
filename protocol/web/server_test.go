package web

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-chess/alea/movegen"
)

const knightToMove = `"game": {"variant": "dice", "steps": ["roll:2"]}`

func TestOnlyItsOwnPageIsServed(t *testing.T) {
	s := startSite(t, 1)
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"localhost:8080", "http://localhost:8080", 200},
		{"[::1]:8080", "", 200},
		{"Chess.test", "https://chess.test", 200},
		{"other.test", "", 403},
		{"localhost.other.test", "", 403},
		{"192.0.2.1", "", 403},
		{"localhost:8080", "http://other.test", 403},
		{"localhost:8080", "http://localhost:8081", 403},
		{"localhost:8080", "null", 403},
	} {
		request := s.request(t.Context(), "about", "{}")
		if request.Host = c.host; c.origin != "" {
			request.Header.Set("Origin", c.origin)
		}
		if status, text := send(request); status != c.want {
			t.Errorf("%+v: %d %s", c, status, text)
		}
	}
}

func TestBadRequests(t *testing.T) {
	s := startSite(t, 1)
	for _, c := range []struct{ route, body, want string }{
		{"view", `{"game": `, "400 the request is no JSON"},
		{"view", `{"game": {"variant": "go"}}`, "400 unknown variant"},
		{"view", `{"game": {"variant": "dice", "fen": "8/8"}}`, "400 FEN"},
		{"view", `{"game": {"variant": "dice", "steps": ["roll:2", "e2e4"]}}`, "400 step 2: "},
		{"view", `{"game": {"variant": "dice", "steps": ["roll:2\nquit"]}}`, "400 step 1: "},
		{"view", `{` + knightToMove + `, "at": 2}`, "400 the game has no step 2"},
		{"view", `{"game": {"variant": "dice", "steps": [` + strings.Repeat(`"",`, maxSteps) + `""]}}`, "400 a game may have 10000 steps"},
		{"view", strings.Repeat(" ", maxRequestBytes+1), "413 a request may have 4 MiB"},
		{"roll", `{` + knightToMove + `}`, "400 an action is due"},
		{"read", `{` + knightToMove + `, "text": "e4"}`, "the roll 2 moves a knight"},
		{"choose", `{` + knightToMove + `}`, "400 movetime must be from 1 to 60000"},
		{"choose", `{` + knightToMove + `, "movetime": 1, "level": 21}`, "400 level must be"},
		{"analyse", `{` + knightToMove + `, "movetime": 1e300}`, "400 movetime must be"},
		{"load", `{"variant": "dice"}`, "400 there is no game"},
	} {
		status, text := s.post(c.route, c.body)
		if got := fmt.Sprint(status, " ", strings.TrimPrefix(text, `{"error":"`)); !strings.Contains(got, c.want) {
			t.Errorf("%s %.80s: %s, want %s", c.route, c.body, got, c.want)
		}
	}
	if s.heard("go") != 0 {
		t.Error("a bad request reached the engine")
	}
}

func TestAClosedTabStopsItsSearch(t *testing.T) {
	s := startSite(t, 1)
	ctx, closeTab := context.WithCancel(t.Context())
	go send(s.request(ctx, "analyse", `{`+knightToMove+`, "movetime": 60000}`))
	s.awaitCommand("go")
	closeTab()
	s.awaitCommand("stop")
	if status, text := s.post("choose", `{`+knightToMove+`, "movetime": 1}`); status != http.StatusOK || s.heard("uci\n") != 1 {
		t.Errorf("%d %s, with %d engines started", status, text, s.heard("uci\n"))
	}
}

func TestTabsShareALimitedNumberOfEngines(t *testing.T) {
	s := startSite(t, 2)
	var tabs sync.WaitGroup
	for i, v := range movegen.Variants() {
		tabs.Go(func() {
			state := movegen.Start(v)
			roll := state.AppendSteps(nil)[0]
			state.Play(roll)
			_, text := s.post("choose", fmt.Sprintf(`{"game": {"variant": "%v", "steps": ["%v"]}, "movetime": 20, "level": %d}`, v, roll, 3*i))
			var answer struct{ Steps []string }
			_ = json.Unmarshal([]byte(text), &answer)
			if _, whole, err := state.ParseTurn(strings.Join(answer.Steps, ",")); err != nil || !whole {
				t.Errorf("%v: %s, %v", v, text, err)
			}
		})
	}
	if tabs.Wait(); s.heard("uci\n") > 2 {
		t.Errorf("%d engines were started", s.heard("uci\n"))
	}
}

func TestAnEngineThatDiesIsRestarted(t *testing.T) {
	s := startSite(t, 1)
	s.touch("die")
	if status, text := s.post("choose", `{`+knightToMove+`, "movetime": 1}`); status != http.StatusOK || s.heard("uci\n") != 2 {
		t.Errorf("%d %s", status, text)
	}
	s.touch("always-die")
	if status, text := s.post("choose", `{`+knightToMove+`, "movetime": 1}`); status != http.StatusServiceUnavailable || !strings.Contains(text, "also after a restart") {
		t.Errorf("%d %s", status, text)
	}
}

func TestViewsAndFilesOfRandomGames(t *testing.T) {
	s := startSite(t, 1)
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.SampledFrom(movegen.Variants()).Draw(t, "variant")
		rng, state := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), movegen.Start(v)
		game := record{Variant: v.String(), Tags: [][2]string{{"White", `a "b" \ ]`}}, Steps: []string{}}
		for n := rapid.IntRange(1, 200).Draw(t, "steps"); n > 0 && state.Phase() != movegen.Over; n-- {
			st := state.RandomStep(rng)
			state.Play(st)
			game.Steps = append(game.Steps, st.String())
		}
		var shown view
		s.call("view", viewRequest{gameRequest{game}, len(game.Steps)}, &shown)
		var offered, legal []string
		for _, a := range shown.Actions {
			offered = append(offered, a.Token)
		}
		if state.Phase() == movegen.Acting {
			legal = tokens(state.AppendSteps(nil))
		}
		if !slices.Equal(slices.Compact(offered), legal) {
			t.Fatalf("offered %v, legal %v", offered, legal)
		}
		unspent := slices.DeleteFunc(shown.Frames[len(game.Steps)].Dice, func(d die) bool { return d.State == spent })
		if count, _ := v.Dice(); count > 1 && state.Phase() == movegen.Acting && len(unspent) != len(state.Hand()) {
			t.Fatalf("the dice %v are shown for %v", unspent, state.Hand())
		}

		var saved struct{ PGN string }
		var file struct{ Games []loaded }
		s.call("save", gameRequest{game}, &saved)
		s.call("load", loadRequest{"dice", []byte(saved.PGN)}, &file)
		if g := file.Games[0].Game; g == nil || !slices.Equal(g.Steps, game.Steps) || g.Variant != game.Variant || !slices.Contains(g.Tags, game.Tags[0]) {
			t.Fatalf("%s came back as %+v %s", saved.PGN, g, file.Games[0].Error)
		}
	})
}

func FuzzRequests(f *testing.F) {
	f.Add([]byte(`{"game": {"variant": "superperm", "steps": ["roll:5", "e2e4"], "tags": [["a", "b"]], "comments": {"1": "}"}}, "at": 2, "text": "c"}`))
	f.Add([]byte(`{"variant": "dice", "file": "MS4gTmYzIGU1"}`))
	f.Fuzz(func(t *testing.T, body []byte) {
		s, ctx := new(server), t.Context()
		var (
			viewing viewRequest
			reading readRequest
			loading loadRequest
		)
		if json.Unmarshal(body, &loading) == nil {
			_, _ = s.load(ctx, &loading, nil)
		}
		if json.Unmarshal(body, &reading) == nil {
			_, _ = s.read(ctx, &reading, nil)
		}
		if json.NewDecoder(bytes.NewReader(body)).Decode(&viewing) != nil {
			return
		}
		_, viewErr := s.view(ctx, &viewing, nil)
		if _, err := s.save(ctx, &viewing.gameRequest, nil); err != nil && viewErr == nil {
			t.Errorf("a game that can be shown cannot be saved: %v", err)
		}
	})
}
