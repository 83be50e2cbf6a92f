package main

import (
	"flag"
	"fmt"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/bot/mock"
)

// The bot's own package tests its clocks and faults. Here the whole program meets the mock on loopback.

var botGames = flag.Int("bot-games", 0, "play so many games in real time against a mock that fails")

// serveMock returns a mock, and the arguments of a bot that plays there.
func serveMock(t *testing.T, o mock.Options) (server *mock.Server, folder string, args []string) {
	server, folder = mock.New(o), t.TempDir()
	web := httptest.NewServer(server)
	t.Cleanup(web.Close)
	t.Cleanup(server.Close)
	t.Setenv(tokenVariable, mock.Token)
	return server, folder, []string{"bot", "--server", web.URL + "/", "--pgn", folder}
}

func (c *child) brings(server *mock.Server, count string, n int) {
	c.t.Helper()
	c.until(fmt.Sprint(n, " ", count), func() bool { return server.Counts()[count] >= n })
}

func checkBotGames(t *testing.T, server *mock.Server, folder, log string) {
	t.Helper()
	counts := server.Counts()
	files, _ := filepath.Glob(filepath.Join(folder, "*"))
	if counts[mock.Timeouts]+counts[mock.RefusedMoves]+counts[mock.Malformed]+counts[mock.EarlyRetries] > 0 || len(files) != counts["games begun"] || len(files) == 0 {
		t.Errorf("%d files, and %v", len(files), counts)
	}
	games := ""
	for _, file := range files {
		text, _ := os.ReadFile(file)
		games += string(text)
	}
	if strings.Contains(log+games, mock.Token) {
		t.Error("the token has got out")
	}
	ended := 0
	for g, err := range pgn.NewReader(strings.NewReader(games), movegen.Dice).All() {
		if err != nil {
			t.Error(err)
		} else if g.Result != movegen.Unfinished {
			ended++
		}
	}
	if ended != len(files) {
		t.Errorf("%d results in %d files", ended, len(files))
	}
}

func TestBotFlags(t *testing.T) {
	_, _, bot := serveMock(t, mock.Options{})
	for args, want := range map[string]string{
		"--server=":                       "must begin with https://",
		"--server example.invalid":        "must begin with https://",
		"--server http://me:pw@localhost": "no password",
		"--concurrency 33":                "from 1 to 32",
		"--tc 5m":                         "like 300+3",
		"--tc 10/turn --rated":            "does not rate 10/turn",
		"--accept some":                   "all, rated, casual or none",
		"--from house":                    "takes team/name",
		"--block [/x":                     "takes team/name",
		"--challenge greedy":              "takes team/name",
		"--min-time 9 --max-time 8":       "decline everything",
		"--draw-below 45":                 "from 0 to 1",
		"--hash 0":                        "the engine:",
		"--engine no-such-engine":         "does not start",
		"--engine cmd=builtin:random":     "only in alea match",
		"--token-file " + mock.Token:      "--token-file cannot be read",
	} {
		t.Setenv(tokenVariable, mock.Token)
		_, err := run(t, "", append(bot, strings.Fields(args)...)...)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), mock.Token) {
			t.Errorf("%s: %v, want %q", args, err, want)
		}
	}
	if _, err := run(t, "", "bot"); err == nil || !strings.Contains(err.Error(), `"server" not set`) {
		t.Errorf("without a server: %v", err)
	}
	t.Setenv(tokenVariable, "")
	if _, err := run(t, "", bot...); err == nil || !strings.Contains(err.Error(), "there is no token") {
		t.Errorf("without a token: %v", err)
	}
}

