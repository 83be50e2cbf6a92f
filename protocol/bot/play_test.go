package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moby/sys/atomicwriter"

	"github.com/alea-chess/alea/protocol/bot/mock"
)

var allFaults = mock.Faults{Outage: 0.05, LostAnswer: 0.05, Throttle: 0.03, Hang: 0.002, Conflict: 0.08, Lag: 0.08, Drop: 0.03, Silence: 0.02}

// mixedTerms has each kind of clock. Faults come in random bursts, so none is short enough for a likely burst to use it up.
func mixedTerms(n int) mock.Terms {
	t := []mock.Terms{{Initial: 300, Increment: 3}, {Initial: 300}, {PerMove: 90}, {}}[n%4]
	return mock.Vary(t, n/4)
}

func TestGamesThroughAllFaultsAndRestarts(t *testing.T) {
	t.Parallel()
	for _, noArchive := range []bool{false, true} {
		withRig(t, mock.Options{Seed: 1, Faults: allFaults, Ladder: mixedTerms, NoArchive: noArchive}, func(r *rig) {
			r.Ladder, r.Concurrency, r.Engines.Start = true, 4, newSlow
			b := r.start()
			for moves := 30; moves < 100 && !noArchive; moves += 30 {
				r.until("moves", moves)
				b.kill()
				time.Sleep(2 * time.Second)
				b = r.start()
			}
			r.until("games begun", 16)
			for _, fault := range []string{"429", "5xx", "lost answers", "409", "202", "dropped streams", "silent streams", "draw offers", "turns that Alea lacks"} {
				r.until(fault, 1)
			}
			r.mock.SetFaults(mock.Faults{})
			time.Sleep(15 * time.Second) // for the last start to get through
			b.Finish()
			r.succeeds(b)
			counts := r.mock.Counts()
			r.expect(mock.Counts{"games ended": counts["games begun"], "most games at once": 4})
			if counts["won"] <= counts["lost"] || r.mock.OnLadder() {
				t.Errorf("it loses to random moves, or is still on the ladder")
			}
			if !noArchive {
				r.checkAll()
				return
			}
			// Faults may hide a game's last turns until the server has forgotten it.
			r.expect(mock.Counts{mock.Timeouts: 0, mock.RefusedMoves: 0})
			if files, _ := filepath.Glob(filepath.Join(r.Folder, "*.pgn")); len(files) != counts["games ended"] {
				t.Errorf("%d games are stored", len(files))
			}
		})
	}
}

func TestShortClocksAreKept(t *testing.T) {
	t.Parallel()
	for _, terms := range []mock.Terms{{Initial: 5, Increment: 1}, {Initial: 30}, {PerMove: 1}, {}} {
		withRig(t, mock.Options{Seed: 2}, func(r *rig) {
			r.Engines.Start = newSlow
			terms.FEN, terms.Side = "k7/8/8/8/8/8/8/7K w - - 60 1", white // a long game
			r.playOne(terms)
			r.checkAll()
			if strings.Contains(r.logged(), "failed") {
				t.Error("the engine had less time than it was told")
			}
		})
	}
}

func TestItPlaysWithNoStreamAtAll(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Seed: 3, Think: 1500 * time.Millisecond, Faults: mock.Faults{Silence: 1}}, func(r *rig) {
		r.playOne(mock.Terms{PerMove: 3})
		r.checkAll()
	})
}

func TestStreamsSpareTheWaitAndSilentOnesAreReplaced(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		var opened atomic.Int32
		r.intercept = func(_ http.ResponseWriter, request *http.Request) bool {
			if request.URL.Path == "/bot/stream/event" {
				opened.Add(1)
			}
			return false
		}
		r.start()
		time.Sleep(5 * time.Minute)
		r.mock.SetFaults(mock.Faults{Silence: 1})
		r.mock.Challenge("rivals", "one", mock.Terms{PerMove: 1})
		r.mock.SetFaults(mock.Faults{})
		if opened.Load() != 1 {
			t.Errorf("a live stream was opened %d times", opened.Load())
		}
		r.until("games ended", 1)
		time.Sleep(silentTime + time.Second)
		if opened.Load() != 2 {
			t.Errorf("a silent stream was opened %d times", opened.Load())
		}
	})
}

func TestAServerWithoutHistoriesStillGivesWholeGames(t *testing.T) {
	t.Parallel()
	for _, faults := range []mock.Faults{{}, {Drop: 0.2}, {Silence: 1}} {
		withRig(t, mock.Options{Seed: 4, NoArchive: true, Faults: faults}, func(r *rig) {
			r.playOne(mock.Terms{Initial: 300})
			r.checkAll()
		})
	}
}

