package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alea-chess/alea/tuning/match"
)

const threePlayers = "match --engine cmd=builtin:greedy --engine cmd=builtin:random --engine cmd=builtin:random --no-judge --seed 1 "

func TestAReportRepeatsItsMatchAndLeavesItsFileAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	alea := func(command string) (string, error) { return run(t, "", strings.Fields(command)...) }
	read := func(name string) string {
		text, _ := os.ReadFile(name)
		return string(text)
	}
	const play = threePlayers + "--anchor random=1000 --pgn games.pgn --html page.html "
	_, _ = alea(play + "--games 2")
	played, err := alea(play + "--games 6 --resume")
	games := read("games.pgn")
	reported, _ := alea("match --report games.pgn --anchor random=1000 --html again.html")
	if err != nil || !strings.Contains(played, "Points against") || reported != played || read("page.html") != read("again.html") || !strings.Contains(read("page.html"), "18 games") {
		t.Fatalf("%v\n%s\n%s", err, played, reported)
	}
	var r struct {
		Engines    []map[string]any
		Crosstable [][]map[string]any
	}
	text, _ := alea("match --json --report games.pgn games.pgn --anchor greedy")
	if err := json.Unmarshal([]byte(text), &r); err != nil || r.Engines[0]["rating"] != 0.0 || r.Engines[1]["rating_error"].(float64) <= 0 || r.Crosstable[0][0] != nil || r.Crosstable[2][1]["games"] != 6.0 {
		t.Errorf("%v: %s", err, text)
	}
	if os.WriteFile("notes", []byte("mine"), 0o600) != nil || os.WriteFile("damaged", []byte(strings.Replace(games, "[%roll", "[%roll 9", 1)), 0o600) != nil {
		t.Fatal("cannot write")
	}
	for command, want := range map[string]string{
		"match --report games.pgn --html ./games.pgn --overwrite": "has another use", play + "--html games.pgn --overwrite --resume": "has another use",
		"match --report games.pgn --html page.html": "exists", play + "--resume --html notes": "exists",
		"match --report games.pgn --resume": "no use for --resume", "match --report": "needs the PGN files", "match games.pgn": "add --report",
		"match --report games.pgn --json --html -": "cannot both", "match --report damaged": "leaves out 2 of the games",
		"match --report games.pgn " + filepath.Join("no", "such") + " --html new.html": "such",
	} {
		if _, err := alea(command); err == nil || !strings.Contains(err.Error(), want) || read("games.pgn") != games || read("notes") != "mine" {
			t.Errorf("%s: %v, want %s", command, err, want)
		}
	}
	if _, err := os.Stat("new.html"); err == nil {
		t.Error("a report that failed has left a page")
	}
}

func TestATournamentOnWorkersHasTheSameResultAndPage(t *testing.T) {
	f := newFarm(t)
	f.worker()
	play := func(name string, more ...string) string {
		c := startAlea(t, append(append(strings.Fields(threePlayers), "--pgn", f.path(name), "--html", f.path(name+".html")), more...)...)
		c.succeeds()
		_, result, _ := strings.Cut(c.output(), "#  Engine")
		return result
	}
	play("there", "--games", "2", "--nats", f.url)
	there, here := play("there", "--games", "6", "--nats", f.url, "--resume"), play("here", "--games", "6")
	if here == "" || here != there || !bytes.Equal(f.read("here.html"), f.read("there.html")) {
		t.Errorf("here:%s\nthere:%s", here, there)
	}
}

func TestLiveStandingsGiveWayToNotesAndToTheResult(t *testing.T) {
	out := &child{t: t, cmd: new(exec.Cmd)}
	live := &liveMatch{screen: &screen{out: out, terminal: os.Stdin}}
	live.update(match.Result{Planned: 8})
	const erased = "\r\x1b[1A \x1b[J\r"
	out.until("the standings", func() bool { return strings.Contains(out.output(), "0 of 8 games\n") })
	live.note("a note")
	out.until("them below the note", func() bool { return strings.Contains(out.output(), erased+"a note\n\x1b[?7l0 of 8 games\n") })
	live.finish(nil)
	live.redraw()
	if !strings.HasSuffix(out.output(), erased) {
		t.Errorf("%q", out.output())
	}
}
