package bot

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/bot/mock"
)

func TestChallengesAreFilteredAndWaitForRoom(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Anonymous: true}, func(r *rig) {
		r.Concurrency, r.Games = 2, 5
		r.Filter = Filter{Casual: true, From: []string{"Rivals/*"}, Block: []string{"*/rude"}, MinTime: 60, MaxTime: 600}
		fine := mock.Terms{Initial: 50, Increment: 1}
		r.mock.Challenge("rivals", "rated", mock.Terms{Initial: 100, Rated: true})
		r.mock.Challenge("rivals", "fast", mock.Terms{PerMove: 5})
		r.mock.Challenge("rivals", "slow", mock.Terms{})
		r.mock.Challenge("rivals", "rude", fine)
		r.mock.Challenge("others", "stranger", fine)
		for range 7 {
			r.mock.Challenge("rivals", "fine", fine)
		}
		r.succeeds(r.start())
		r.expect(mock.Counts{
			"declined rated": 1, "declined fast": 1, "declined slow": 1, "declined rude": 1, "declined stranger": 1, "declined fine": 0,
			"games ended": 5, "most games at once": 2,
		})
		r.says("declined rivals/fast at 5/turn: it gives 50 seconds for ten turns")
		r.checkAll()
	})
}

func TestItChallengesInTurnAndPestersNobody(t *testing.T) {
	t.Parallel()
	for _, clock := range []string{"300+3", "180", "10/turn", "unlimited"} {
		withRig(t, mock.Options{}, func(r *rig) {
			r.Challenge, r.Concurrency, r.Games = []string{"away/a", "shy/b", "house/c"}, 2, 3
			r.TimeControl, _ = ParseTimeControl(clock)
			r.succeeds(r.start())
			r.expect(mock.Counts{"challenges to away": 1, "challenges to shy": 1, "challenges to house": 3, "most games at once": 2})
			r.says("against house c at " + clock)
			r.says("the challenge to away/a cannot be withdrawn")
			r.checkAll()
		})
	}
}

func TestAChallengeThatNobodyAnswersHoldsUpNoOtherGame(t *testing.T) {
	t.Parallel()
	for target, c := range map[string]struct {
		wait time.Duration
		said string
	}{
		"away/a":      {time.Second, "away/a is not connected"},
		"house2/typo": {time.Second, "house2/typo is neither connected nor registered"},
		"busy/a":      {answerTime + lobbyTime + time.Second, "challenged busy/a"},
	} {
		for _, restarts := range []bool{false, true} {
			withRig(t, mock.Options{}, func(r *rig) {
				if restarts { // and so finds the challenge standing
					r.Challenge, r.Seek = []string{target}, true
					b := r.start()
					time.Sleep(time.Second)
					b.kill()
				}
				r.Challenge, r.Seek, r.Games = []string{target, "house/b"}, false, 1
				b := r.start()
				time.Sleep(c.wait)
				r.expect(mock.Counts{"games begun": 1})
				r.succeeds(b)
				r.says(c.said)
				r.checkAll()
			})
		}
	}
}

func TestANameThatTheServerDoesNotKnowIsToldAtOnce(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		r.Challenge = []string{"no/body", "no/one"}
		began := time.Now()
		err := <-r.start().done
		if took := time.Since(began); err == nil || !strings.Contains(err.Error(), "no bot of that name") || took > time.Second {
			t.Errorf("after %v: %v", took, err)
		}
	})
}

func TestABotThatOnlyPollsIsPlayedAndTheChallengerHasWhite(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		target     string
		noProfiles bool
	}{{"lazy/a", false}, {"anon/a", false}, {"lazy/a", true}} {
		withRig(t, mock.Options{NoArchive: c.noProfiles}, func(r *rig) {
			r.Challenge, r.Games = []string{c.target}, 3
			r.succeeds(r.start())
			r.says("the challenger always has White")
			if n := strings.Count(r.logged(), "White against"); n != 3 {
				t.Errorf("%d games as White against %s", n, c.target)
			}
			r.checkAll()
		})
	}
}

