package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-chess/alea/protocol"
)

func TestAMatchSaysWhenEveryPairIsOneGame(t *testing.T) {
	out, err := run(t, "", strings.Fields("match --each cmd=builtin:greedy --engine name=a --engine name=b --games 4 --no-judge")...)
	if err != nil || !strings.Contains(out, "every pair of a were the same game") {
		t.Errorf("%s%v", out, err)
	}
	t.Setenv(protocol.TuningVariable, "")
	startAlea(t, "spsa", "--engine", ownEngine+" option.Hash=1", "--param", "Exploration", "--depth", "1", "--games", "2", "--max-turns", "4", "--iterations", "1").says("cannot be tuned").succeeds()
}

func TestAMatchLogsTheDialogue(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log")
	args := []string{"match", "--engine", ownEngine, "--engine", "cmd=builtin:random", "--games", "2", "--depth", "1", "--max-turns", "2", "--log", path}
	if _, err := run(t, "", append(args, "--pgn", path)...); err == nil || !strings.Contains(err.Error(), "has another use") {
		t.Errorf("with the games in the same file: %v", err)
	}
	_, err := run(t, "", args...)
	log, _ := os.ReadFile(path)
	for _, line := range []string{"> uci", "< uciok", "# game 1.2, as black", "> go depth 1", `< bestmove \w+`, "# game 1.1 ends 1/2-1/2: the limit of 2 turns", "> quit"} {
		if !regexp.MustCompile(`(?m)^[\d:.]{15} new\(\d+\) ` + line + "$").Match(log) {
			t.Fatalf("%v; no %s in\n%s", err, line, log)
		}
	}
}

func TestStoredMatchesResumeWithTheirOwnGames(t *testing.T) {
	for sample, c := range map[string]struct{ flags, want string }{
		"v1-all.pgn":   {"--variant all", "28 games"},
		"v1-eight.pgn": {"--variant all", "32 games"},
		"v1-house.pgn": {"--variant classic-reckless,double", "8 games"},
	} {
		text, err := os.ReadFile("../../tuning/match/testdata/" + sample)
		path := filepath.Join(t.TempDir(), sample)
		if err != nil || os.WriteFile(path, text, 0o600) != nil {
			t.Fatal(err)
		}
		startAlea(t, append(strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --games 4 --max-turns 4 --resume "+c.flags), "--pgn", path)...).
			says("greedy against random: " + c.want).succeeds()
	}
}

func TestSPSATunesInAHouseGame(t *testing.T) {
	startAlea(t, "spsa", "--rules", "../../movegen/testdata/house-rules.toml", "--variant", "bad3-loaded", "--engine", ownEngine+" option.Search=mcts option.Hash=1",
		"--param", "Exploration", "--nodes", "300", "--games", "2", "--iterations", "1").says("--param 'Exploration=").succeeds()
}

// The judge takes the players for equals, so what it calls bad luck costs this winner nothing.
func TestALopsidedMatchScoresNoMoreThanAllThePoints(t *testing.T) {
	c := startAlea(t, append(strings.Fields("match --variant triple --depth 1 --seed 5 --games 10 --engine"), ownEngine, "--engine", "cmd=builtin:random")...)
	c.succeeds()
	percents := regexp.MustCompile(`Without luck: +score +(\S+)% \((\S+)% to (\S+)%\)`).FindStringSubmatch(c.output())
	if percents == nil {
		t.Fatal(c.output())
	}
	for _, text := range percents[1:] {
		if percent, err := strconv.ParseFloat(text, 64); err != nil || percent < 0 || percent > 100 {
			t.Error(percents[0])
		}
	}
}
