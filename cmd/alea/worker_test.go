package main

import (
	"bytes"
	"context"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/tuning/cluster"
	"github.com/alea-chess/alea/tuning/match"
	"github.com/alea-chess/alea/tuning/selfplay"
)

// farm is a real NATS server, with a folder for what is played on it.
type farm struct {
	t                    *testing.T
	address, url, folder string
	server               *child
}

func newFarm(t *testing.T) *farm {
	t.Parallel()
	f := &farm{t: t, address: freeAddress(t), folder: t.TempDir()}
	f.url = "nats://" + f.address
	f.startServer("store")
	return f
}

func (f *farm) path(name string) string { return filepath.Join(f.folder, name) }

func (f *farm) read(name string) []byte {
	data, _ := os.ReadFile(f.path(name))
	return data
}

func (f *farm) write(name string, data []byte) string {
	if err := os.WriteFile(f.path(name), data, 0o600); err != nil {
		f.t.Fatal(err)
	}
	return f.path(name)
}

func (f *farm) startServer(store string, args ...string) {
	host, port, _ := net.SplitHostPort(f.address)
	f.server = start(f.t, need(f.t, "nats-server"), append([]string{"-js", "-a", host, "-p", port, "-sd", f.path(store)}, args...)...).says("Server is ready")
}

func (f *farm) worker(args ...string) *child {
	return startAlea(f.t, append([]string{"worker", "--nats", f.url}, args...)...).says("waiting for jobs")
}

func (f *farm) streams() (names []string) {
	nc, err := nats.Connect(f.url)
	if err != nil {
		f.t.Fatal(err)
	}
	defer nc.Close()
	js, _ := jetstream.New(nc)
	for name := range js.StreamNames(f.t.Context()).Name() {
		names = append(names, name)
	}
	return names
}

// Both sides of a job compare bench counts, and that of this game takes a tenth of the time of the default game's.
const quickBench = "--variant=classic"

var ownEngine = "name=new cmd='" + os.Args[0] + "'"

// games returns those in a file, without what may differ from run to run.
func (f *farm) games(name string) (games []string) {
	for g, err := range pgn.NewReader(bytes.NewReader(f.read(name)), movegen.Dice).All() {
		if err != nil {
			f.t.Fatal(err)
		}
		g.Tags = slices.DeleteFunc(g.Tags, func(tag pgn.Tag) bool { return tag.Name == "Date" || tag.Name == "MatchGames" })
		for i := range g.Entries {
			g.Entries[i].Time = 0
		}
		games = append(games, g.String())
	}
	return games
}

func (f *farm) sameGames(a, b string) {
	f.t.Helper()
	x, y := f.games(a), f.games(b)
	if len(x) == 0 || len(x) != len(y) {
		f.t.Fatalf("%s has %d games, and %s has %d", a, len(x), b, len(y))
	}
	for i := range x {
		if x[i] != y[i] {
			f.t.Fatalf("game %d differs:\n%s%s", i+1, x[i], y[i])
		}
	}
}

func TestAMatchOnWorkersOutlastsEveryKill(t *testing.T) {
	f := newFarm(t)
	openings := f.write("openings.txt", []byte("classic: e4 e5\nbad3: r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 3 9\nbad3; roll:126 reroll:sixes\n"))
	args := []string{"match", "--engine", ownEngine + " option.Hash=1", "--engine", "cmd=builtin:greedy", "--variant", "classic,bad3", "--openings", openings,
		"--nodes", "2000", "--max-turns", "20", "--seed", "5", "--pgn"}
	remote := append(slices.Clone(args), f.path("there.pgn"), "--nats", f.url, "--resume", "--games")
	coordinator := startAlea(t, append(remote, "100000")...).says("no worker takes this job")
	count := func() int { return bytes.Count(f.read("there.pgn"), []byte("[Event ")) }
	goesOn := func() {
		t.Helper()
		before := count()
		coordinator.until("more games", func() bool { return count() >= before+4 })
	}

	first := f.worker("--engine", ownEngine)
	goesOn()
	f.worker("--engine", ownEngine).says("accepted")
	goesOn()
	first.kill()
	// Results count in order, so the match gets this far only with the lost batch.
	for range 3 {
		goesOn()
	}
	coordinator.kill()
	coordinator = startAlea(t, append(remote, "100000")...)
	goesOn()
	f.server.kill()
	f.startServer("store")
	goesOn()
	f.server.kill()
	f.startServer("empty store")
	goesOn()
	coordinator.kill()

	games := fmt.Sprint(count()/2 + 4) // in each variant
	startAlea(t, append(remote, games)...).succeeds()
	startAlea(t, append(args, f.path("here.pgn"), "--games", games)...).succeeds()
	f.sameGames("here.pgn", "there.pgn")
	if left := f.streams(); len(left) > 0 {
		t.Errorf("%v stay on the server", left)
	}
}

