package bot

import (
	"context"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/bot/mock"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// These tests run in a synctest bubble, over pipes. Time passes there only while all
// wait, so the real delays and clocks take none, whatever the machine's load.

type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}
func (l pipeListener) Close() error   { return nil }
func (l pipeListener) Addr() net.Addr { return &net.TCPAddr{} }

// latency is the time that a request takes to arrive.
const latency = 40 * time.Millisecond

// rig is a mock, and a bot's configuration.
type rig struct {
	t *testing.T
	Config
	mock *mock.Server
	// intercept, unless nil, sees each request first, and reports whether it has answered.
	intercept func(w http.ResponseWriter, r *http.Request) bool

	kills []func()
	mutex sync.Mutex
	said  strings.Builder
}

func withRig(t *testing.T, o mock.Options, test func(r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		o.Think = max(o.Think, 300*time.Millisecond)
		r := &rig{t: t, mock: mock.New(o)}
		server, _ := NewServer("http://localhost", mock.Token)
		listener := make(pipeListener)
		transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			listener <- far
			return near, nil
		}}
		server.client.Transport = transport
		web := http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			time.Sleep(latency)
			if r.intercept == nil || !r.intercept(w, request) {
				r.mock.ServeHTTP(w, request)
			}
		})}
		go func() { _ = web.Serve(listener) }()
		clock, _ := ParseTimeControl("300+3")
		r.Config = Config{
			Server: server, Engines: engine.Config{Start: engine.StartLocal("test"), Options: []engine.Option{{Name: "Hash", Value: "1"}}},
			Limits: search.Limits{Depth: 1}, Overhead: 3 * time.Second, DrawBelow: 0.45, Concurrency: 1,
			Filter: Filter{Casual: true, Rated: true}, TimeControl: clock, Folder: t.TempDir(),
			Log: func(line string) {
				r.mutex.Lock()
				defer r.mutex.Unlock()
				r.said.WriteString(line + "\n")
			},
		}
		defer func() {
			for _, kill := range r.kills {
				kill()
			}
			r.mock.Close()
			time.Sleep(time.Minute)
			transport.CloseIdleConnections()
			close(listener)
			if t.Failed() {
				said := r.logged()
				t.Logf("%v\n%s", r.mock.Counts(), said[max(0, len(said)-1500):])
			}
		}()
		test(r)
		if strings.Contains(r.logged(), mock.Token) || strings.Contains(r.logged(), "secret") {
			t.Error("the log has a secret")
		}
	})
}

func (r *rig) logged() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.said.String()
}

// running is a bot that a test can stop.
type running struct {
	*Bot
	kill func()
	done chan error
}

func (r *rig) start() running {
	ctx, cancel := context.WithTimeout(r.t.Context(), 6*time.Hour)
	b := running{Bot: New(r.Config), done: make(chan error, 1)}
	ended := make(chan struct{})
	go func() {
		b.done <- b.Run(ctx)
		close(ended)
	}()
	b.kill = func() {
		cancel()
		<-ended
	}
	r.kills = append(r.kills, b.kill)
	return b
}

func (r *rig) succeeds(b running) {
	r.t.Helper()
	if err := <-b.done; err != nil {
		r.t.Fatal(err)
	}
}

// playOne has the bot play one game.
func (r *rig) playOne(terms mock.Terms) mock.Played {
	r.t.Helper()
	r.Games = 1
	if terms.Side == white {
		r.mock.Seat(terms)
	} else {
		r.mock.Challenge("rivals", "one", terms)
	}
	r.succeeds(r.start())
	games := r.mock.Games()
	return games[len(games)-1]
}

func (r *rig) until(count string, n int) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Hour); r.mock.Counts()[count] < n; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("waited in vain for %d %s", n, count)
		}
	}
}

func (r *rig) expect(want mock.Counts) {
	r.t.Helper()
	got := r.mock.Counts()
	for name, n := range want {
		if got[name] != n {
			r.t.Errorf("%d %s, want %d", got[name], name, n)
		}
	}
}

func (r *rig) says(text string) {
	r.t.Helper()
	if !strings.Contains(r.logged(), text) {
		r.t.Errorf("the log lacks %q", text)
	}
}

// checkAll holds the folder against the server's games, and finds that the bot did nothing wrong.
func (r *rig) checkAll() {
	r.t.Helper()
	r.expect(mock.Counts{mock.Timeouts: 0, mock.RefusedMoves: 0, mock.EarlyRetries: 0, mock.Malformed: 0})
	games := r.mock.Games()
	if files, _ := os.ReadDir(r.Folder); len(files) != len(games) {
		r.t.Errorf("%d files for %d games", len(files), len(games))
	}
	for _, played := range games {
		r.checkStored(played)
	}
}

func (r *rig) checkStored(played mock.Played) (parts []*pgn.Game) {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.Folder, played.ID+".pgn"))
	if err == nil {
		parts, err = readHistory(text)
	}
	if err != nil || strings.Contains(string(text), mock.Token) {
		r.t.Fatalf("%s: %v\n%s", played.ID, err, text)
	}
	// A turn that our rules lack stands in a comment.
	var turns []string
	noted := func(comment string) {
		if turn, _, ok := strings.Cut(comment, " is not by Alea's rules"); ok {
			turns = append(turns, strings.Join(strings.Fields(turn)[2:], " "))
		}
	}
	for _, part := range parts {
		noted(part.Comment)
		state := part.Start
		for _, entry := range part.Entries {
			state.Play(entry.Step)
			move := entry.Step.String()
			if state.Ending() == movegen.KingCapture {
				move = move[:4]
			}
			if entry.Step.Type() == movegen.Roll {
				turns = append(turns, "")
			} else if entry.Step.IsMove() {
				turns[len(turns)-1] = strings.TrimSpace(turns[len(turns)-1] + " " + move)
			}
			noted(entry.Comment)
		}
	}
	result := map[string]movegen.Result{white: movegen.WhiteWins, black: movegen.BlackWins, "": movegen.Draw}[played.Winner]
	if strings.ReplaceAll(strings.Join(turns, ";"), "pass", "") != strings.Join(played.Turns, ";") || parts[len(parts)-1].Result != result {
		r.t.Errorf("%+v is stored as\n%s", played, text)
	}
	return parts
}

// script answers in place of an engine behind a pipe.
type script func(ctx context.Context, turns []string) (string, error)

type scripted struct {
	engine.Engine
	script
}

func (s scripted) ChooseAmong(ctx context.Context, _ movegen.Position, _ search.Limits, turns []string) (string, engine.Answer, error) {
	text, err := s.script(ctx, turns)
	return text, engine.Answer{}, err
}

func (r *rig) seat(s script) {
	r.Engines.Start = func(context.Context) (engine.Engine, error) {
		e, err := engine.NewLocal("test")
		return scripted{e, s}, err
	}
}

// slow is Alea at depth 1, but it takes the most time that Alea's search would.
type slow struct{ engine.Engine }

func newSlow(context.Context) (engine.Engine, error) {
	e, err := engine.NewLocal("test")
	return slow{e}, err
}

func (s slow) Choose(ctx context.Context, p movegen.Position, limits search.Limits) (engine.Answer, error) {
	most := limits.MoveTime
	if clock := limits.Clock; clock != nil {
		most = clock.Remaining/10 + min(clock.Increment*3/2, clock.Remaining/8)
	}
	sleep(ctx, most, nil)
	return s.Engine.Choose(ctx, p, limits)
}