func TestABotThatWasParkedJoinsTheLadderAgain(t *testing.T) {
	t.Parallel()
	for _, noProfiles := range []bool{false, true} {
		withRig(t, mock.Options{NoArchive: noProfiles, Think: 4 * time.Second}, func(r *rig) {
			r.Ladder = true
			b := r.start()
			r.until("games ended", 1)
			r.mock.SetFaults(mock.Faults{Hang: 1})
			r.until("times parked", 1)
			time.Sleep(10 * time.Minute)
			r.mock.SetFaults(mock.Faults{})
			before := r.mock.Counts()["games begun"]
			time.Sleep(ladderTime)
			if !r.mock.OnLadder() || r.mock.Counts()["games begun"] == before {
				t.Fatal("it has stayed off the ladder")
			}
			time.Sleep(2 * ladderTime)
			b.Finish()
			r.succeeds(b)
			if told := strings.Count(r.logged(), "took the bot off the ladder"); (told != 1 && !noProfiles) || r.mock.OnLadder() {
				t.Errorf("it told of it %d times, or has not left at the end", told)
			}
		})
	}
}

func TestTwoBotsInOneFolderKeepBothRecordsOfTheirGame(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	first, second := archive{folder, "server a/one"}, archive{folder, "server a/two"}
	firstName, firstErr := first.begin("g", white)
	secondName, secondErr := second.begin("g", black)
	if firstErr != nil || secondErr != nil || firstName != "g" || secondName != "g,Black" || first.unfinished()["g"] != white {
		t.Fatalf("%q, %v; %q, %v", firstName, firstErr, secondName, secondErr)
	}
	first.end(firstName)
	if again, err := second.begin("g", second.unfinished()["g"]); again != secondName || err != nil {
		t.Errorf("after a restart: %q, %v", again, err)
	}
}

func TestASeekIsKeptAliveRenewedAndWithdrawn(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{Faults: mock.Faults{Outage: 0.1}}, func(r *rig) {
		r.Seek = true
		b := r.start()
		time.Sleep(20 * time.Minute)
		r.mock.SetFaults(mock.Faults{})
		r.expect(mock.Counts{"seeks": 1})
		if !r.mock.TakeSeek() {
			t.Fatal("the seek has lapsed")
		}
		r.until("seeks", 2)
		r.mock.Challenge("rivals", "one", mock.Terms{})
		r.until("games ended", 2)
		r.until("seeks", 3)
		b.Finish()
		r.succeeds(b)
		if r.mock.TakeSeek() {
			t.Error("a seek was left behind")
		}
		r.says("against a guest at 300+3")
		r.checkAll()
	})
}

func TestFinishPlaysOnAndResignDoesNot(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		r.Ladder, r.Concurrency = true, 3
		r.mock.Pause(true)
		b := r.start()
		r.until("games begun", 3)
		b.Finish()
		time.Sleep(time.Minute)
		if len(b.done) > 0 || r.mock.OnLadder() {
			t.Fatal("it has left its games, or not the ladder")
		}
		r.mock.Pause(false)
		r.succeeds(b)
		r.expect(mock.Counts{"games begun": 3, "games ended": 3, "ended by Resign": 0})

		r.Engines.Start = newSlow
		r.mock.Pause(true)
		b = r.start()
		r.until("games begun", 6)
		time.Sleep(3 * time.Second)
		began := time.Now()
		b.Resign()
		r.succeeds(b)
		if took := time.Since(began); took > 3*time.Second || r.mock.OnLadder() {
			t.Errorf("resigning took %v, or it is still on the ladder", took)
		}
		r.expect(mock.Counts{"games begun": 6, "ended by Resign": 3})
		r.checkAll()
	})
}

func TestItLeavesEvenIfTheServerIsGone(t *testing.T) {
	t.Parallel()
	withRig(t, mock.Options{}, func(r *rig) {
		b := r.start()
		time.Sleep(time.Minute)
		r.mock.SetFaults(mock.Faults{Hang: 1})
		b.Finish()
		r.succeeds(b)
		r.says("without the server's word")

		r.mock.SetFaults(mock.Faults{})
		r.mock.Pause(true)
		r.mock.Challenge("rivals", "one", mock.Terms{})
		b = r.start()
		time.Sleep(10 * time.Second)
		r.mock.SetFaults(mock.Faults{Hang: 1})
		b.Resign()
		if err := <-b.done; err == nil || !strings.Contains(err.Error(), "not confirmed") {
			t.Errorf("it ends with %v", err)
		}
	})
}