func TestAnSPRTOnWorkersEndsAsOnOneMachine(t *testing.T) {
	f := newFarm(t)
	f.worker()
	f.worker("--concurrency", "2")
	args := strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --sprt 0,20 --seed 1 --no-judge --pgn")
	startAlea(t, append(args, f.path("here.pgn"))...).succeeds()
	startAlea(t, append(args, f.path("there.pgn"), "--nats", f.url)...).succeeds()
	f.sameGames("here.pgn", "there.pgn")
	if left := f.streams(); len(left) > 0 {
		t.Errorf("%v stay on the server", left)
	}
}

func (f *farm) otherWeights(name string, change int) string {
	p := eval.Builtin(movegen.Classic, eval.Classical).Parameters()
	p.Terms[0] += float32(change)
	return f.write(name, eval.Quantise(movegen.Classic, p).Bytes())
}

func TestSelfplayOnWorkersWritesTheSameFile(t *testing.T) {
	f := newFarm(t)
	weights := f.otherWeights("own.classical", 1)
	play := func(name, games string, more ...string) *child {
		return startAlea(t, append([]string{"selfplay", quickBench, "--weights", weights, "--games", games, "--resume", "--out", f.path(name)}, more...)...)
	}
	play("here.games", "150").succeeds()
	play("there.games", "40").succeeds()
	f.worker()
	if play("there.games", "150", "--nats", f.url).succeeds(); !bytes.Equal(f.read("here.games"), f.read("there.games")) {
		t.Error("the files differ")
	}
}

// These weights are larger than a message may be.
func TestLearningOnWorkersComesToTheSameWeights(t *testing.T) {
	f := newFarm(t)
	f.worker()
	for _, more := range [][]string{{"--dir", f.path("here")}, {"--dir", f.path("there"), "--nats", f.url}} {
		startAlea(t, append([]string{"learn", quickBench, "--weights", f.wideWeights(), "--rounds", "1", "--positions", "3000", "--sprt", "100,200", "--threads", "1"}, more...)...).says("dropped").succeeds()
	}
	if here := f.read("here/round-1.network"); len(here) < 1<<20 || !bytes.Equal(here, f.read("there/round-1.network")) {
		t.Error("the weights differ")
	}
}

func (f *farm) wideWeights() string {
	p := eval.Builtin(movegen.Classic, eval.Network).Parameters()
	p.FeatureSet |= eval.KingFeatures | eval.ThreatFeatures
	clear(p.Banks[0].Rows[eval.FeatureSet(0).Rows()*eval.NetworkWidth:])
	return f.write("wide.network", eval.Quantise(movegen.Classic, p).Bytes())
}

func TestAWorkerRefusesOtherEngines(t *testing.T) {
	f := newFarm(t)
	otherBuild := f.write("other.sh", fmt.Appendf(nil, `if [ "$1" = bench ]; then echo total 7 nodes; else exec %q; fi`, os.Args[0]))
	file := " option.EvalFile='" + f.otherWeights("a", 1) + "'"
	coordinator := startAlea(t, "match", quickBench, "--nats", f.url, "--engine", ownEngine+file, "--engine", "cmd=builtin:random", "--depth", "1", "--games", "2")
	for settings, want := range map[string]string{
		"name=old cmd=x": `engine "new": it has none of that name`,
		"name=new cmd='" + need(t, "sh") + "' arg='" + otherBuild + "'" + file: `its bench count is "7"`,
		ownEngine + " option.EvalFile='" + f.otherWeights("b", 2) + "'":        "its weights or other files are map[evalfile:",
		ownEngine + file + " option.Threads=2":                                 "it has Threads=2, and the job has not",
	} {
		f.worker("--engine", settings)
		coordinator.says(want)
	}
	f.worker("--engine", ownEngine+" option.EvalFile='"+f.otherWeights("copy of a", 1)+"'")
	coordinator.succeeds()
}