func firstTurn(r *rig, fen string, rules mock.Rules, dice ...[]int) string {
	played := r.playOne(mock.Terms{FEN: fen, Rules: rules, Dice: dice, Side: white})
	r.checkAll()
	return played.Turns[0]
}

func TestTheServersRulesCount(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, fen string
		rules     mock.Rules
		dice      []int
		want      string
	}{
		{"a pawn takes the king without a letter", "4k3/3P4/8/8/8/8/8/K7 w - - 0 1", mock.Rules{}, []int{1, 3, 3}, "d7e8"},
		{"a win that only the server has", "8/2k5/8/3pp3/5P2/8/8/K7 w - d6 0 1", mock.Rules{LateEnPassant: true}, []int{1, 1, 1}, "f4e5 e5d6 d6c7"},
		{"our turn is too short for it", "7k/8/4p3/3ppp2/5P2/8/8/K7 w - d6 0 1", mock.Rules{LateEnPassant: true}, []int{1, 1, 3}, "f4e5 e5d6"},
		{"a win that only we have", "8/8/8/4k3/2q5/8/P2P4/7K w - - 0 1", mock.Rules{SingleSteps: true}, []int{1, 1, 3}, "d2d3 d3c4"},
		{"it plays on after fifty moves", "7k/8/8/8/8/8/8/K6R w - - 120 90", mock.Rules{}, []int{4, 3, 3}, "h1h8"},
	} {
		withRig(t, mock.Options{}, func(r *rig) {
			if got := firstTurn(r, c.fen, c.rules, c.dice); got != c.want {
				t.Errorf("%s: %s, want %s", c.name, got, c.want)
			}
			if c.rules.SingleSteps && strings.Contains(r.logged(), "not among") {
				t.Errorf("%s: the engine was not kept to the server's turns", c.name)
			}
		})
	}
}

func TestARefusedTurnIsNotSentAgain(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		r.intercept = func(w http.ResponseWriter, request *http.Request) bool {
			body, _ := io.ReadAll(request.Body)
			request.Body = io.NopCloser(strings.NewReader(string(body)))
			if strings.Contains(string(body), "h1h8") {
				http.Error(w, `{"applied":false,"reason":"illegal turn"}`, http.StatusConflict)
			}
			return strings.Contains(string(body), "h1h8")
		}
		firstTurn(r, "7k/8/8/8/8/8/8/K6R w - - 0 1", mock.Rules{}, []int{4, 3, 3})
		r.says("refused h1h8")
	})
}

// After a pass the same move can be legal again, so a blind second try would play it twice.
func TestAMoveWhoseAnswerIsLostIsNotPlayedTwice(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		r.mock.SetFaults(mock.Faults{LostAnswer: 1})
		r.playOne(mock.Terms{})
		r.expect(mock.Counts{"moves out of turn": 0})
		r.checkAll()
	})
	withRig(t, mock.Options{Faults: mock.Faults{Lag: 1}}, func(r *rig) {
		r.playOne(mock.Terms{})
		r.expect(mock.Counts{"moves out of turn": 0, "202": r.mock.Counts()["moves"]})
	})
}

func TestDrawsAreAnsweredByValue(t *testing.T) {
	t.Parallel()
	for fen, want := range map[string]string{
		"rnbqkbnr/pppppppp/8/8/8/8/8/4K3 b kq - 0 1": "draw accept",
		"4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ - 0 1": "draw decline",
	} {
		withRig(t, mock.Options{}, func(r *rig) {
			r.playOne(mock.Terms{FEN: fen, Side: white, OfferDraw: 1, Dice: [][]int{{6, 6, 6}}, Initial: 60})
			if r.mock.Counts()["draw offers"] == 1 {
				r.expect(mock.Counts{want: 1})
			} else {
				t.Error("no draw was offered")
			}
			r.checkAll()
		})
	}
}

func TestAnEngineThatFailsCostsNoGameOnTime(t *testing.T) {
	t.Parallel()
	for want, engine := range map[string]script{
		"the engine failed": func(context.Context, []string) (string, error) { return "", errors.New("it exited") },
		"not among":         func(context.Context, []string) (string, error) { return "e2e9," + mock.Token, nil },
		"did not answer in": func(ctx context.Context, _ []string) (string, error) {
			<-ctx.Done()
			return "", context.Cause(ctx)
		},
	} {
		withRig(t, mock.Options{Seed: 5}, func(r *rig) {
			r.seat(engine)
			r.playOne(mock.Terms{Initial: 60, Increment: 2})
			r.says(want)
			r.checkAll()
		})
	}
}