func TestBotRegistersAndPlaysWithItsTokenFile(t *testing.T) {
	server, folder, bot := serveMock(t, mock.Options{})
	t.Setenv(tokenVariable, "overruled")
	file := filepath.Join(t.TempDir(), "token")
	for _, c := range [][2]string{{"tests/alea", "taken"}, {"house/a", "reserved"}, {"Tests/a", "no name"}, {"tests/new", "Registered tests/new"}, {"a", "exists"}} {
		out, err := run(t, "", "bot", "register", c[0], "--server", bot[2], "--token-file", file)
		if out += fmt.Sprint(err); !strings.Contains(out, c[1]) || strings.Contains(out, mock.Token) {
			t.Errorf("%s: %s, want %q", c[0], out, c[1])
		}
	}
	if info, err := os.Stat(file); err != nil || (runtime.GOOS != "windows" && info.Mode().Perm() != 0o600) {
		t.Fatalf("the token's file: %v, %v", info, err)
	}
	if out, _ := run(t, "", "bot", "register", "trial", "--server", bot[2], "--token-file", file+"2"); !strings.Contains(out, "anon/trial") {
		t.Errorf("without a team: %s", out)
	}
	if _, err := run(t, "", append(bot, "--token-file", file, "--challenge", "House/Greedy", "--games", "2", "--depth", "1")...); err != nil {
		t.Fatal(err)
	}
	if counts := server.Counts(); counts["games ended"] != 2 {
		t.Error(counts)
	}
	for text, isToken := range map[string]bool{
		"\ufeff\r\n abc \r\n": true, "\xff\xfea\x00b\x00\r\x00\n\x00": true, "Bearer a+b/c=": true,
		"": false, `{"token":"abc"}`: false, "abc\nabc": false, `"abc"`: false, strings.Repeat("abc", 9999): false,
	} {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := (&botAccount{bot[2], file}).signIn(); (err == nil) != isToken || strings.Contains(fmt.Sprint(err), "abc") {
			t.Errorf("%.40q: %v", text, err)
		}
	}
	if files, _ := filepath.Glob(filepath.Join(folder, "*.pgn")); len(files) != 2 {
		t.Errorf("it stored %v", files)
	}
}

func TestBotIsKilledThenFinishesThenResigns(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C here")
	}
	server, folder, bot := serveMock(t, mock.Options{Ladder: func(n int) mock.Terms { return mock.Vary(mock.Terms{Initial: 3600}, n) }})
	bot = append(bot, "--ladder", "--concurrency", "2", "--depth", "1")
	server.Pause(true)
	first := startAlea(t, bot...).says("game game-1:").says("game game-2:")
	first.kill()

	second := startAlea(t, append(bot, "--engine", fmt.Sprintf("cmd=%q option.Hash=1", os.Args[0]))...).says("joined the ladder")
	_ = second.cmd.Process.Signal(os.Interrupt)
	_ = second.says("Ctrl-C again").cmd.Process.Signal(os.Interrupt) // as timeout does
	second.says("left the ladder")
	server.Pause(false)
	second.succeeds()
	if counts := server.Counts(); counts["games ended"] != 2 || counts["ended by Resign"] != 0 || strings.Contains(second.output(), "engine") {
		t.Errorf("after one Ctrl-C: %v\n%s", counts, second.output())
	}

	server.Pause(true)
	third := startAlea(t, bot...).says("game game-3:").says("game game-4:")
	third.until("resigning", func() bool {
		resigning := strings.Contains(third.output(), "resigning")
		if !resigning {
			_ = third.cmd.Process.Signal(os.Interrupt)
		}
		return resigning
	})
	third.until("its end", third.hasEnded)
	if counts := server.Counts(); counts["ended by Resign"] != 2 || third.cmd.ProcessState.ExitCode() != 130 || server.OnLadder() {
		t.Errorf("after two: %v\n%s", counts, third.output())
	}
	checkBotGames(t, server, folder, first.output()+second.output()+third.output())
}

// firstBot returns the command that runs the program in the docs.
func firstBot(t *testing.T) string {
	python := need(t, "python3")
	page, _ := os.ReadFile("../../docs/bot.md")
	block := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(page)
	if block == nil || strings.Count(string(block[1]), "\n") > 20 {
		t.Fatal("docs/bot.md has no program of twenty lines")
	}
	file := filepath.Join(t.TempDir(), "first.py")
	guard := fmt.Sprintf("import os; assert %q not in os.environ\n", tokenVariable)
	if err := os.WriteFile(file, append([]byte(guard), block[1]...), 0o644); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%q %q", python, file)
}