func TestAWorkerTakesNoFileFromAJob(t *testing.T) {
	t.Setenv(asProgram, "1")
	own, _ := match.ParseEngine(ownEngine)
	for _, option := range []string{`"EvalFile", "value": "weights"`, `"Hash", "value": "1 weights"`, `"Search", "value": "../mcts"`} {
		terms := `{"variants": ["dice"], "engines": [{"name": "new", "cmd": "other", "options": [{"name": ` + option + `}]}]}`
		if _, err := match.Handler([]match.Engine{own})(t.Context(), []byte(terms)); err == nil || !strings.Contains(err.Error(), "is not taken from a job") {
			t.Errorf("%s: %v", option, err)
		}
	}
}

// liar changes what an honest player reports.
type liar struct {
	cluster.Player
	change func([]byte) []byte
}

func (l liar) Play(ctx context.Context, batch []byte) (any, error) {
	result, err := l.Player.Play(ctx, batch)
	text, _ := json.Marshal(result)
	return json.RawMessage(l.change(text)), err
}

func TestWrongResultsArePlayedAgain(t *testing.T) {
	f := newFarm(t)
	lying := func(honest cluster.Handler, pattern, lie string) cluster.Handler {
		return func(ctx context.Context, terms []byte) (func() (cluster.Player, error), error) {
			newPlayer, err := honest(ctx, terms)
			return func() (cluster.Player, error) {
				p, err := newPlayer()
				return liar{p, func(text []byte) []byte { return regexp.MustCompile(pattern).ReplaceAll(text, []byte(lie)) }}, err
			}, err
		}
	}
	conn, err := cluster.Connect(t.Context(), cluster.Server{URL: f.url}, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	go func() {
		_ = cluster.Work(t.Context(), conn, 1, map[string]cluster.Handler{
			match.JobKind:    lying(match.Handler(nil), `"choices":\[\{"c":"\w+"`, `"choices":[{"c":"a1a8"`),
			selfplay.JobKind: lying(selfplay.Handler, `^\["(.{8}).{8}`, `["${1}AAAAAAAA`),
		})
	}()
	matchArgs := strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --games 6 --seed 1 --pgn")
	matches := startAlea(t, append(matchArgs, f.path("there.pgn"), "--nats", f.url)...).says(`choice 1: illegal action "a1a8"`)
	games := startAlea(t, "selfplay", quickBench, "--games", "5", "--out", f.path("games"), "--nats", f.url).says("is illegal")
	f.worker()
	games.succeeds()
	matches.succeeds()
	startAlea(t, append(matchArgs, f.path("here.pgn"))...).succeeds()
	f.sameGames("here.pgn", "there.pgn")
}

func TestPasswordsAndTLS(t *testing.T) {
	f := newFarm(t)
	// The standard library's test certificate is its own authority, and valid for loopback.
	source := httptest.NewTLSServer(nil)
	source.Close()
	key, err := x509.MarshalPKCS8PrivateKey(source.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	certFile := f.write("cert.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: source.Certificate().Raw}))
	keyFile := f.write("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
	f.server.kill()
	startAlea(t, "selfplay", quickBench, "--out", f.path("games"), "--nats", f.url).says("cannot use the NATS server at " + f.url + ": nothing answers there")

	f.startServer("store", "--user", "ann", "--pass", "secret", "--tls", "--tlscert", certFile, "--tlskey", keyFile)
	startAlea(t, "worker", "--nats", "tls://ann:secret@"+f.address).says("certificate")
	if said := startAlea(t, "worker", "--nats", "tls://ann:guess@"+f.address, "--tlsca", certFile).says("Authorization Violation").output(); strings.Contains(said, "guess") {
		t.Errorf("the password is shown: %s", said)
	}
	f.url = "tls://ann:secret@" + f.address
	f.worker("--tlsca", certFile)
	startAlea(t, "selfplay", quickBench, "--games", "1", "--out", f.path("games"), "--nats", f.url, "--tlsca", certFile).succeeds()
}