func TestFaultsThatWillNotPassEndTheRun(t *testing.T) {
	t.Parallel()
	answerAll := func(status int, after time.Duration) func(r *rig) {
		return func(r *rig) {
			from := time.Now().Add(after)
			r.intercept = func(w http.ResponseWriter, _ *http.Request) bool {
				if time.Now().Before(from) {
					return false
				}
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(status)
				return true
			}
		}
	}
	for want, prepare := range map[string]func(r *rig){
		"does not take the token":            func(r *rig) { r.Server.token = "wrong" },
		"replaced or expired":                answerAll(http.StatusUnauthorized, time.Hour),
		"does not answer as the Bot API":     answerAll(http.StatusNotFound, 0),
		"307 Temporary Redirect: /elsewhere": answerAll(http.StatusTemporaryRedirect, 0),
		"registered in a team":               func(r *rig) { r.Ladder = true },
		"cannot challenge no/body":           func(r *rig) { r.Challenge = []string{"no/body"} },
		"games cannot be stored":             func(r *rig) { r.Folder = filepath.Join(os.Args[0], "games") },
	} {
		withRig(t, mock.Options{Anonymous: true}, func(r *rig) {
			prepare(r)
			if err := <-r.start().done; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v, want %q", err, want)
			}
		})
	}
}

func TestRetryAfterHoldsOnlyThatRequest(t *testing.T) {
	t.Parallel()
	for _, asDate := range []bool{false, true} {
		withRig(t, mock.Options{}, func(r *rig) {
			var tries atomic.Int32
			r.intercept = func(w http.ResponseWriter, request *http.Request) bool {
				if request.URL.Path != "/bot/seeks" || tries.Add(1) > 1 {
					return false
				}
				w.Header().Set("Retry-After", map[bool]string{false: "600", true: time.Now().Add(10 * time.Minute).UTC().Format(http.TimeFormat)}[asDate])
				w.WriteHeader(http.StatusTooManyRequests)
				return true
			}
			r.Seek = true
			r.start()
			time.Sleep(time.Minute)
			r.mock.Challenge("rivals", "one", mock.Terms{Initial: 30})
			time.Sleep(8*time.Minute + 55*time.Second)
			r.expect(mock.Counts{"games ended": 1, "seeks": 0})
			time.Sleep(10 * time.Second)
			r.expect(mock.Counts{"seeks": 1})
			r.checkAll()
		})
	}
}

func TestAGamesIDStaysInItsFolder(t *testing.T) {
	t.Parallel()
	a := archive{t.TempDir(), "owner"}
	for _, id := range []string{"../up", `a\b:c`, "..", "a b%", "a,Black"} {
		if name, err := a.begin(id, black); err != nil || a.unfinished()[id] != black || filepath.Dir(a.file(name, ".pgn")) != a.folder {
			t.Errorf("%q: %v, %v", id, err, a.unfinished())
		}
	}
}

func FuzzTimeControl(f *testing.F) {
	for _, text := range []string{"300+3", "0180", "10 / Turn", "unlimited", "5+0", "0", "1.5+1"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ParseTimeControl(text)
		if again, _ := ParseTimeControl(c.String()); err == nil && (again.String() != c.String() || c.tenTurns() < 1) {
			t.Fatalf("%q gives %v", text, c)
		}
	})
}

func FuzzTreesAndAnswers(f *testing.F) {
	f.Add(`{"e2e4":{"e4e5":{}},"a":null,"":{"x y":{}}}`, "E2E4,e4e5q", "4k3/8/8/8/8/8/4P3/4K3 w - - 100 1 PPB")
	f.Fuzz(func(t *testing.T, text, answer, dfen string) {
		var legal tree
		if json.Unmarshal([]byte(text), &legal) != nil {
			return
		}
		if position, err := readDFEN(dfen); err == nil {
			if state := position.State(); state.Phase() == movegen.Acting {
				legal.shared(state, nil)
				foreignWin(&state, legal.turns())
			}
		}
		followed, _ := legal.follow(answer)
		node := legal
		for _, move := range legal.complete(followed) {
			var ok bool
			if node, ok = node[move]; !ok {
				t.Fatalf("%q is not in the tree", move)
			}
		}
		if len(node) > 0 {
			t.Fatal("the turn is not whole")
		}
	})
}
