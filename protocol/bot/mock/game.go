package mock

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

const (
	// turnCap holds in a game without clocks.
	turnCap = 120 * time.Second
	// seedTime is how long the first roll waits for the bot's seed.
	seedTime = 5 * time.Second
	// keptTime is how long a finished game can still be read as a live one.
	keptTime = 3 * time.Second
)

type game struct {
	Terms
	server   *Server
	id       string
	opponent string // "" for a guest
	feed     feed

	version    int
	position   position
	dice       []int // nil unless they wait for a move
	legal      []sequence
	history    []object
	clocks     map[string]time.Duration
	turnBegan  time.Time // zero before the first turn
	drawOffer  bool
	hasOffered bool

	winner, termination string
	endedAt             time.Time
}

func other(seat string) string { return map[string]string{"White": "Black", "Black": "White"}[seat] }

func (g *game) active() string {
	return map[bool]string{false: "White", true: "Black"}[g.position.black]
}
func (g *game) isOver() bool { return g.termination != "" }

func (s *Server) liveGames() []*game { return slices.DeleteFunc(slices.Clone(s.games), (*game).isOver) }

func (s *Server) startGame(t Terms, opponent string) *game {
	g := &game{Terms: t, server: s, id: s.newID("game"), opponent: opponent, feed: feed{}, history: []object{}}
	g.FEN, g.Side = cmp.Or(t.FEN, startFEN), cmp.Or(t.Side, []string{"White", "Black"}[s.rng.IntN(2)])
	g.position = parseFEN(g.FEN)
	bank := cmp.Or(time.Duration(t.Initial+t.PerMove)*time.Second, turnCap)
	g.clocks = map[string]time.Duration{"White": bank, "Black": bank}
	s.games = append(s.games, g)
	s.counts["games begun"]++
	s.counts["most games at once"] = max(s.counts["most games at once"], len(s.liveGames()))
	s.publish(s.account, "GameStart", object{"gameId": g.id})
	s.later(seedTime, g.open)
	return g
}

func (g *game) open() {
	if g.turnBegan.IsZero() && !g.isOver() {
		g.beginTurn()
	}
}

func (g *game) publish(name string, body object) {
	g.version++
	body["v"] = g.version
	g.server.publish(g.feed, name, body)
}

func (g *game) beginTurn() {
	seat, turn := g.active(), len(g.history)
	g.turnBegan = time.Now()
	g.server.later(g.clocks[seat], func() {
		if len(g.history) == turn && !g.isOver() {
			if seat == g.Side {
				g.server.counts[Timeouts]++
			}
			g.end(other(seat), "Timeout")
		}
	})
	if g.drawOffer {
		g.publish("DrawOffered", object{"by": other(seat)})
	} else {
		g.roll()
	}
}

func (g *game) roll() {
	s := g.server
	g.dice = []int{1 + s.rng.IntN(6), 1 + s.rng.IntN(6), 1 + s.rng.IntN(6)}
	if len(g.history) < len(g.Dice) {
		g.dice = g.Dice[len(g.history)]
	}
	g.legal = g.position.turns(g.Rules, g.dice)
	g.publish("DiceRolled", object{"seat": g.active(), "dice": g.dice, "dfen": g.position.dfen(g.dice), "clocks": g.shownClocks(), "legalMoves": nil})
	switch {
	case len(g.legal) == 0:
		g.play(nil)
	case g.active() != g.Side:
		s.later(s.Think, g.playOpponent)
	}
}

// playOpponent plays at random, but for a turn that only these rules allow. It sees the king one time in four.
func (g *game) playOpponent() {
	s := g.server
	if g.isOver() {
		return
	}
	if s.paused {
		s.later(20*time.Millisecond, g.playOpponent)
		return
	}
	choices := g.legal
	narrow := func(unwanted func(sequence) bool) {
		if rest := slices.DeleteFunc(slices.Clone(choices), unwanted); len(rest) > 0 {
			choices = rest
		}
	}
	if s.rng.IntN(4) == 0 {
		narrow(func(turn sequence) bool { return !turn.tookKing })
	}
	if g.Rules.LateEnPassant && g.position.targets != 0 {
		narrow(g.isUsual())
	}
	if !g.hasOffered && s.happens("draw offers", g.OfferDraw) {
		g.drawOffer, g.hasOffered = true, true
	}
	g.play(choices[s.rng.IntN(len(choices))].moves)
}

// isUsual returns a test of whether Alea's rules have a turn.
func (g *game) isUsual() func(sequence) bool {
	usual := treeOf(g.position.turns(Rules{}, g.dice))
	return func(turn sequence) bool {
		node := usual
		for _, move := range turn.moves {
			node = node[move]
		}
		return node != nil && len(node) == 0
	}
}

