package mock

import (
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"time"
)

// Terms describe a game to come. Of a clock only Initial, Initial and Increment, or PerMove is set, in seconds.
type Terms struct {
	Initial, Increment, PerMove int
	Rated                       bool
	Rules                       Rules
	FEN                         string  // by default the usual start
	Dice                        [][]int // the first rolls
	// Side is the bot's seat; by default it is drawn. A challenger has White whatever it says.
	Side string
	// OfferDraw is the chance that a turn of the opponent's comes with an offer, while it has the right.
	OfferDraw float64
}

func (t *Terms) timeControl() object {
	switch {
	case t.PerMove > 0:
		return object{"PerMove": object{"secondsPerMove": t.PerMove}}
	case t.Increment > 0:
		return object{"Fischer": object{"initialSeconds": t.Initial, "incrementSeconds": t.Increment}}
	case t.Initial > 0:
		return object{"SuddenDeath": object{"initialSeconds": t.Initial}}
	default:
		return object{"Unlimited": object{}}
	}
}

// UnmarshalJSON takes a time control only if timeControl would write it alike.
func (t *Terms) UnmarshalJSON(text []byte) error {
	var kinds map[string]map[string]int
	if err := json.Unmarshal(text, &kinds); err != nil {
		return err
	}
	for _, numbers := range kinds {
		t.Initial, t.Increment, t.PerMove = numbers["initialSeconds"], numbers["incrementSeconds"], numbers["secondsPerMove"]
	}
	got, _ := json.Marshal(kinds)
	want, _ := json.Marshal(t.timeControl())
	if !slices.Equal(got, want) {
		return http.ErrNotSupported
	}
	return nil
}

// offer is a challenge or a seek.
type offer struct {
	Terms
	id, team, name string // of the other bot
	polledAt       time.Time
	matched        *game
}

const botTeam, botName = "tests", "alea"

func (o *offer) asChallenge(incoming bool) object {
	from, to := object{"Bot": object{"team": botTeam, "name": botName}}, object{"Bot": object{"team": o.team, "name": o.name}}
	if incoming {
		from, to = to, from
	}
	return object{"id": o.id, "challenger": from, "target": to, "timeControl": o.timeControl(), "rated": o.Rated}
}

// take removes the offer with an id.
func take(offers *[]*offer, id string) *offer {
	at := slices.IndexFunc(*offers, func(o *offer) bool { return o.id == id })
	if at < 0 {
		return nil
	}
	o := (*offers)[at]
	*offers = slices.Delete(*offers, at, at+1)
	return o
}

// Challenge has another bot challenge the bot.
func (s *Server) Challenge(team, name string, t Terms) {
	s.locked(func() {
		t.Side = "Black"
		o := &offer{Terms: t, id: s.newID("challenge"), team: team, name: name}
		s.incoming = append(s.incoming, o)
		s.publish(s.account, "ChallengeReceived", object{"id": o.id, "challenger": o.asChallenge(true)["challenger"]})
	})
}

// Seat begins a game unasked, as a visitor to the catalogue of bots does.
func (s *Server) Seat(t Terms) { s.locked(func() { s.startGame(t, "") }) }

// TakeSeek has a guest sit down at the bot's seek, and reports whether there was one.
func (s *Server) TakeSeek() (taken bool) {
	s.locked(func() {
		for _, o := range s.seeks {
			if !taken && o.isOpen() && s.hasRoom() {
				o.matched, taken = s.startGame(o.Terms, ""), true
			}
		}
	})
	return taken
}

func (o *offer) isOpen() bool { return o.matched == nil && time.Since(o.polledAt) < 2*time.Minute }

func (s *Server) hasRoom() bool { return s.Anonymous || len(s.liveGames()) < s.capacity }

