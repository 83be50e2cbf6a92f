// Package mock is a server for the tests of alea bot. It follows the public documents of
// Fortemate's Bot API for one bot, plays all its opponents, and fails on purpose.
package mock

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"sync"
	"time"
)

// Token is the only one that the mock gives and takes.
const Token = "mock-token-4f9a1c7e2b"

type object = map[string]any

// Faults holds the chance of each fault.
type Faults struct {
	// For each request:
	Outage     float64 // 5xx, and nothing is done
	LostAnswer float64 // all is done, but the answer is 5xx or the connection breaks
	Throttle   float64 // 429 with Retry-After
	Hang       float64 // no answer
	// For each move:
	Conflict float64 // 409 without cause
	Lag      float64 // 202, and it is played a second later
	// For each event:
	Drop    float64 // the stream ends in the middle of a line
	Silence float64 // the stream stays open, and never says another word
}

// Options say what kind of server it is.
type Options struct {
	Seed      uint64
	Faults    Faults
	Anonymous bool // the bot's kind
	NoArchive bool // no game has a history, and no bot a profile
	// Ladder returns the terms of a game on the ladder, by its number.
	Ladder func(n int) Terms
	// LadderGames, unless 0, is how many it pairs in all.
	LadderGames int
	// Think is the time that an opponent takes.
	Think time.Duration
}

// Counts holds how often each thing has happened, faults too.
type Counts map[string]int

// Things that are counted, and that a good bot never causes.
const (
	Timeouts     = "games lost on time"
	RefusedMoves = "moves refused as illegal"
	EarlyRetries = "requests before Retry-After"
	Malformed    = "malformed requests"
)

// Server is an http.Handler. Its state is behind one lock.
type Server struct {
	Options
	routes *http.ServeMux

	mutex     sync.Mutex
	rng       *rand.Rand
	counts    Counts
	notBefore map[string]time.Time
	closed    bool
	paused    bool
	timers    []*time.Timer
	serial    int

	account            feed
	capacity           int
	onLadder           bool
	timeLosses         int // on the ladder, in a row
	incoming, outgoing []*offer
	seeks              []*offer
	games              []*game
}

// New returns a server on which nothing has happened.
func New(o Options) *Server {
	s := &Server{Options: o, routes: http.NewServeMux(), rng: rand.New(rand.NewPCG(o.Seed, 0)), counts: Counts{}, notBefore: map[string]time.Time{}, capacity: 1}
	s.addLobbyRoutes()
	s.addGameRoutes()
	return s
}

// Close stops the clocks and the opponents.
func (s *Server) Close() {
	s.locked(func() {
		s.closed = true
		for _, timer := range s.timers {
			timer.Stop()
		}
	})
}

// Counts returns what has happened so far.
func (s *Server) Counts() (counts Counts) {
	s.locked(func() { counts = maps.Clone(s.counts) })
	return counts
}

// SetFaults changes the chances from now on.
func (s *Server) SetFaults(f Faults) { s.locked(func() { s.Faults = f }) }

// Pause keeps the opponents from moving, or lets them go on.
func (s *Server) Pause(paused bool) { s.locked(func() { s.paused = paused }) }

func (s *Server) locked(do func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	do()
}

// later does something under the lock.
func (s *Server) later(d time.Duration, do func()) {
	s.timers = append(s.timers, time.AfterFunc(d, func() {
		s.locked(func() {
			if !s.closed {
				do()
			}
		})
	}))
}

func (s *Server) happens(name string, chance float64) bool {
	if s.rng.Float64() >= chance {
		return false
	}
	s.counts[name]++
	return true
}

func (s *Server) newID(kind string) string {
	s.serial++
	return fmt.Sprintf("%s-%d", kind, s.serial)
}

// ServeHTTP puts the faults of a request around its route.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var throttled, out, hangs, lost, broken bool
	s.locked(func() {
		name := r.Method + " " + r.URL.Path
		s.counts["requests"]++
		if time.Now().Before(s.notBefore[name]) {
			s.counts[EarlyRetries]++
		}
		switch f := s.Faults; {
		case s.happens("429", f.Throttle):
			throttled, s.notBefore[name] = true, time.Now().Add(time.Second)
		case s.happens("5xx", f.Outage):
			out = true
		case s.happens("hangs", f.Hang):
			hangs = true
		case r.Method != http.MethodGet && s.happens("lost answers", f.LostAnswer):
			lost, broken = true, s.rng.IntN(2) == 0
		}
	})
	switch {
	case throttled:
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	case out:
		// As some proxies do, it repeats the request's headers.
		http.Error(w, "no upstream for "+r.Header.Get("Authorization"), http.StatusServiceUnavailable)
	case hangs:
		_ = json.NewDecoder(r.Body).Decode(new(any)) // or the client's leaving goes unnoticed
		<-r.Context().Done()
	case lost:
		s.routes.ServeHTTP(httptest.NewRecorder(), r)
		if broken {
			panic(http.ErrAbortHandler)
		}
		http.Error(w, "<html>Bad gateway</html>", http.StatusBadGateway)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

func isAuthorized(w http.ResponseWriter, r *http.Request) bool {
	if r.Header.Get("Authorization") != "Bearer "+Token {
		http.Error(w, "unknown token: "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		return false
	}
	return true
}

type access bool

const public, private access = true, false

// route adds one that runs under the lock, and answers with a status and perhaps JSON.
func (s *Server) route(pattern string, a access, handle func(r *http.Request) (int, any)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if a == private && !isAuthorized(w, r) {
			return
		}
		var (
			status int
			text   []byte
		)
		s.locked(func() {
			var answer any
			status, answer = handle(r)
			if status == http.StatusBadRequest {
				s.counts[Malformed]++
			}
			if answer != nil {
				text, _ = json.Marshal(answer)
			}
		})
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = w.Write(text)
	})
}

// readBody wants JSON with no keys but those given, in their letter case, and fills in the values.
func readBody(r *http.Request, fields object) bool {
	var body map[string]json.RawMessage
	if r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&body) != nil {
		return false
	}
	for key, value := range body {
		if fields[key] == nil || json.Unmarshal(value, fields[key]) != nil {
			return false
		}
	}
	return true
}