func (g *game) play(moves []string) {
	seat, tookKing := g.active(), false
	if g.Rules != (Rules{}) && len(g.position.turns(Rules{}, g.dice)) != len(g.legal) {
		g.server.counts["rolls with other turns than Alea's"]++
		if !g.isUsual()(sequence{moves: moves}) && moves != nil {
			g.server.counts["turns that Alea lacks"]++
		}
	}
	if g.Initial > 0 {
		g.clocks[seat] += time.Duration(g.Increment)*time.Second - time.Since(g.turnBegan)
	}
	for _, move := range moves {
		_, tookKing = g.position.play(move)
	}
	g.position.endTurn()
	turn := object{"seat": seat, "dice": g.dice, "moves": append([]string{}, moves...), "fenAfter": g.position.dfen(nil)}
	g.history, g.dice, g.legal = append(g.history, turn), nil, nil
	g.publish("TurnPlayed", object{"seat": seat, "moves": turn["moves"], "fenAfter": turn["fenAfter"]})
	switch {
	case tookKing:
		g.end(seat, "KingCaptured")
	case g.position.clock >= 100:
		g.end("", "Draw")
	default:
		g.beginTurn()
	}
}

func (g *game) end(winner, termination string) {
	s := g.server
	g.winner, g.termination, g.endedAt, g.dice, g.legal, g.drawOffer = winner, termination, time.Now(), nil, nil, false
	s.counts["games ended"]++
	s.counts[map[string]string{"": "drawn", g.Side: "won", other(g.Side): "lost"}[winner]]++
	s.counts["ended by "+termination]++
	g.publish("GameEnded", object{"over": g.over(), "seed": "00", "clientSeeds": object{"white": "w", "black": "b"}})
	s.later(s.Think, s.pair)
	s.later(ratingTime, func() { s.rate(g) })
}

func (g *game) over() object {
	if g.winner == "" {
		return object{"result": object{"Draw": object{}}, "termination": g.termination}
	}
	return object{"result": object{"Win": object{"side": g.winner}}, "termination": g.termination}
}

func (g *game) shownClocks() object {
	if g.Initial+g.PerMove == 0 {
		return nil
	}
	clocks := object{}
	for seat, left := range g.clocks {
		if seat == g.active() && !g.turnBegan.IsZero() && !g.isOver() {
			left -= time.Since(g.turnBegan)
		}
		clocks[strings.ToLower(seat)] = max(0, left.Milliseconds())
	}
	return clocks
}

func (g *game) players() object {
	opponent := object{"kind": "Bot", "name": g.opponent, "rating": 1500.5}
	if g.opponent == "" {
		opponent = object{"kind": "Human", "name": nil, "rating": nil}
	}
	return object{strings.ToLower(g.Side): object{"kind": "Bot", "name": botTeam + " " + botName}, strings.ToLower(other(g.Side)): opponent}
}

func (g *game) state() object {
	state := object{
		"version": g.version, "rulesVersion": "mock", "dfen": g.position.dfen(g.dice), "activeSeat": g.active(), "dicePending": g.dice != nil,
		"status": object{"Active": object{}}, "timeControl": g.timeControl(), "clocks": g.shownClocks(), "commit": "00",
		"drawOffer": nil, "legalMoves": nil, "players": g.players(), "rated": g.Rated,
	}
	if g.isOver() {
		state["status"] = object{"Ended": object{"over": g.over()}}
	}
	if g.drawOffer {
		state["drawOffer"] = object{"pending": true}
	}
	return state
}

func (g *game) archived() object {
	turns := []object{}
	for i, turn := range g.history {
		turns = append(turns, object{"turnNumber": i + 1, "activeColor": turn["seat"], "dice": turn["dice"], "moves": turn["moves"], "fenAfter": turn["fenAfter"]})
	}
	return object{
		"gameId": g.id, "players": g.players(), "rated": g.Rated, "timeControl": g.timeControl(),
		"result":      map[string]int{"White": 1, "Black": -1}[g.winner],
		"termination": map[string]string{"KingCaptured": "king_captured", "Timeout": "timeout", "Resign": "resign", "Draw": "draw_agreement"}[g.termination],
		"finishedAt":  g.endedAt.UTC(), "initialDfen": g.FEN, "turns": turns, "fairness": object{"commit": "00"},
	}
}

// Played is a game as the server has it.
type Played struct {
	ID, Side, Winner, Termination string
	Turns                         []string // the moves of each, between spaces
}

// Games returns all games so far.
func (s *Server) Games() (games []Played) {
	s.locked(func() {
		for _, g := range s.games {
			played := Played{ID: g.id, Side: g.Side, Winner: g.winner, Termination: g.termination}
			for _, turn := range g.history {
				played.Turns = append(played.Turns, strings.Join(turn["moves"].([]string), " "))
			}
			games = append(games, played)
		}
	})
	return games
}