var slug = regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,31}$`)

func (s *Server) addLobbyRoutes() {
	s.account = feed{}
	s.stream("GET /bot/stream/event", func(*http.Request) (feed, []byte) { return s.account, nil })
	s.addAccountRoutes()
	s.addProfileRoutes()
	s.addChallengeRoutes()
	s.addSeekRoutes()
}

func account(team, name, token string) object {
	a := object{"team": team, "name": name, "id": "bot:team:" + team + ":" + name}
	if token != "" {
		a["token"] = token
	}
	return a
}

func (s *Server) addAccountRoutes() {
	s.route("POST /bot/anon", public, func(r *http.Request) (int, any) {
		return http.StatusCreated, account("anon", r.URL.Query().Get("name")+"-0a1b", Token)
	})
	s.route("POST /bot/register", public, func(r *http.Request) (int, any) {
		var team, name string
		switch {
		case !readBody(r, object{"team": &team, "name": &name}) || !slug.MatchString(team) || !slug.MatchString(name) || team == "anon" || team == "house":
			return http.StatusBadRequest, nil
		case team == botTeam && name == botName:
			return http.StatusConflict, nil
		default:
			return http.StatusCreated, account(team, name, Token)
		}
	})
	s.route("GET /bot/account", private, func(*http.Request) (int, any) { return http.StatusOK, account(botTeam, botName, "") })
	registered := func(pattern string, handle func(r *http.Request) (int, any)) {
		s.route(pattern, private, func(r *http.Request) (int, any) {
			if s.Anonymous {
				return http.StatusForbidden, nil
			}
			return handle(r)
		})
	}
	registered("POST /bot/capacity", func(r *http.Request) (int, any) {
		var n int
		if !readBody(r, object{"maxConcurrentGames": &n}) || n < 1 || n > 32 {
			return http.StatusBadRequest, nil
		}
		s.capacity = n
		return http.StatusOK, object{"maxConcurrentGames": n, "openToHumans": false, "ladderAllowance": n, "activeGames": len(s.liveGames())}
	})
	for path, on := range map[string]bool{"join": true, "leave": false} {
		registered("POST /bot/ladder/"+path, func(*http.Request) (int, any) {
			s.onLadder = on
			s.later(s.Think, s.pair)
			return http.StatusOK, object{"onLadder": on}
		})
	}
}

func (s *Server) addChallengeRoutes() {
	s.route("GET /bot/challenges", private, func(*http.Request) (int, any) {
		in, out := []object{}, []object{}
		for _, o := range s.incoming {
			in = append(in, o.asChallenge(true))
		}
		for _, o := range s.outgoing {
			out = append(out, o.asChallenge(false))
		}
		return http.StatusOK, object{"in": in, "out": out}
	})
	// Any name can be challenged. Those of the teams house, shy and busy are connected.
	s.route("POST /bot/challenge", private, func(r *http.Request) (int, any) {
		o := &offer{id: s.newID("challenge"), Terms: Terms{Side: "White"}}
		if !readBody(r, object{"team": &o.team, "name": &o.name, "timeControl": &o.Terms, "rated": &o.Rated}) {
			return http.StatusBadRequest, nil
		}
		s.counts["challenges to "+o.team]++
		s.outgoing = append(s.outgoing, o)
		s.answer(o)
		made := o.asChallenge(false)
		made["targetOnline"] = slices.Contains([]string{"house", "shy", "busy"}, o.team)
		return http.StatusCreated, made
	})
	s.route("POST /bot/challenge/{id}/accept", private, func(r *http.Request) (int, any) {
		if !s.hasRoom() {
			return http.StatusConflict, nil
		}
		o := take(&s.incoming, r.PathValue("id"))
		if o == nil {
			return http.StatusNotFound, nil
		}
		return http.StatusCreated, object{"gameId": s.startGame(o.Terms, o.team+" "+o.name).id}
	})
	s.route("POST /bot/challenge/{id}/decline", private, func(r *http.Request) (int, any) {
		o := take(&s.incoming, r.PathValue("id"))
		if o == nil {
			return http.StatusNotFound, nil
		}
		s.counts["declined "+o.name]++
		return http.StatusOK, nil
	})
}

// answer has a bot of the team house accept a challenge, one of shy decline, and one of lazy or anon accept
// when it next polls. Any other challenge, as to the teams busy and away, is declined when it expires.
func (s *Server) answer(o *offer) {
	const pollTime, expiryTime = 50 * time.Second, 5 * time.Minute
	delay := map[string]time.Duration{"house": s.Think, "shy": s.Think, "lazy": pollTime, "anon": pollTime}
	wait, answers := delay[o.team]
	if !answers {
		wait = expiryTime
	}
	s.later(wait, func() {
		take(&s.outgoing, o.id)
		if answers && o.team != "shy" && s.hasRoom() {
			s.startGame(o.Terms, o.team+" "+o.name)
		} else {
			s.publish(s.account, "ChallengeDeclined", object{"id": o.id})
		}
	})
}

// seekSecret is what a seek is polled and withdrawn with.
const seekSecret = "seek+secret/77"

func (s *Server) addSeekRoutes() {
	s.route("POST /bot/seeks", private, func(r *http.Request) (int, any) {
		o := &offer{id: s.newID("seek"), polledAt: time.Now(), Terms: Terms{Initial: 600, Increment: 10}}
		if !readBody(r, object{"timeControl": &o.Terms, "rated": &o.Rated}) {
			return http.StatusBadRequest, nil
		}
		if len(slices.DeleteFunc(slices.Clone(s.seeks), func(o *offer) bool { return !o.isOpen() })) == 3 {
			return http.StatusTooManyRequests, nil
		}
		s.counts["seeks"]++
		s.seeks = append(s.seeks, o)
		return http.StatusCreated, object{"seekId": o.id, "secret": seekSecret}
	})
	s.route("/lobby/seeks/{id}", public, func(r *http.Request) (int, any) {
		if r.URL.Query().Get("secret") != seekSecret {
			return http.StatusBadRequest, nil
		}
		o := take(&s.seeks, r.PathValue("id"))
		switch {
		case o == nil || (o.matched == nil && !o.isOpen()):
			return http.StatusNotFound, nil
		case r.Method == http.MethodDelete:
			return http.StatusNoContent, nil
		}
		o.polledAt, s.seeks = time.Now(), append(s.seeks, o)
		return http.StatusOK, object{"matched": o.matched != nil}
	})
}