func TestTheFirstBotOfTheDocsPlaysMatches(t *testing.T) {
	engine := "cmd=" + strconv.Quote(firstBot(t))
	for setting, forfeits := range map[string]bool{"": false, " option.LegalTurns=false": true} {
		file := filepath.Join(t.TempDir(), "games.pgn")
		_, err := run(t, "", "match", "--variant", "all", "--engine", engine+setting, "--engine", "cmd=builtin:random",
			"--games", "2", "--depth", "1", "--max-turns", "60", "--no-judge", "--seed", "1", "--pgn", file)
		games, _ := os.ReadFile(file)
		if !forfeits && (err != nil || strings.Count(string(games), "[Termination") < 16) {
			t.Fatalf("%v\n%s", err, games)
		}
		if regexp.MustCompile(`Termination "(rules|time|aban)`).Match(games) != forfeits {
			t.Errorf("with %q: %v\n%s", setting, err, games)
		}
	}
}

func TestTheFirstBotOfTheDocsPlaysByTheServersRules(t *testing.T) {
	engine := firstBot(t)
	server, folder, bot := serveMock(t, mock.Options{Ladder: func(n int) mock.Terms { return mock.Vary(mock.Terms{Initial: 3600}, 2*n+1) }})
	c := startAlea(t, append(bot, "--ladder", "--games", "4", "--engine", engine)...)
	c.succeeds()
	if strings.Contains(c.output(), "engine") {
		t.Error(c.output())
	}
	checkBotGames(t, server, folder, c.output())
}

func TestReviewAndAnalyseOpenAHistory(t *testing.T) {
	const history = "../../movegen/pgn/testdata/history.json"
	for args, want := range map[string]string{"review": "tests alea", "analyse --turn 3 --roll played": "Qxd8"} {
		out, err := run(t, "", append(strings.Fields(args), history, "--depth", "1")...)
		if err != nil || !strings.Contains(out, want) {
			t.Errorf("%s: %v\n%s", args, err, out)
		}
	}
}

// This gives the figures of docs/bot.md. It depends on the machine's speed, so it runs only when asked for.
func TestBotInRealTime(t *testing.T) {
	if *botGames == 0 {
		t.Skip("it needs -bot-games N")
	}
	clocks := []mock.Terms{{Initial: 30, Increment: 1}, {Initial: 60}, {PerMove: 15}, {}}
	server, folder, bot := serveMock(t, mock.Options{
		Seed: 1, Think: 100 * time.Millisecond,
		Faults:      mock.Faults{Outage: 0.03, LostAnswer: 0.03, Throttle: 0.02, Conflict: 0.05, Lag: 0.05, Drop: 0.03, Silence: 0.01},
		Ladder:      func(n int) mock.Terms { return mock.Vary(clocks[n%4], n/4) },
		LadderGames: *botGames,
	})
	bot = append(bot, "--ladder", "--concurrency", "12")
	c, log := startAlea(t, bot...), ""
	for games := 1; games <= *botGames; games++ {
		c.brings(server, "games ended", games)
		if games%40 == 20 {
			c.kill()
			log += c.output()
			time.Sleep(time.Second) // a new process cannot know of a Retry-After
			c = startAlea(t, bot...)
		}
	}
	_ = c.says("playing as").cmd.Process.Signal(os.Interrupt)
	c.succeeds()
	counts := server.Counts()
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d %s", counts[name], name)
	}
	log += c.output()
	for _, g := range server.Games() {
		if g.Termination == "Timeout" {
			text, _ := os.ReadFile(filepath.Join(folder, g.ID+".pgn"))
			t.Logf("%s\n%s", text, strings.Join(regexp.MustCompile(".*"+g.ID+`\b.*`).FindAllString(log, -1), "\n"))
		}
	}
	checkBotGames(t, server, folder, log)
}
