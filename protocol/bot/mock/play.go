package mock

import (
	"net/http"
	"slices"
	"time"
)

func (s *Server) findGame(r *http.Request) *game {
	at := slices.IndexFunc(s.games, func(g *game) bool { return g.id == r.PathValue("id") })
	if at < 0 {
		return nil
	}
	return s.games[at]
}

// findRoom finds a game that is under way or has only just ended.
func (s *Server) findRoom(r *http.Request) *game {
	g := s.findGame(r)
	if g == nil || (g.isOver() && time.Since(g.endedAt) > keptTime) {
		return nil
	}
	return g
}

func (s *Server) gameRoute(pattern string, a access, handle func(g *game, r *http.Request) (int, any)) {
	s.route(pattern, a, func(r *http.Request) (int, any) {
		g := s.findRoom(r)
		if g == nil {
			return http.StatusNotFound, nil
		}
		return handle(g, r)
	})
}

func (s *Server) addGameRoutes() {
	s.route("GET /bot/games", private, func(*http.Request) (int, any) {
		games := []object{}
		for _, g := range s.liveGames() {
			games = append(games, object{
				"gameId": g.id, "seat": g.Side, "activeSeat": g.active(), "dicePending": g.dice != nil,
				"timeControl": g.timeControl(), "clocks": g.shownClocks(), "version": g.version,
			})
		}
		return http.StatusOK, object{"games": games}
	})
	s.stream("GET /bot/game/stream/{id}", func(r *http.Request) (feed, []byte) {
		g := s.findRoom(r)
		if g == nil {
			return nil, nil
		}
		return g.feed, eventLine("Snapshot", object{"v": g.version, "state": g.state(), "history": g.history})
	})
	s.gameRoute("GET /games/{id}", public, func(g *game, _ *http.Request) (int, any) { return http.StatusOK, g.state() })
	s.gameRoute("GET /games/{id}/moves", public, func(g *game, _ *http.Request) (int, any) {
		return http.StatusOK, object{"version": g.version, "dfen": g.position.dfen(g.dice), "dicePending": g.dice != nil, "legalMoves": treeOf(g.legal)}
	})
	s.route("GET /games/{id}/history", public, func(r *http.Request) (int, any) {
		g := s.findGame(r)
		if g == nil || !g.isOver() || s.NoArchive {
			return http.StatusNotFound, nil
		}
		return http.StatusOK, g.archived()
	})
	s.gameRoute("POST /bot/game/{id}/seed", private, func(g *game, r *http.Request) (int, any) {
		var seed string
		if !readBody(r, object{"seed": &seed}) || len(seed) < 16 || len(seed) > 256 {
			return http.StatusBadRequest, nil
		}
		s.counts["seeds"]++
		g.open()
		return http.StatusAccepted, nil
	})
	s.gameRoute("POST /bot/game/{id}/move", private, (*game).takeMove)
	s.gameRoute("POST /bot/game/{id}/draw/{answer}", private, (*game).takeDrawAnswer)
	s.gameRoute("POST /bot/game/{id}/resign", private, func(g *game, _ *http.Request) (int, any) {
		if g.isOver() {
			return refuse("game is over")
		}
		g.end(other(g.Side), "Resign")
		return g.applied()
	})
}

func refuse(reason string) (int, any) {
	return http.StatusConflict, object{"applied": false, "version": nil, "reason": reason}
}

func (g *game) applied() (int, any) {
	return http.StatusOK, object{"applied": true, "version": g.version, "reason": nil}
}

func (g *game) takeMove(r *http.Request) (int, any) {
	s := g.server
	var moves []string
	switch {
	case !readBody(r, object{"moves": &moves}):
		return http.StatusBadRequest, nil
	case s.happens("409", s.Faults.Conflict):
		return refuse("not your turn")
	case s.happens("202", s.Faults.Lag):
		s.later(time.Second, func() { g.judge(moves) })
		return http.StatusAccepted, nil
	default:
		return g.judge(moves)
	}
}

func (g *game) judge(moves []string) (int, any) {
	switch {
	case g.isOver():
		return refuse("game is over")
	case g.active() != g.Side || g.dice == nil:
		g.server.counts["moves out of turn"]++
		return refuse("not your turn")
	case !slices.ContainsFunc(g.legal, func(turn sequence) bool { return slices.Equal(turn.moves, moves) }):
		g.server.counts[RefusedMoves]++
		g.server.publish(g.feed, "Rejected", object{"v": g.version, "seat": g.Side, "reason": "illegal turn"})
		return refuse("illegal turn")
	}
	g.server.counts["moves"]++
	version := g.version + 1
	g.play(moves)
	return http.StatusOK, object{"applied": true, "version": version, "reason": nil, "drawOffered": false}
}

func (g *game) takeDrawAnswer(r *http.Request) (int, any) {
	answer := r.PathValue("answer")
	switch {
	case !g.drawOffer:
		return refuse("no draw offer pending")
	case answer == "accept":
		g.end("", "Draw")
	case answer == "decline":
		g.drawOffer = false
		g.publish("DrawDeclined", object{"by": g.Side})
		g.roll()
	default:
		return http.StatusBadRequest, nil
	}
	g.server.counts["draw "+answer]++
	return g.applied()
}
