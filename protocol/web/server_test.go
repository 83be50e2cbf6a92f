package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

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
		{"view", `{"game": {"variant": "dice", "steps": [` + strings.Repeat(`"",`, 10_000) + `""]}}`, "400 a game may have 10000 steps"},
		{"view", strings.Repeat(" ", maxRequestBytes+1), "413 a request may have 4 MiB"},
		{"roll", `{` + knightToMove + `}`, "400 an action is due"},
		{"read", `{` + knightToMove + `, "text": "e4"}`, "the roll 2 moves a knight"},
		{"choose", `{` + knightToMove + `}`, "400 movetime must be from 1 to 60000"},
		{"choose", `{` + knightToMove + `, "movetime": 1, "level": 21}`, "400 level must be"},
		{"choose", `{` + knightToMove + `, "movetime": 1, "clock": {"increment": 1000}}`, "400 clock.left must hold two times"},
		{"choose", `{` + knightToMove + `, "movetime": 1, "clock": {"left": [60000]}}`, "400 clock.left must hold two times"},
		{"analyse", `{` + knightToMove + `, "movetime": 1e300}`, "400 movetime must be"},
		{"import", strings.Repeat(" ", maxLibraryBytes+1), "413 a request may have 64 MiB"},
		{"rules", `{"variant": "x = { base = \"dice\", dice = 9 }"}`, "400 house rules: "},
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
			_, text := s.post("choose", fmt.Sprintf(`{"game": {"variant": "%v", "steps": ["%v"]}, "movetime": 20, "level": %d}`, v, roll, 2*i))
			var answer struct{ Steps []string }
			_ = json.Unmarshal([]byte(text), &answer)
			if _, whole, err := state.ParseTurn(strings.Join(answer.Steps, ",")); err != nil || !whole {
				t.Errorf("%v: %s, %v", v, text, err)
			}
		})
	}
	tabs.Wait()
	if s.heard("uci\n") > 2 {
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

func TestAnEngineThatFailsIsToldFromABadRequest(t *testing.T) {
	s := startSite(t, 1)
	s.touch("always-die")
	if _, text := s.post("analyse", `{`+knightToMove+`, "movetime": 1}`); !strings.Contains(text, `"unavailable":true`) {
		t.Error(text)
	}
	if _, text := s.post("analyse", `{`+knightToMove+`}`); strings.Contains(text, "unavailable") {
		t.Error(text)
	}
}

func TestAClientThatStallsIsDropped(t *testing.T) {
	t.Parallel()
	s := startImpatientSite(t, 1, 300*time.Millisecond)
	const host, body = " HTTP/1.1\r\nHost: localhost\r\n", "Content-Length: 100\r\n\r\n"
	for name, sent := range map[string]string{
		"nothing":            "",
		"half a header":      "GET /" + host,
		"the page":           "GET /" + host + body,
		"a script":           "GET /main.js" + host + body,
		"a missing file":     "GET /missing" + host + body,
		"a head":             "HEAD /" + host + body,
		"chunks":             "GET /" + host + "Transfer-Encoding: chunked\r\n\r\n5\r\nab",
		"a wrong method":     "PUT /" + host + body,
		"options":            "OPTIONS *" + host + body,
		"a refused origin":   "POST /api/about" + host + "Origin: null\r\n" + body,
		"half a request":     "POST /api/about" + host + body + "{",
		"an idle connection": "GET /" + host + "\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			connection := s.dial(sent)
			if _, err := io.Copy(io.Discard, connection); errors.Is(err, os.ErrDeadlineExceeded) {
				t.Error("the connection stays open")
			}
		})
	}
}

func TestAClientThatReadsNothingIsDropped(t *testing.T) {
	t.Parallel()
	connection := startImpatientSite(t, 1, 300*time.Millisecond).dial("")
	requests := []byte(strings.Repeat("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", 1000))
	var err error
	for err == nil {
		_, err = connection.Write(requests)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Error("the connection stays open")
	}
}

func TestASearchMayOutlastTheTransferTime(t *testing.T) {
	t.Parallel()
	s, began := startImpatientSite(t, 1, 3*slowStart/2), time.Now()
	s.touch("slow")
	// Before a roll there are two searches, so one message comes within the transfer time and the last after it.
	status, text := s.post("analyse", `{"game": {"variant": "dice"}, "depth": 2}`)
	var last struct{ Depth int }
	if err := json.Unmarshal([]byte(text), &last); err != nil || status != http.StatusOK || last.Depth != 2 || time.Since(began) < 2*slowStart {
		t.Errorf("%d %s", status, text)
	}
}

func TestManyHouseGamesAreServedAtOnce(t *testing.T) {
	s := startLocalSite(t)
	var tabs sync.WaitGroup
	for i := range 300 {
		tabs.Go(func() {
			// The digits of i give each game other faces, and the first face one kind of two.
			face := func(digit int) string { return "PNBRQK"[digit%6:][:1] }
			rules := fmt.Sprintf(`house = { base = "dice", faces = [%q, %q, %q, %q, "", ""] }`, face(i%2), face(i/2), face(i/12), face(i/72))
			status, text := s.post("choose", fmt.Sprintf(`{"game": {"variant": %q, "steps": ["roll:1"]}, "depth": 1}`, rules))
			var answer struct{ Steps []string }
			if json.Unmarshal([]byte(text), &answer) != nil || status != http.StatusOK || answer.Steps[0][1] != "21"[i%2] {
				t.Errorf("%s: %d %s", rules, status, text)
			}
		})
	}
	tabs.Wait()
}

// Each rule set has the same id, and lets one kind move, which differs from that of the one before.
func TestHouseRulesNeitherRunOutNorGetConfused(t *testing.T) {
	s := startSite(t, 1)
	for i := range 300 {
		kind := "PN"[i%2 : i%2+1]
		rules := fmt.Sprintf(`house = { base = "dice", name = "Table %d", faces = [%q, "", "", "", "", ""] }`, i, kind)
		game := map[string]any{"variant": rules, "steps": []string{"roll:1"}}
		var answer struct{ Steps []string }
		s.call("choose", map[string]any{"game": game, "movetime": 1, "level": 20}, &answer)
		if fromRank := answer.Steps[0][1]; fromRank != "21"[i%2] {
			t.Fatalf("%s: the engine played %v", rules, answer.Steps)
		}
	}
	if started := s.heard("quit"); started != 0 {
		t.Errorf("the engine was replaced %d times", started)
	}
}