func TestStoredGamesHaveTagsAndTheEnginesNotes(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		r.Games = 1
		r.mock.Challenge("echo", mock.Token, mock.Terms{Initial: 60, Increment: 1, Rated: true})
		r.succeeds(r.start())
		g := r.checkStored(r.mock.Games()[0])[0]
		got := fmt.Sprint(g.Tag("Site"), "|", g.Tag("White"), "|", g.Tag("Black"), "|", g.Tag("TimeControl"), "|", g.Tag("Event"))
		if want := "http://localhost|echo [token]|tests alea|60+1|Rated game"; got != want {
			t.Errorf("%s, want %s", got, want)
		}
		if n := strings.Count(g.String(), "[%ev"); n != r.mock.Counts()["moves"] {
			t.Errorf("%d notes in\n%s", n, g)
		}
		r.expect(mock.Counts{"seeds": 1})
	})
}

func TestAGameThatEndedWhileItWasDownIsStored(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Think: 5 * time.Second}, func(r *rig) {
		r.mock.Challenge("rivals", "one", mock.Terms{Initial: 20})
		b := r.start()
		r.until("moves", 1)
		b.kill()
		time.Sleep(time.Hour)
		others := filepath.Join(r.Folder, "other.playing")
		if err := os.WriteFile(others, []byte("1 http://localhost tests/other White\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		halfWritten, err := atomicwriter.New(filepath.Join(r.Folder, r.mock.Games()[0].ID+".pgn"), 0o644)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = halfWritten.Close() }()
		r.Games = 1
		r.succeeds(r.start())
		r.checkStored(r.mock.Games()[0])
		// Windows cannot remove a file that is open.
		if left, _ := filepath.Glob(filepath.Join(r.Folder, "*")); !slices.Contains(left, others) || (len(left) != 2 && runtime.GOOS != "windows") {
			t.Errorf("the folder has %v", left)
		}
	})
}

func TestItOutlastsAServerThatIsDown(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Faults: mock.Faults{Outage: 1}}, func(r *rig) {
		r.Games = 1
		b := r.start()
		time.Sleep(20 * time.Second)
		r.mock.SetFaults(mock.Faults{})
		r.mock.Challenge("rivals", "one", mock.Terms{Initial: 600})
		r.until("moves", 1)
		before := r.mock.Counts()["requests"]
		r.mock.SetFaults(mock.Faults{Outage: 1})
		time.Sleep(5 * time.Minute)
		if n := r.mock.Counts()["requests"] - before; n > 3*300 {
			t.Errorf("%d requests in five minutes", n)
		}
		r.mock.SetFaults(mock.Faults{})
		r.succeeds(b)
		r.says("503 Service Unavailable: no upstream for Bearer [token]")
		r.checkAll()
	})
}

func TestAGameThatVanishesForAWhileIsTakenUpAgain(t *testing.T) {
	t.Parallel()
	for _, unlisted := range []bool{false, true} {
		withRig(t, mock.Options{Think: 2 * time.Second}, func(r *rig) {
			var gone atomic.Bool
			r.intercept = func(w http.ResponseWriter, request *http.Request) bool {
				switch {
				case gone.Load() && strings.Contains(request.URL.Path, "/game-"):
					w.WriteHeader(http.StatusNotFound)
				case gone.Load() && unlisted && request.URL.Path == "/bot/games":
					_, _ = io.WriteString(w, `{"games":[]}`)
				default:
					return false
				}
				return true
			}
			r.Games = 1
			r.mock.Challenge("rivals", "one", mock.Terms{Initial: 600})
			b := r.start()
			r.until("moves", 1)
			gone.Store(true)
			time.Sleep(time.Minute)
			gone.Store(false)
			r.succeeds(b)
			r.checkAll()
		})
	}
}

func TestAStreamThatMissesATurnIsReplacedAtOnce(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Think: 2 * time.Second}, func(r *rig) {
		r.mock.Seat(mock.Terms{FEN: "k7/8/8/8/8/8/8/7K w - - 0 1", Side: white, Dice: slices.Repeat([][]int{{6, 3, 3}}, 6)})
		r.start()
		r.until("moves", 1)
		r.mock.SetFaults(mock.Faults{Silence: 1})
		r.until("silent streams", 1)
		r.mock.SetFaults(mock.Faults{})
		r.until("moves", 3)
		r.says("it has missed an event")
	})
}

func TestAMoveThatTheServerHeldOverARestartIsNotFollowedByAnother(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Faults: mock.Faults{Lag: 1}}, func(r *rig) {
		r.Engines.Start, r.Games = newSlow, 1
		r.mock.Seat(mock.Terms{Side: white, Dice: [][]int{{1, 1, 1}, {1, 1, 1}, {2, 2, 2}}})
		b := r.start()
		r.until("202", 1)
		b.kill()
		r.mock.SetFaults(mock.Faults{})
		r.succeeds(r.start())
		r.checkAll()
	})
}
